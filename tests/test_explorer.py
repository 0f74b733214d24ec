import re
from urllib.parse import parse_qs, urlsplit

import pytest
from playwright.sync_api import expect
from support import CLASH, MIRROR_GAME

from quantik_tablebase.game import Game
from quantik_tablebase.play import find_puzzle

PHONE = {
    "viewport": {"width": 360, "height": 740},
    "has_touch": True,
    "is_mobile": True,
    "color_scheme": "dark",
}


@pytest.fixture
def visit(browser, server):
    """Opens pages, and fails the test on any script error or breach of the security policy."""
    problems, contexts = [], []

    def open_page(query="", **options):
        contexts.append(browser.new_context(**options))
        page = contexts[-1].new_page()
        page.on("pageerror", lambda error: problems.append(error))
        page.on(
            "console", lambda message: "Security Policy" in message.text and problems.append(message.text)
        )
        page.goto(f"{server.url}/{query}")
        settle(page)
        return page

    yield open_page
    for context in contexts:
        context.close()
    assert not problems


def settle(page):
    expect(page.locator("main")).to_have_attribute("aria-busy", "false")


def says(page, words):
    expect(page.locator("#status")).to_contain_text(words)
    settle(page)


def cell(page, name):
    return page.locator(f".cell[data-name={name}]")


def press(page, name):
    page.get_by_role("button", name=name, exact=True).click()
    settle(page)


def place(page, move, gesture="click"):
    getattr(page.locator(f".tray.to-move [data-shape={move[0]}]"), gesture)()
    getattr(cell(page, move[1:]), gesture)()
    settle(page)


def moves_of(page):
    return page.evaluate("new URLSearchParams(location.search).get('moves')") or ""


def test_exploring_with_undo_back_and_reload(visit):
    page = visit()
    says(page, "Second player wins in 10 plies")
    place(page, "Aa1")
    page.locator("#tray-1 [data-shape=C]").click()
    expect(cell(page, "b1")).to_have_text("win in9")
    expect(cell(page, "d4")).to_have_accessible_name("d4: place cone, loss in 8")
    page.locator("#ranking").get_by_text("Db2").hover()
    expect(cell(page, "b2").locator(".ghost")).to_be_visible()
    press(page, "Play best move")
    assert page.url.endswith("/?moves=Aa1,Bb1")
    press(page, "Undo")
    says(page, "wins in 9 plies")
    press(page, "Redo")
    page.reload()
    expect(cell(page, "b1")).to_have_accessible_name("b1: second player's cylinder, last move")
    page.go_back()
    says(page, "wins in 9 plies")
    page.locator("#mainline button").last.click()
    says(page, "Second player has won")


def test_the_completed_zone_and_turning_point(visit):
    page = visit(f"?moves={MIRROR_GAME}")
    marked = page.locator(".cell.complete").evaluate_all("cells => cells.map(cell => cell.dataset.name)")
    assert marked == ["a2", "b2", "c2", "d2"]
    expect(page.locator("#graph text.turn")).to_have_text("Bb1")


def test_keyboard_alone(visit):
    page = visit()
    for key, moves in ("Space", "Aa1"), ("Space", "Aa1,Bb1"), ("ArrowLeft", "Aa1"):
        page.keyboard.press(key)
        settle(page)
        assert moves_of(page) == moves
    for _ in range(9):  # the links, the second player's tray, the board
        page.keyboard.press("Tab")
    expect(cell(page, "a1")).to_be_focused()
    for key in "d", "ArrowDown", "ArrowLeft", "Enter":
        page.keyboard.press(key)
    settle(page)
    assert moves_of(page) == "Aa1,Dd2"
    expect(cell(page, "d2")).to_be_focused()


def test_pasting_and_setting_up(visit):
    page = visit()
    for text, reason in (
        (CLASH, "Shape clash"),
        ("Aa1 Ba1", "Move 2: Ba1 is illegal"),
        ("<img src=x>", "<img src=x>"),
    ):
        page.fill("#paste", text)
        press(page, "Load")
        expect(page.get_by_role("alert")).to_contain_text(reason)
    page.fill("#paste", "1. aa1 bb1")
    press(page, "Load")
    says(page, "wins in 8 plies")
    place(page, "Ba2")
    says(page, "Ba2 is illegal: the opponent has a cylinder")

    press(page, "Set up a board")
    page.locator("#tray-1 [data-shape=C]").click()
    cell(page, "d4").click()
    expect(page.locator("#setup-reason")).to_contain_text("turn order")
    expect(page.locator("#setup-done")).to_be_disabled()
    cell(page, "b1").click()
    says(page, "First player to move")
    press(page, "Explore this position")
    assert page.url.endswith("?qfen=A.../..../..../...c")
    expect(page.locator("#verdict")).to_be_focused()


