import fcntl
import gc
import os
import random
import shutil
import subprocess
import sys

import pytest
import reference
from pages import DESKTOP, Pages
from support import ROOT, program, serving

from quantik_tablebase.builder import ensure_table
from quantik_tablebase.bundler.page import write_data_module
from quantik_tablebase.constants import OBJECTS_PER_COLLECTION
from quantik_tablebase.lookup import Tablebase

# Or each of the hundreds of processes that the tests start compiles our source again.
os.environ.pop("PYTHONDONTWRITEBYTECODE", None)
# Or each of them starts threads for linear algebra, which spin for a tenth of a second.
os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
gc.set_threshold(OBJECTS_PER_COLLECTION)


@pytest.fixture(scope="session")
def run_folder(tmp_path_factory):
    """New for each run, and shared by its workers."""
    own = tmp_path_factory.getbasetemp()
    return own.parent if "PYTEST_XDIST_WORKER" in os.environ else own


def once_for_all_workers(run_folder, job):
    with (run_folder / job.__name__).open("a") as marker:
        fcntl.flock(marker, fcntl.LOCK_EX)
        if not os.path.getsize(marker.name):
            job()
            marker.write("done")


def build_tables_and_kernels():
    """Or each worker's first server and first command would compile the same kernels at the same time."""
    with subprocess.Popen([sys.executable, "-c", "from quantik_tablebase import play; play.compile_ahead()"]):
        ensure_table(rules="no-repeats")
        ensure_table()


@pytest.fixture(scope="session")
def table_path(run_folder):
    """Freshly built, in a cache folder that every test and every process that one starts then uses."""
    with pytest.MonkeyPatch.context() as patch:
        patch.delenv("QUANTIK_TABLE", raising=False)
        patch.setenv("XDG_CACHE_HOME", str(run_folder / "cache"))
        once_for_all_workers(run_folder, build_tables_and_kernels)
        yield ensure_table()


@pytest.fixture(scope="session")
def page_data(run_folder, table_path):
    """The generated module that the explorer's sources import."""
    once_for_all_workers(run_folder, write_data_module)


@pytest.fixture(scope="session")
def no_repeats(table_path):
    return Tablebase.open(rules="no-repeats")


@pytest.fixture(scope="session")
def no_repeats_server(table_path):
    with serving("--workers", 1, "--rules", "no-repeats") as running:
        yield running


@pytest.fixture(scope="session")
def table(table_path):
    with Tablebase.open(table_path) as opened:
        yield opened


@pytest.fixture
def own_table(no_repeats, tmp_path):
    """A copy of the smaller table, to damage or replace."""
    return shutil.copy(no_repeats.path, tmp_path / "own.lmdb")


@pytest.fixture(scope="session")
def boards():
    """Every board of 150 seeded random games."""
    rng = random.Random(1)
    return [board for _ in range(150) for board in reference.random_game(rng)]


@pytest.fixture(scope="session")
def server(table_path):
    with serving("--workers", 1) as running:
        yield running


@pytest.fixture(scope="session")
def node():
    return program("node")


@pytest.fixture(scope="session")
def npm():
    """With the tools that `make test` installs."""
    program(ROOT / "tests" / "bundler" / "node_modules" / ".bin" / "tsc")
    return program("npm")


@pytest.fixture(scope="session")
def browser():
    from playwright.sync_api import sync_playwright

    offline = [
        "--disable-background-networking",
        "--disable-component-update",
        "--disable-sync",
        "--disable-quic",
    ]
    # This list replaces Playwright's own, so it repeats the features that would reach for the network.
    online_features = "AimEnabled,NetworkTimeServiceQuerying,OptimizationHints,PreconnectToSearch"
    page_features = "BackForwardCache,RenderDocument,SpareRendererForSitePerProcess"
    address_bar_features = "WebUIOmniboxAimPopup,WebUIOmniboxPopup"  # Each window would load these pages.
    frugal = [
        "--disable-gpu",
        "--in-process-gpu",
        f"--default-tile-width={DESKTOP[0]}",  # One large tile is cheaper to draw than many small ones.
        f"--default-tile-height={DESKTOP[1]}",
        f"--disable-features={online_features},{page_features},{address_bar_features}",
    ]
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(
            executable_path=program("chromium-headless-shell", "chromium", "chromium-browser"),
            args=offline + frugal,
        )


@pytest.fixture(scope="session")
def shared_pages(browser):
    return Pages(browser)


@pytest.fixture
def pages(shared_pages):
    """The test fails on any script error or breach of a security policy."""
    shared_pages.problems.clear()
    yield shared_pages
    shared_pages.give_back_all()
    assert not shared_pages.problems


LONG_FILES = "test_docs.py", "test_gateway.py", "test_server.py", "test_start.py", "test_switch.py"


def pytest_collection_modifyitems(items):
    """The long ones first, so that the workers finish together."""
    items.sort(key=lambda item: item.path.name not in LONG_FILES)
