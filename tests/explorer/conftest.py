import shutil

import pytest
from pages import DESKTOP
from support import ROOT


@pytest.fixture
def home(request, server, tmp_path_factory):
    """The page's address."""
    if getattr(request, "param", None) == "from disk":
        lone_file = tmp_path_factory.mktemp("page") / "my quantik.html"
        return shutil.copy(ROOT / "bundle" / "quantik.html", lone_file).as_uri()
    return f"{server.url}/"


@pytest.fixture
def visit(pages, home):
    def open_page(query="", size=DESKTOP, **options):
        return pages.open(home + query, size, **options)

    return open_page
