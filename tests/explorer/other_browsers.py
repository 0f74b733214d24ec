"""One short scenario in Firefox and in WebKit. `make check-browsers` runs this file."""

import hosts
import pytest
import webdrivers
from support import OPENED, wait_until

TWO_PIECES = "A.../.b../..../...."


@pytest.fixture(scope="module", params=["firefox", "webkit"])
def other_browser(request, tmp_path_factory):
    with getattr(webdrivers, request.param)(tmp_path_factory.mktemp("browser")) as browser:
        yield browser


def shows(browser, part, words):
    wait_until(
        lambda: words in browser.evaluate(f"return document.getElementById('{part}')?.textContent ?? ''"), 15
    )


def play_two_moves(browser):
    shows(browser, "verdict", "Orange wins in 10 plies")
    browser.click("#tray-0 [data-shape=A]")
    browser.click(".cell[data-name=a1]")
    shows(browser, "qfen", OPENED)
    browser.type("#paste", f"cylinder b2{webdrivers.ENTER}")
    shows(browser, "qfen", TWO_PIECES)


def meet_the_opponent(browser):
    browser.click("nav [data-tab=play]")
    shows(browser, "detail", "Your opponent played")


@pytest.mark.parametrize("home", ["from disk", "from the server"], indirect=True)
def test_a_game_back_a_reload_quick_steps_and_frames(other_browser, home, tmp_path):
    browser = other_browser
    browser.send("Navigate", url=home)
    play_two_moves(browser)
    browser.evaluate("history.back()")
    shows(browser, "qfen", OPENED)
    browser.send("Refresh")
    shows(browser, "qfen", OPENED)
    browser.drag("#tray-1 [data-shape=D]", ".cell[data-name=b2]")
    shows(browser, "qfen", "A.../.d../..../....")
    browser.click("#undo")
    browser.click("#qfen")
    assert browser.evaluate("return String(getSelection())") == OPENED

    browser.evaluate("""for (let step = 0; step < 150; step++) {
        document.getElementById(step % 2 ? "redo" : "undo").click();
    }""")
    browser.evaluate("for (let move = 0; move < 9; move++) document.getElementById('best').click()")
    shows(browser, "verdict", "Orange has won")
    meet_the_opponent(browser)

    sandbox = 'sandbox="allow-scripts"'
    for number, host in enumerate([hosts.frame_of(home), hosts.frame_with_the_text(sandbox)]):
        (file := tmp_path / f"host-{number}.html").write_text(host, "utf-8")
        browser.send("Navigate", url=file.as_uri())
        browser.send("SwitchToFrame", id=0)
        play_two_moves(browser)
        meet_the_opponent(browser)
