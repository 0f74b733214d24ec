import pytest
from pages import DESKTOP


@pytest.fixture
def home(server):
    """The page's address."""
    return f"{server.url}/"


@pytest.fixture
def visit(pages, home):
    def open_page(query="", size=DESKTOP, **options):
        return pages.open(home + query, size, **options)

    return open_page