def test_text_in_the_url_stays_text(visit, server):
    page = visit("?qfen=<img src=x onerror=alert(1)>")
    says(page, "<img src=x onerror=alert(1)>")
    expect(page.locator("main img, .cell.filled")).to_have_count(0)
    assert "default-src 'none'" in server.request("/").headers["Content-Security-Policy"]


def test_a_whole_game_on_a_phone(visit, table):
    page = visit(**PHONE)
    page.get_by_role("link", name="Play").tap()
    says(page, "Your move")
    page.get_by_label("Opponent").fill("2600")
    settle(page)
    page.get_by_label("Remarks").tap()
    expect(page.locator("#remark")).to_contain_text("9 plies")
    assert parse_qs(urlsplit(page.url).query)["engine"] == ["perfect"]
    expect(page.locator(".cell.win, .cell.loss")).to_have_count(0)
    press(page, "Hints")
    says(page, "Second player wins in 9 plies")
    for _ in range(5):
        says(page, "Your move")
        place(page, str(table.best_move(Game(moves_of(page)).position)), "tap")
    says(page, "You won!")
    expect(page.locator("#grades li")).to_have_count(10)
    expect(page.locator("#graph")).to_be_visible()
    assert page.evaluate("document.documentElement.scrollWidth") == 360


def test_moving_first_and_taking_back(visit):
    page = visit("?mode=play&seat=0")
    place(page, "Cb2")
    says(page, "Your opponent played")
    press(page, "Undo")
    expect(page.locator(".cell.filled")).to_have_count(0)


def test_a_puzzle(visit, table):
    puzzle = find_puzzle(table, 3, 1)
    page, wrong = visit("?mode=puzzle&plies=3&seed=1"), table.moves(puzzle.qfen)[-1]
    says(page, "to win in 3 plies")
    place(page, str(wrong))
    says(page, f"Not {wrong}: your opponent then wins in {wrong.plies - 1}")
    place(page, puzzle.solution[0])
    says(page, f"The defence is {puzzle.solution[1]}")
    place(page, puzzle.solution[2])
    says(page, "Solved!")


@pytest.mark.parametrize("query", ["", "?mode=play", "?mode=puzzle", f"?mode=setup&qfen={CLASH}"])
def test_the_phone_layout(visit, query):
    page = visit(query, **PHONE)
    assert page.evaluate("document.documentElement.scrollWidth") == 360
    expect(page.locator("#table")).to_be_in_viewport(ratio=1)
    assert page.locator("#table").bounding_box()["y"] == visit(**PHONE).locator("#table").bounding_box()["y"]
    assert (
        min(
            cell(page, "d4").bounding_box()["width"],
            page.locator(".tray button").last.bounding_box()["height"],
        )
        >= 44
    )


def test_a_failed_request_leaves_no_stale_board_or_verdict(visit):
    page = visit("?moves=Aa1")
    page.route("**/v1/position*", lambda route: route.abort())
    press(page, "Play best move")
    expect(page.locator("#verdict")).to_have_text("No answer")
    expect(page.locator(".cell.filled, .cell.win")).to_have_count(0)
    page.unroute("**/v1/position*")
    press(page, "Try again")
    says(page, "wins in 8 plies")


def test_a_slow_answer_cannot_overtake_a_newer_one(visit):
    page, held = visit("?moves=Aa1"), []
    page.route(re.compile("position.*Bb1"), lambda route: held.append(route))
    page.get_by_text("Play best move").click()
    expect(page.locator("#verdict")).to_have_text("Asking the table…")
    page.go_back()
    says(page, "wins in 9 plies")
    held[0].continue_()
    page.wait_for_timeout(300)
    says(page, "wins in 9 plies")
    expect(page.locator(".cell.filled")).to_have_count(1)


def test_a_tapped_move_leaves_no_preview(visit):
    page = visit("?moves=Aa1", **PHONE)
    page.locator("#ranking button").last.tap()
    says(page, "First player wins")
    expect(page.locator(".ghost")).to_have_count(0)


def test_changing_a_setting_keeps_a_move_that_is_loading(visit):
    page = visit("?mode=play&seat=0&seed=1")
    page.route(re.compile("position.*Aa1"), lambda route: None, times=1)
    cell(page, "a1").click()
    page.get_by_label("Opponent").press("ArrowRight")
    says(page, "Your opponent played")
    assert moves_of(page).startswith("Aa1,")
