"""The editor only edits, and a click in it means one thing."""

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
    slot,
)
from playwright.sync_api import expect
from support import EMPTY, OPENED


def test_a_double_click_removes_a_piece_and_plays_nothing(visit):
    page = visit("?mode=setup&board=D.A./b..C/..Ad/c..d")
    cell(page, "d3").dblclick(delay=150)
    cell(page, "d3").click()
    assert board_of(page) == "D.A./b..C/..A./c..d"


def test_a_finished_board_asks_who_placed_the_last_piece(visit):
    page = visit("?mode=setup&board=AbC./..../..../....")
    put(page, ORANGE, "Dd1")
    says(page, "A zone is complete")
    says(page, "Who placed the last piece?")
    expect(page.locator("#to-move")).to_have_text("Last piece")
    press(page, "Orange")
    says(page, "Orange has won")


def test_an_earlier_answer_does_not_name_a_winner(visit):
    page = visit("?mode=setup&board=AbCb/..../..../....&to_move=lower")
    put(page, ORANGE, "Dd1")
    says(page, "Who placed the last piece?")


def test_it_does_not_ask_if_only_one_answer_is_legal(visit):
    page = visit("?mode=setup&board=ABCD/..../cd../dc..")
    says(page, "Ivory has won")
    expect(page.locator("#to-move-1")).to_be_disabled()


@pytest.mark.parametrize("way", ["the button", "Escape"])
def test_a_piece_can_be_put_down(visit, way):
    page = visit(f"?mode=setup&board={OPENED}")
    slot(page, ORANGE, "B").click()
    if way == "the button":
        press(page, "Put down")
    else:
        page.keyboard.press(way)
    cell(page, "a1").click()
    assert board_of(page) == EMPTY


def test_a_click_with_an_empty_hand_says_what_to_do(visit):
    page = visit("?mode=setup")
    cell(page, "c3").click()
    says(page, "Pick a piece from either tray first")


def test_a_click_soon_after_placing_a_piece_removes_it(visit):
    page = visit("?mode=setup")
    put(page, IVORY, "Aa1")
    cell(page, "a1").click()
    assert board_of(page) == EMPTY


def test_it_opens_on_the_board_in_view_and_erases_no_moves(visit):
    page = visit(f"?mode=setup&board={OPENED}")
    press(page, "Explore it")
    for move in "Bb1", "Ac1", "Bd1":
        place(page, move)
    open_tab(page, "Editor")
    assert board_of(page) == "AbAb/..../..../...."
    press(page, "Explore it")
    assert moves_of(page) == "Bb1,Ac1,Bd1"
    press(page, "Reset")
    assert (board_of(page), moves_of(page)) == (OPENED, "")


def test_the_second_tap_of_a_double_tap_presses_nothing_else(visit):
    page = visit("?moves=Aa1", (360, 640))
    page.evaluate("""() => {
        const tap = (id) => document.getElementById(id).dispatchEvent(
            new MouseEvent("click", { bubbles: true, detail: 1, clientX: 250, clientY: 560 }));
        tap("edit");
        tap("editor-clear");
    }""")
    says(page, "The best move is")
    assert board_of(page) == OPENED


def test_one_typed_move_is_played(visit):
    page = visit("?board=a.../..../..../....&to_move=upper&moves=Bb2")
    paste(page, "cc3")
    says(page, "Ivory to move")
    paste(page, "Ab2")
    expect(page.locator("#paste-error")).to_contain_text("b2 is taken")
    assert board_of(page) == "a.../.B../..c./...."


def test_its_link_keeps_the_turn_on_an_empty_board(visit):
    page = visit()
    open_tab(page, "Editor")
    says(visit(page.evaluate("location.search")), "Ivory to move")


def test_clearing_twice_is_one_step(visit):
    page = visit(f"?mode=setup&board={OPENED}")
    for button in "Clear", "Clear", "Undo":
        press(page, button)
    assert board_of(page) == OPENED


def test_it_keeps_the_readers_colour_at_the_bottom(visit):
    page = visit("?mode=play&seat=1&moves=Aa1")
    open_tab(page, "Editor")
    expect(page.locator(".tray.near")).to_have_id("tray-1")


def test_it_marks_its_best_move_and_does_not_play_it(visit):
    page = visit(f"?mode=setup&board={OPENED}")
    assert cells_marked(page, "suggested") == ["b1"]
    cell(page, "b1").click()
    says(page, "To play on, press")
    assert board_of(page) == OPENED
