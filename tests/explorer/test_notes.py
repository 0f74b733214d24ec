"""Each message and rule is true where it stands, and the reader's work is not replaced in silence."""

import pytest
from driver import (
    IVORY,
    ORANGE,
    board_of,
    cell,
    cells_marked,
    moves_of,
    open_tab,
    paste,
    place,
    press,
    put,
    says,
    switch_rules,
)
from pages import skip_pauses
from playwright.sync_api import expect
from support import EMPTY, KNOWN_ANSWERS, MIRROR_GAME, OPENED, cases

from quantik_tablebase.play import find_puzzle

BACK = "Back restores the earlier game"


def test_advice_about_an_earlier_board_is_in_the_past_tense(visit):
    page = visit("?mode=learn&moves=Dc1,Ad1,Bb4,Ad3,Dc4")
    says(page, "Instead of Ad3, Ca2 would have won.")
    assert "wins" not in page.inner_text("#status")


def test_a_wrong_turn_with_equal_counts_has_the_apis_reason(visit, server):
    query = "?board=.a.d/aDcb/B.AA/B.Dc&to_move=lower"
    error, page = server.request(f"/v1/position{query}").json, visit(query)
    says(page, error["error"].replace("upper case", "ivory")[1:])
    assert (len(cells_marked(page, "faulty")), "ivory has 6" in page.inner_text("#status")) == (
        len(error["cells"]),
        False,
    )
    press(page, "Orange")
    says(page, "Orange has won")


def test_the_rules_promise_clicks_and_typing_only_where_they_work(visit):
    page, promises = visit(), {}
    for tab in "Explore", "Play", "Puzzles", "Learn", "Editor":
        open_tab(page, tab)
        press(page, "Rules and keys")
        text = page.inner_text("#guide")
        promises[tab] = [words for words in ("With Hints on", "a click plays", "also type") if words in text]
        page.keyboard.press("Escape")
    assert {tab: said for tab, said in promises.items() if said} == {
        "Explore": ["a click plays", "also type"],
        "Play": ["With Hints on", "a click plays"],
    }


@pytest.mark.parametrize("rules", ["standard", "no-repeats"])
def test_the_short_rules_and_the_printed_card_say_what_completes_a_zone(visit, rules):
    page = visit(f"?rules={rules}&mode=play")
    assert "four different shapes, any colours" in page.inner_text("#brief-rules")
    open_tab(page, "Learn")
    page.emulate_media(media="print")
    assert "Four different shapes, in any colours, complete it" in page.inner_text("#card")


def test_nobody_is_to_move_in_a_finished_game(visit):
    page = visit(f"?board={EMPTY}&to_move=lower&moves={MIRROR_GAME}")
    board, shown = board_of(page), page.inner_text("#qfen")
    assert shown == f"{board} orange moved last"
    switch_rules(page, "no-repeats")
    says(page, "is kept. Switch back to see it.")
    switch_rules(page, "standard")
    press(page, "Reset")
    paste(page, shown)
    says(page, "Orange has won")
    all_stuck = [known["qfen"] for known in KNOWN_ANSWERS if known["status"] == "no_legal_move"]
    stuck = next(qfen for qfen in all_stuck if qfen.count(".") % 2)
    expect(visit(f"?mode=setup&qfen={stuck}").locator("#to-move")).to_have_text("Last piece")


def test_a_puzzle_is_solved_only_without_show_me(visit, table):
    page = visit("?mode=puzzle&plies=3&seed=1")
    skip_pauses(page)
    for shown, ending in (2, "That was the solution"), (1, "Solved, with help"), (0, "Solved!"):
        for turn, move in enumerate(find_puzzle(table, 3, 1).solution[::2]):
            says(page, "You win in")
            if turn < shown:
                press(page, "Show me")
            place(page, move)
        expect(page.locator("#verdict")).to_have_text(ending)
        press(page, "Restart")


def test_with_no_clipboard_the_link_is_selected_and_explained(visit):
    page = visit("?moves=Aa1")
    page.evaluate("Object.defineProperty(navigator, 'clipboard', {})")
    press(page, "Copy link")
    says(page, "Copy the selected link yourself")
    assert page.evaluate("String(getSelection())") == page.url


def correct_a_piece(page):
    open_tab(page, "Editor")
    put(page, ORANGE, "Db2")
    press(page, "Ivory")
    press(page, "Explore it")


@cases(
    "step",
    {
        "a move and its reply": lambda page: paste(page, "sphere c3, cube a2"),
        "a QFEN": lambda page: paste(page, OPENED),
        "a link": lambda page: paste(page, "?moves=Dd4"),
        "the editor": correct_a_piece,
        "Reset": lambda page: press(page, "Reset"),
        "Empty board": lambda page: press(page, "Empty board"),
    },
)
def test_a_note_says_that_back_restores_a_replaced_game_and_it_does(visit, step):
    page = visit("?moves=Aa1,Bb2")
    step(page)
    says(page, BACK)
    page.go_back()
    assert (moves_of(page), board_of(page)) == ("Aa1,Bb2", "A.../.b../..../....")


@pytest.mark.parametrize("mode", ["play", "learn"])
def test_new_game_says_so_too(visit, mode):
    page = visit(f"?mode={mode}&moves=Aa1,Bb2,Cc3")
    press(page, "New game")
    says(page, "Your opponent played")
    says(page, BACK)
    page.go_back()
    assert moves_of(page) == "Aa1,Bb2,Cc3"


def test_a_move_that_drops_the_rest_of_the_game_says_so(visit):
    page = visit("?moves=Aa1,Bb2,Cc3&at=1")
    place(page, "Dd4")
    says(page, BACK)


def test_the_reason_for_a_refused_list_says_which_board_it_is_about(visit):
    page = visit("?moves=Aa1,Bb1")
    paste(page, "cylinder c4, cylinder c1")
    expect(page.locator("#paste-error")).to_contain_text("on c4. Several moves are read as a whole game")


def test_there_is_no_such_note_if_nothing_is_lost(visit):
    page = visit()
    for text in "Aa1 Bb2", "Aa1 Bb2 Cc3":
        paste(page, text)
        assert BACK not in page.inner_text("#status")


def test_the_editors_board_is_shared_after_it_was_explored_but_not_after_cancel(visit):
    page = visit("?mode=setup")
    put(page, IVORY, "Aa1")
    press(page, "Explore it")
    switch_rules(page, "no-repeats")
    open_tab(page, "Editor")
    assert board_of(page) == OPENED
    press(page, "Cancel")
    open_tab(page, "Editor")
    assert board_of(page) == EMPTY


def test_a_refused_link_stays_in_the_address_bar_until_the_next_step(visit, home):
    query = "?moves=Aa1,Bb9"
    page = visit(query)
    cell(page, "d4").click()
    assert moves_of(page) == "Ad4"
    for come_back in page.go_back, page.reload:
        come_back()
        says(page, "The link was not opened: move 2: 'Bb9' is not a move")
        assert (page.url, board_of(page)) == (home + query, EMPTY)


@pytest.mark.parametrize("form", ['"{}"', "“{}”", "qfen: {}", "QFEN={}", '"qfen": "{}",'])
def test_a_qfen_in_quotes_or_after_a_label_is_read(visit, form):
    page = visit()
    paste(page, form.format(OPENED))
    assert board_of(page) == OPENED
