"""No game is lost: not to a tab, a setting, a reload or a bad link."""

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
    switch_rules,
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
    assert (board_of(page), page.url.endswith(query)) == (before, True)
    press(page, button)
    assert parameter(page, name) == value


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
    "?board=Ab../..../..../....&moves=Cc3": 'needs "to_move"',
    "?board=a..../.B./..../....": "row 1 needs 4 cells",
    "?qfen=<img src=x onerror=alert(1)>": "is not a QFEN",
    "?mode=play&engine=elo-1&moves=Aa1,Bb2": "in steps of 100, but it is 'elo-1'",
    "?mode=puzzle&seed=17.": '"seed" must be a whole number',
    "?mode=nothing&moves=Aa1": '"mode" must be explore, setup, play, puzzle or learn',
    "?moves=Aa1&at=2": '"at" must be a number of moves from 0 to 1, but it is',
    "?qfen=A.../..../..../....&to_move=upper": '"to_move" goes with "board"',
    "?rules=other": '"rules" must be standard or no-repeats',
}


def test_a_bad_link_gives_one_message_and_changes_nothing(visit, home):
    page = visit("?moves=Dd4")
    for query, words in BAD_LINKS.items():
        page.goto(home + query)
        says(page, words)
        assert board_of(page) == EMPTY
        page.go_back()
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


def test_back_takes_back_a_setting_and_then_a_move_with_its_reply(visit):
    page = visit("?mode=play&seat=0")
    place(page, "Aa1")
    says(page, "Your opponent played")
    page.locator("#rating").fill("2000")
    page.go_back()
    expect(page.locator("#rating-text")).to_have_text("1200")
    assert len(moves_of(page).split(",")) == 2
    page.go_back()
    wait_until(lambda: board_of(page) == EMPTY, 10)


SETTINGS = {
    "rules": ("play", "no-repeats"),
    "rating": ("play", "2000"),
    "seat": ("play", "1"),
    "personality": ("play", "coach"),
    "hints": ("play", None),
    "puzzle-plies": ("puzzle", "7"),
}


@pytest.mark.parametrize("name", SETTINGS)
def test_a_change_of_any_setting_is_a_step_for_back(visit, name):
    tab, value = SETTINGS[name]
    page = visit(f"?mode={tab}&seat=0")
    controls = page.locator("select, input[type=range], #hints").evaluate_all("all => all.map(one => one.id)")
    assert set(controls) == set(SETTINGS)
    control, shown = page.locator(f"#{name}"), "control => control.ariaPressed ?? control.value"
    before = control.evaluate(shown)
    if value is None:
        control.click()
    else:
        (control.fill if name == "rating" else control.select_option)(value)
    changed = control.evaluate(shown)
    page.go_back()
    assert (parameter(page, "mode"), control.evaluate(shown)) == (tab, before)
    page.go_forward()
    assert control.evaluate(shown) == changed != before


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


def test_typing_the_games_next_move_steps_forward(visit):
    page = visit("?moves=Aa1,Bb2,Cc3&at=1")
    paste(page, "bb2")
    says(page, "The game went on with Cc3")
    paste(page, "Dd4")
    wait_until(lambda: moves_of(page) == "Aa1,Bb2,Dd4")


def test_a_refused_paste_is_forgotten_once_the_game_moves_on(visit):
    page = visit()
    paste(page, "Aa1 Ab1")
    expect(page.locator("#paste-error")).to_contain_text("is illegal")
    press(page, "Play best move")
    expect(page.locator("#paste-error")).to_be_empty()


def test_back_restores_a_game_that_the_editor_has_replaced(visit):
    page = visit("?moves=Aa1,Bb2,Cc3")
    open_tab(page, "Editor")
    put(page, ORANGE, "Dd4")
    press(page, "Ivory")
    press(page, "Explore it")
    page.go_back()
    open_tab(page, "Explore")
    assert moves_of(page) == "Aa1,Bb2,Cc3"


