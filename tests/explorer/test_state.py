"""No game is lost: not to a tab, a setting, a reload, a failure or a bad link."""

import pytest
from driver import (
    IVORY,
    ORANGE,
    board_of,
    moves_of,
    open_tab,
    parameter,
    paste,
    place,
    press,
    put,
    says,
    settle,
    slot,
)
from playwright.sync_api import expect
from support import CLASH, EMPTY, MIRROR_GAME, OPENED, wait_until

GAME = "?rules=standard&mode=play&engine=elo-900&seat=0&personality=stoic&hints=on&seed=3&moves=Aa1,Bb2"


def test_each_tab_keeps_its_state_even_over_a_reload(visit):
    page = visit(GAME)
    open_tab(page, "Play")
    open_tab(page, "Explore")
    place(page, "Dd4")
    press(page, "Undo")
    open_tab(page, "Puzzles")
    puzzle = board_of(page)
    page.reload()
    open_tab(page, "Play")
    assert page.url.endswith(GAME)
    page.reload()
    expect(page.locator("#hints")).to_have_attribute("aria-pressed", "true")
    open_tab(page, "Explore")
    page.reload()
    settle(page)
    press(page, "Redo")
    assert board_of(page) == "..../..../..../...D"
    open_tab(page, "Puzzles")
    assert board_of(page) == puzzle


@pytest.mark.parametrize(
    ("query", "setting", "button", "name", "value"),
    [
        (GAME, "#seat", "New game", "seat", "1"),
        ("?rules=standard&mode=puzzle&plies=3&seed=1", "#puzzle-plies", "Next", "plies", "5"),
    ],
)
def test_a_setting_waits_for_the_next_game(visit, query, setting, button, name, value):
    page = visit(query)
    before = board_of(page)
    page.locator(setting).select_option(value)
    settle(page)
    assert (board_of(page), page.url.endswith(query)) == (before, True)
    press(page, button)
    assert parameter(page, name) == value


def test_a_failure_keeps_the_position_and_the_focus_and_offers_a_retry(visit, network):
    page = visit("?moves=Aa1")
    for failure, words in (
        (None, "did not answer"),
        ((429, b'{"message": "slow down"}'), "is busy"),
        ((502, b"<h1>Bad gateway</h1>"), "failed (502)"),
        ((400, b"null"), "failed (400)"),
        ((200, b"<h1>Log in</h1>"), "failed (200)"),
    ):
        network.failing, network.failure = "/v1/position", failure
        press(page, "Play best move")
        says(page, words)
        assert (board_of(page), page.locator(".tray svg").count()) == (OPENED, 15)
        expect(page.locator("#best")).to_be_focused()
    network.failing = None
    press(page, "Try again")
    says(page, "wins in 8 plies")


@pytest.mark.parametrize("route", ["/v1/review", "/v1/move"])
def test_a_move_survives_a_failure_on_either_side(visit, network, route):
    page, network.failing = visit("?mode=play&seat=0"), route
    put(page, IVORY, "Cb2")
    says(page, "did not answer")
    network.failing = None
    press(page, "Try again")
    says(page, "Your opponent played")
    assert moves_of(page).startswith("Cb2,")


def test_a_link_survives_a_failure_on_arrival(visit, network):
    network.failing = "/v1/"
    page = visit(GAME)
    network.failing = None
    press(page, "Try again")
    assert (page.url.endswith(GAME), board_of(page)) == (True, "A.../.b../..../....")


@pytest.mark.parametrize(
    ("query", "words", "board"),
    [
        (f"?qfen={CLASH}", "Shape clash", CLASH),
        ("?board=a.../.B../..../....", "Who is to move?", "a.../.B../..../...."),
        ("?qfen=a.../..../..../....", "It cannot be orange's turn", "a.../..../..../...."),
    ],
)
def test_a_board_that_needs_attention_opens_the_editor(visit, query, words, board):
    page = visit(query)
    says(page, words)
    assert (board_of(page), parameter(page, "mode")) == (board, "setup")


BAD_LINKS = {
    "?moves=Aa1,Bb2,Cc3,Cc4": "move 4: Cc4 is illegal",
    "?move=Aa1": 'rules, mode, qfen, board, to_move, moves or at, but one is "move"',
    "?board=Ab../..../..../....&moves=Cc3": "needs `to_move`",
    "?board=a..../.B./..../....": "row 1 needs 4 cells",
    "?qfen=<img src=x onerror=alert(1)>": "is not a QFEN",
    "?mode=play&engine=elo-1&moves=Aa1,Bb2": 'in steps of 100, but it is "elo-1"',
    "?mode=puzzle&seed=17.": '"seed" must be a whole number',
    "?mode=nothing&moves=Aa1": '"mode" must be explore, setup, play, puzzle or learn',
    "?moves=Aa1&at=2": '"at" must be a number of moves from 0 to 1, but it is "2"',
}


def test_a_bad_link_gives_one_message_and_changes_nothing(visit, network):
    page = visit("?moves=Dd4&utm_source=chat")
    for query, words in BAD_LINKS.items():
        page.goto(f"{network.url}/{query}")
        says(page, words)
        assert (board_of(page), moves_of(page)) == ("..../..../..../...D", "Dd4")


