import pytest
from driver import Network, settle


@pytest.fixture
def network(server):
    with Network(server) as proxy:
        yield proxy
        proxy.shutdown()


@pytest.fixture
def visit(browser, network):
    """Opens the explorer, and fails the test on any script error or breach of the security policy."""
    problems, contexts = [], []

    def open_page(query="", size=(1280, 800), **options):
        contexts.append(browser.new_context(viewport={"width": size[0], "height": size[1]}, **options))
        page = contexts[-1].new_page()
        page.on("pageerror", lambda error: problems.append(error))
        page.on(
            "console", lambda message: "Security Policy" in message.text and problems.append(message.text)
        )
        page.goto(f"{network.url}/{query}")
        settle(page)
        return page

    yield open_page
    for context in contexts:
        context.close()
    assert not problems
