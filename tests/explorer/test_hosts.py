"""The page inside other people's pages, and in a browser that refuses to write its history."""

import hosts
import pytest
from driver import board_of, parameter, press, says
from playwright.sync_api import expect
from support import EMPTY, MIRROR_GAME, OPENED, cases


@pytest.fixture
def hosted(pages, tmp_path):
    def show(host):
        (tmp_path / "host.html").write_text(host, "utf-8")
        page = pages.open((tmp_path / "host.html").as_uri(), color_scheme="light")
        return page.frame_locator("iframe") if host.startswith(("<iframe", "<meta")) else page

    return show


def play_on_two_tabs(explorer):
    expect(explorer.locator("#verdict")).to_have_text("Orange wins in 10 plies")
    explorer.locator("#paste").fill("Aa1")
    explorer.locator("#paste").press("Enter")
    expect(explorer.locator("#qfen")).to_have_text(OPENED)
    explorer.locator("#paste").fill("Bb2")
    explorer.locator("#load").click()
    expect(explorer.locator("#qfen")).to_have_text("A.../.b../..../....")
    explorer.get_by_role("link", name="Play").click()
    expect(explorer.locator("#detail")).to_contain_text("Your opponent played")


@cases(
    "host",
    {
        "srcdoc": hosts.frame_with_the_text,
        "sandboxed srcdoc": lambda: hosts.frame_with_the_text('sandbox="allow-scripts"'),
        "a notebook's viewer": hosts.notebook_viewer,
        "a preview site": hosts.preview_site,
    },
)
def test_it_works_without_an_address_and_offers_no_link(hosted, host):
    explorer = hosted(host())
    play_on_two_tabs(explorer)
    expect(explorer.locator("#copy-link")).to_be_hidden()


@pytest.mark.parametrize("attributes", ["", 'sandbox="allow-scripts"'])
def test_another_site_may_frame_the_servers_page(hosted, home, attributes):
    explorer = hosted(hosts.frame_of(home, attributes))
    play_on_two_tabs(explorer)
    expect(explorer.locator("#copy-link")).to_be_visible()


@pytest.mark.parametrize("attributes", ["", 'sandbox="allow-scripts"'])
def test_a_frame_adds_nothing_to_its_hosts_history_and_a_reload_starts_again(hosted, home, attributes):
    explorer = hosted(hosts.frame_of(home, attributes))
    host = explorer.owner.page
    entries = host.evaluate("history.length")
    play_on_two_tabs(explorer)
    explorer.get_by_role("button", name="New game").click()
    expect(explorer.locator("#aside")).to_have_text("This has replaced the earlier game.")
    assert host.evaluate("history.length") == entries
    host.reload()
    expect(explorer.locator("#qfen")).to_have_text(EMPTY)


def test_a_frame_scrolls_only_its_own_page(hosted, home):
    explorer = hosted(hosts.frame_of(f"{home}?moves={MIRROR_GAME}") + '<div style="height: 3000px"></div>')
    host = explorer.owner.page
    host.set_viewport_size({"width": 1280, "height": 300})
    explorer.locator("#action").click()
    assert explorer.locator("#review").evaluate("review => review.getBoundingClientRect().top") < 300
    explorer.locator("#paste").evaluate("box => { box.value = 'Xx9'; box.nextElementSibling.click(); }")
    expect(explorer.locator("#paste-error")).to_contain_text("is not a move")
    explorer.locator("nav [data-tab=setup]").dispatch_event("click")
    explorer.locator(".cell[data-name=a1]").evaluate("cell => cell.focus({ preventScroll: true })")
    host.keyboard.press("ArrowUp")
    expect(explorer.locator(".cell[data-name=a4]")).to_be_focused()
    assert host.evaluate("scrollY") == 0


@cases("refusal", {"WebKit": "throw new DOMException('too many', 'SecurityError')", "Chromium": "return"})
def test_a_refused_history_stops_nothing_and_the_link_is_right(visit, home, refusal):
    page = visit(permissions=["clipboard-read", "clipboard-write"])
    page.evaluate(f"() => {{ history.pushState = history.replaceState = () => {{ {refusal} }}; }}")
    press(page, "Play best move")
    press(page, "Copy link")
    says(page, "Copied")
    assert board_of(page) == OPENED
    assert page.evaluate("navigator.clipboard.readText()") == f"{home}?rules=standard&moves=Aa1"
    page.evaluate("delete history.pushState")
    press(page, "Play best move")
    assert parameter(page, "moves") == "Aa1,Bb1"


@pytest.mark.parametrize(
    ("policy", "words"),
    [
        ("default-src 'self'", "the page's script could not start"),
        ("script-src 'unsafe-inline'; style-src 'unsafe-inline'; img-src data:", "Ivory to move"),
    ],
)
def test_it_says_so_if_a_hosts_policy_stops_its_script(browser, home, policy, words):
    headers = {"Content-Type": "text/html", "Content-Security-Policy": policy}
    with browser.new_page() as page:
        page.route(home, lambda route: route.fulfill(body=hosts.PAGE, headers=headers))
        page.goto(home)
        expect(page.locator("#detail")).to_contain_text(words)
        expect(page.locator("#detail")).to_be_in_viewport()
