import pytest
from driver import Network, settle
from pages import DESKTOP


@pytest.fixture(scope="session")
def shared_network():
    with Network() as proxy:
        yield proxy
        proxy.shutdown()


@pytest.fixture
def network(shared_network, server):
    shared_network.restore(server)
    return shared_network


@pytest.fixture
def visit(pages, network):
    def open_page(query="", size=DESKTOP, **options):
        page = pages.open(f"{network.url}/{query}", size, **options)
        settle(page)
        return page

    return open_page
