"""Clicks and keys: none is dropped, and no piece is placed that was not chosen."""

import pytest
from driver import (
    IVORY,
    ORANGE,
    board_of,
    cell,
    moves_of,
    opponent_thinking,
    parameter,
    paste,
    place,
    press,
    put,
    says,
    slot,
)
from playwright.sync_api import expect
from support import EMPTY, MIRROR_GAME, OPENED, cases

from quantik_tablebase.play import find_puzzle


def test_a_shape_picked_during_the_opponents_turn_is_the_one_played(visit, table):
    page = visit("?mode=play&seat=0&seed=1&engine=perfect")
    with opponent_thinking(page):
        put(page, IVORY, "Aa1")
        put(page, IVORY, "Dd4")
    says(page, "Your opponent played")
    assert len(moves_of(page).split(",")) == 2  # no move is made blind
    cell(page, "d4").click()
    assert moves_of(page).split(",")[2] == "Dd4"


def test_a_piece_that_was_not_chosen_is_never_placed(visit):
    page = visit("?mode=play&seat=0&moves=Aa1,Bc3,Ab1,Cd4")
    cell(page, "a2").click()
    for colour, shape, reason in (IVORY, "A", "No sphere is left"), (ORANGE, "B", "tray"):
        slot(page, IVORY, "D").click()
        slot(page, colour, shape).click()
        says(page, reason)
        cell(page, "a2").click()
        says(page, reason)
    assert moves_of(page) == "Aa1,Bc3,Ab1,Cd4"


def test_a_rating_dragged_while_the_opponent_replies_stays(visit):
    page = visit("?mode=play&seat=0")
    with opponent_thinking(page):
        put(page, IVORY, "Aa1")
        box = page.locator("#rating").bounding_box()
        page.mouse.move(box["x"] + box["width"] / 2, box["y"] + box["height"] / 2)
        page.mouse.down()
        page.mouse.move(box["x"] + 1, box["y"] + box["height"] / 2)
    says(page, "Your opponent played")
    page.mouse.up()
    assert (page.input_value("#rating"), parameter(page, "engine")) == ("400", "elo-400")


@pytest.mark.parametrize("moves", ["#ranking", "#mainline"])
def test_a_double_click_plays_one_move(visit, moves):
    page = visit()
    page.locator(f"{moves} button").first.dblclick(delay=100)
    assert moves_of(page) == "Aa1"


def test_the_keys_work_after_a_click_and_in_a_list(visit):
    page = visit()
    place(page, "Aa1")
    page.keyboard.press("ArrowLeft")
    says(page, "The game went on with Aa1")
    page = visit("?mode=play&seat=0")
    page.locator("#rating").press("a")
    expect(slot(page, IVORY, "A")).to_have_attribute("aria-pressed", "true")


def test_moves_by_key_follow_the_turns(visit):
    page = visit()
    for move in MIRROR_GAME.split()[:5]:
        page.keyboard.press(move[0])
        cell(page, move[1:]).click()
    assert moves_of(page) == "Aa1,Bb2,Cc1,Dd2,Aa2"


@cases(
    "query, colour, reason",
    {
        "the other colour": ("", ORANGE, "Ivory starts here"),
        "a used-up shape": ("?moves=Ca1,Bc3,Cb1,Ad4", IVORY, "No cone is left"),
        "with hints": ("?mode=play&seat=0&hints=on", ORANGE, "your own tray"),
    },
)
def test_after_a_refused_piece_a_click_plays_no_hint(visit, query, colour, reason):
    page = visit(query)
    before = board_of(page)
    slot(page, colour, "C").dblclick()
    for name in "b2", "a3":
        cell(page, name).click()
        says(page, reason)
    assert (board_of(page), "results for the cone" in page.inner_text("#status")) == (before, False)
    page.keyboard.press("Escape")
    cell(page, "b2").click()
    assert board_of(page) != before


def test_a_double_tap_picks_a_piece(visit):
    page = visit(has_touch=True)
    box = slot(page, IVORY, "D").bounding_box()
    for _ in range(2):
        page.touchscreen.tap(box["x"] + 20, box["y"] + 20)
    cell(page, "b2").tap()
    assert moves_of(page) == "Db2"


@cases(
    "step",
    {
        "Hints": lambda page: press(page, "Hints"),
        "the rating": lambda page: page.locator("#rating").fill("2000"),
        "the personality": lambda page: page.locator("#personality").select_option("stoic"),
        "the seat": lambda page: page.locator("#seat").select_option("1"),
        "Undo": lambda page: press(page, "Undo"),
        "Back": lambda page: (press(page, "Hints"), page.go_back()),
    },
)
def test_the_piece_stays_in_hand_over_a_step_that_is_no_move(visit, step):
    page = visit("?mode=play&seat=0&hints=on&moves=Aa1,Bb1")
    slot(page, IVORY, "D").click()
    step(page)
    cell(page, "c3").click()
    assert "Dc3" in moves_of(page).split(",")