def test_a_bad_paste_gives_one_message_and_changes_nothing(visit):
    page = visit("?moves=Dd4")
    for text, words in {**BAD_LINKS, "a.../.B../..../... orange to move": "row 4 needs 4 cells"}.items():
        paste(page, text)
        expect(page.locator("#paste-error")).to_contain_text(words, ignore_case=True)
        assert (board_of(page), moves_of(page)) == ("..../..../..../...D", "Dd4")


@pytest.mark.parametrize("query", [f"?qfen={OPENED}", f"?mode=setup&qfen={OPENED}", "?mode=setup", GAME])
def test_a_copied_link_gives_the_board_and_does_not_end_in_a_dot(visit, query):
    page = visit(query)
    page.evaluate("() => { navigator.clipboard.writeText = async (text) => { window.copied = text; }; }")
    press(page, "Copy link")
    link = page.evaluate("copied")
    assert not link.endswith(".")
    assert board_of(visit(link[link.index("?") :])) == board_of(page)


def test_back_takes_a_move_back_and_keeps_the_settings(visit):
    page = visit("?mode=play&seat=0")
    place(page, "Aa1")
    says(page, "Your opponent played")
    page.locator("#rating").fill("2000")
    press(page, "Hints")
    page.go_back()
    wait_until(lambda: board_of(page) == EMPTY)
    assert (parameter(page, "engine"), parameter(page, "hints")) == ("elo-2000", "on")


def test_a_tab_that_cannot_load_shows_its_own_last_board(visit, network):
    page = visit(GAME)
    open_tab(page, "Puzzles")
    network.failing = "/v1/"
    open_tab(page, "Play")
    assert board_of(page) == "A.../.b../..../...."


def test_the_editor_never_explores_an_older_board_or_assumes_a_turn(visit, network):
    page = visit("?qfen=A.c./.A.a/..../....")
    put(page, IVORY, "Db2")
    says(page, "Who is to move?")
    press(page, "Orange")
    network.failing = "/v1/"
    put(page, ORANGE, "Bd4")
    says(page, "did not answer")
    page.locator("#editor-done").click()
    assert (parameter(page, "mode"), board_of(page)) == ("setup", "A.c./.D.a/..../...b")


def test_a_review_leaves_explores_line_alone_and_leads_back_to_its_own_game(visit):
    page = visit(f"?mode=play&seat=0&moves={MIRROR_GAME}")
    open_tab(page, "Explore")
    place(page, "Dd4")
    open_tab(page, "Play")
    page.locator("#grades button").nth(2).click()
    says(page, "The game went on with Cc1")
    for button in "Reset", "Edit this board", "Cancel":
        press(page, button)
    press(page, "Back to the game")
    says(page, "You won!")
    open_tab(page, "Explore")
    assert (moves_of(page), page.locator("#back").is_visible()) == ("Dd4", False)


def test_a_failure_stays_until_a_retry_works_and_no_longer(visit, network):
    page = visit("?mode=play&seat=0")
    network.failing, network.failure = "/v1/move", (503, b"{}")
    put(page, IVORY, "Cb2")
    says(page, "is busy")
    put(page, IVORY, "Aa1")
    slot(page, ORANGE, "A").click()
    says(page, "is busy")
    network.failing = None
    press(page, "Try again")
    says(page, "Your opponent played")
    assert "busy" not in page.text_content("#status")
    expect(page.locator("#brief-rules")).to_be_visible()


def test_show_me_never_answers_for_the_puzzle_before(visit, network):
    page, network.failing = visit("?mode=puzzle"), "/v1/puzzle"
    press(page, "Next")
    says(page, "did not answer")
    expect(page.locator("#reveal")).to_be_disabled()
    assert board_of(page) == EMPTY


def test_a_review_never_opens_on_an_earlier_game(visit, network):
    page = visit(f"?mode=play&seat=0&seed=1&moves={MIRROR_GAME}")
    page.locator("#grades button").nth(5).click()
    says(page, "The game went on with Bb1")
    paste(page, "?mode=play&seat=1&seed=2&moves=Aa1,Bb1,Cc1,Dd1")
    says(page, "You won!")
    network.failing = "/v1/"
    press(page, "Hints")
    expect(page.locator("#take-back")).to_be_disabled()
    page.locator("#grades button").nth(2).click()
    says(page, "No answer")
    press(page, "Play best move")
    assert (board_of(page), moves_of(page)) == (EMPTY, "Aa1,Bb1,Cc1,Dd1")


def test_a_failure_says_if_a_click_was_dropped(visit, network):
    page, network.failing = visit(), "/v1/"
    with network.slow():
        put(page, IVORY, "Aa1")
        put(page, ORANGE, "Bb2")
    says(page, "did not answer. What you clicked while you waited was not played.")
    press(page, "Try again")
    expect(page.locator("#detail")).to_have_text("The server did not answer.")


def test_typing_the_games_next_move_steps_forward(visit):
    page = visit("?moves=Aa1,Bb2,Cc3&at=1")
    paste(page, "bb2")
    says(page, "The game went on with Cc3")
    paste(page, "Dd4")
    wait_until(lambda: moves_of(page) == "Aa1,Bb2,Dd4")


def test_a_failed_paste_is_forgotten_once_the_game_moves_on(visit, network):
    page, network.failing = visit(), "/v1/"
    paste(page, "Aa1 Bb2")
    expect(page.locator("#paste-error")).to_contain_text("did not answer")
    network.failing = None
    press(page, "Play best move")
    expect(page.locator("#paste-error")).to_be_empty()