def test_back_restores_the_other_rules_game_that_a_link_has_replaced(visit):
    page = visit("?rules=no-repeats&moves=Aa1,Bb2")
    switch_rules(page, "standard")
    paste(page, "?rules=no-repeats&moves=Dd4")
    page.go_back()
    switch_rules(page, "no-repeats")
    assert moves_of(page) == "Aa1,Bb2"


def test_a_board_that_was_explored_is_finished_after_back_and_forward(visit):
    page = visit("?mode=setup")
    put(page, IVORY, "Aa1")
    press(page, "Explore it")
    page.go_back()
    page.go_forward()
    for move in "Bb1", "Ac1":
        place(page, move)
    open_tab(page, "Editor")
    assert board_of(page) == "AbA./..../..../...."


def test_a_hosts_own_storage_and_history_state_do_no_harm(visit):
    page = visit("?moves=Aa1")
    page.evaluate("""() => {
        sessionStorage.quantik = localStorage.quantik = '"theirs"';
        history.replaceState({ rules: 7, quantik: 7 }, "");
    }""")
    page.reload()
    place(page, "Bb1")
    assert (moves_of(page), page.evaluate("sessionStorage.length")) == ("Aa1,Bb1", 1)


def test_a_typed_game_keeps_the_colour_that_starts(visit):
    page = visit(f"?board={EMPTY}&to_move=lower")
    paste(page, "Aa1 Bb2")
    says(page, "orange moves first")
    assert board_of(page) == "a.../.B../..../...."


def test_the_next_games_seat_does_not_replace_this_game(visit):
    page = visit("?mode=play&seat=1&moves=Cc3")
    page.locator("#seat").select_option("0")
    for tab in "Learn", "Play":
        open_tab(page, tab)
    assert (moves_of(page), parameter(page, "seat")) == ("Cc3", "1")


def test_a_parameter_that_we_do_not_know_is_named_and_ignored(visit):
    page = visit("?ref=x&moves=Aa1&mc_cid=1&<b>=2&trk=3&msclkid=4")
    says(page, "Ignored in the link: 'ref', 'mc_cid', '<b>' and 2 more.")
    assert page.url.endswith("?rules=standard&moves=Aa1")


def test_a_step_that_changes_nothing_adds_no_history_entry(visit):
    page = visit("?moves=Aa1")
    place(page, "Bb1")
    press(page, "Reset")
    entry = page.evaluate("navigation.currentEntry.index")
    for button in "Reset", "Empty board":
        press(page, button)
    open_tab(page, "Explore")
    paste(page, EMPTY)
    assert page.evaluate("navigation.currentEntry.index") == entry


def test_one_typed_move_never_replaces_the_game(visit):
    page = visit("?moves=Aa1")
    for text in "cylinder on b2.", "3. Cd1", "Dd4,", "1.", "https://elsewhere.example/?q=1", "Bd2", "Ba2":
        paste(page, text)
    expect(page.locator("#paste-error")).to_contain_text("Ba2 is illegal")
    assert (moves_of(page), page.locator(".cell.faulty").count()) == ("Aa1,Bb2,Cd1,Dd4", 1)
    paste(page, "quantik.html?moves=Cc3")
    assert moves_of(page) == "Cc3"


def test_a_broken_state_under_our_own_key_is_not_read(visit):
    page = visit("?moves=Aa1")
    page.evaluate("history.replaceState({ [Object.keys(history.state)[0]]: { rules: 'standard' } }, '')")
    page.reload()
    assert board_of(page) == OPENED


def test_editing_another_board_says_where_the_unfinished_one_is(visit):
    page = visit(f"?mode=setup&board={OPENED}")
    open_tab(page, "Explore")
    press(page, "Edit this board")
    says(page, "Undo brings back your unfinished board")
    press(page, "Undo")
    assert board_of(page) == OPENED