def test_undo_in_explore_plays_no_other_shape_and_a_move_empties_the_hand(visit):
    page = visit("?moves=Aa1")
    slot(page, ORANGE, "D").click()
    press(page, "Undo")
    cell(page, "c3").click()
    says(page, "Ivory starts here")
    assert board_of(page) == EMPTY
    press(page, "Redo")
    for name in "b1", "c1":
        cell(page, name).click()
    assert moves_of(page) == "Aa1,Db1,Ac1"


def test_after_choosing_a_personality_with_the_pointer_the_keys_pick_shapes(visit):
    page = visit("?mode=play&seat=0")
    page.locator("#verdict").click()
    page.locator("#personality").focus()
    page.locator("#personality").select_option("friendly")
    page.keyboard.press("b")
    expect(slot(page, IVORY, "B")).to_have_attribute("aria-pressed", "true")
    assert parameter(page, "personality") == "friendly"


def test_a_double_click_in_the_editor_places_the_piece(visit):
    page = visit("?mode=setup")
    slot(page, IVORY, "A").click()
    cell(page, "a1").dblclick()
    assert board_of(page) == OPENED


def test_a_double_tap_keeps_a_puzzles_feedback(visit, table):
    puzzle = find_puzzle(table, 3, 1)
    page, wrong = visit("?mode=puzzle&plies=3&seed=1"), str(table.moves(puzzle.qfen)[-1])
    slot(page, puzzle.side_to_move, wrong[0]).click()
    cell(page, wrong[1:]).click(position={"x": 30, "y": 30})
    cell(page, wrong[1:]).click(position={"x": 45, "y": 45})
    says(page, f"Not {wrong}")
    press(page, "Show me")
    cell(page, puzzle.solution[0][1:]).click()  # the suggested piece, with none in hand
    says(page, f"{puzzle.solution[0]} was right")


@pytest.mark.parametrize(
    ("key", "code", "shape"),
    [
        ("ф", "KeyA", "A"),
        ("Ψ", "KeyC", "C"),
        ("a", "KeyQ", "A"),
        ("\u0e34", "KeyB", "B"),
        ("\u094b", "KeyA", "A"),
        ("\u094d", "KeyD", "D"),
        ("\u0644\u0627", "KeyB", "B"),
    ],
)
def test_the_shapes_keys_work_in_any_layout(visit, key, code, shape):
    page = visit()
    page.locator("#verdict").dispatch_event("keydown", {"key": key, "code": code})
    page.locator("#verdict").dispatch_event("keydown", {"key": "j", "code": "KeyC"})  # This is Dvorak's J.
    expect(slot(page, IVORY, shape)).to_have_attribute("aria-pressed", "true")


def test_a_menu_keeps_only_the_keys_that_choose_in_it(visit):
    page = visit("?mode=play&seat=0&personality=friendly")
    page.locator("#personality").press("c")
    expect(slot(page, IVORY, "C")).to_have_attribute("aria-pressed", "false")
    page.locator("#rules").press("c")
    expect(slot(page, IVORY, "C")).to_have_attribute("aria-pressed", "true")
    page.locator("#rules").press("ArrowRight")
    assert (parameter(page, "personality"), parameter(page, "rules")) == ("coach", "standard")
    page.locator("#rules").press("ArrowDown")
    assert parameter(page, "rules") == "no-repeats"


@pytest.mark.parametrize("query", ["?moves=Aa1", "?mode=play&seat=1&moves=Aa1&hints=on"])
def test_a_cell_that_shows_a_hint_plays_it(visit, query):
    page = visit(query)
    cell(page, "b2").dblclick()
    assert moves_of(page).split(",")[:2] == ["Aa1", "Bb2"]


def test_the_focus_stays_in_the_paste_box_after_a_typed_move(visit):
    page = visit()
    paste(page, "Aa1")
    page.keyboard.type("Bb2\n")
    expect(page.locator("#paste")).to_be_focused()
    assert moves_of(page) == "Aa1,Bb2"


def test_the_paste_box_reads_a_printed_list_and_knows_where_a_game_begins(visit):
    page = visit()
    for part_of_a_game in "1... Bb1", "2. Cc1 Dd1":
        paste(page, part_of_a_game)
        assert "is the number of a later move" in page.inner_text("#paste-error")
    paste(page, "['Aa1' 'Bb2']")
    paste(page, "2. Cc1")
    assert moves_of(page) == "Aa1,Bb2,Cc1"
    paste(page, "2... Dd2 3. Aa2")
    assert "is the number of a later move" in page.inner_text("#paste-error")
