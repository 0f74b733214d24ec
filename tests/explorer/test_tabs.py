"""Each tab of the explorer, from start to finish. The main tests also open the lone file."""

import re

import pytest
from driver import (
    IVORY,
    ORANGE,
    board_of,
    cell,
    cells_marked,
    moves_of,
    open_tab,
    parameter,
    paste,
    place,
    press,
    put,
    says,
    slot,
)
from pages import skip_pauses
from playwright.sync_api import expect
from support import CLASH, MIRROR_GAME, OPENED, wait_until

from quantik_tablebase.game import Game
from quantik_tablebase.play import find_puzzle
from quantik_tablebase.play.coaching.five_rules import PICTURES

ALSO_FROM_DISK = pytest.mark.parametrize("home", ["served", "from disk"], indirect=True)


@ALSO_FROM_DISK
def test_exploring_with_undo_back_and_reload(visit):
    page = visit()
    says(page, "Orange wins in 10 plies")
    place(page, "Aa1")
    slot(page, ORANGE, "C").click()
    expect(cell(page, "b1")).to_have_text("win in9")
    expect(cell(page, "d4")).to_have_accessible_name("d4: empty, cone here: loss in 8")
    page.locator("#ranking").get_by_text("Cb2").hover()
    expect(cell(page, "b2").locator(".ghost")).to_be_visible()
    press(page, "Play best move")
    assert page.url.endswith("?rules=standard&moves=Aa1,Bb1")
    place(page, "Ba2")
    says(page, "Ba2 is illegal: the opponent has a cylinder")
    press(page, "Undo")
    says(page, "wins in 9 plies")
    press(page, "Redo")
    page.reload()
    expect(cell(page, "b1")).to_have_accessible_name("b1: orange cylinder, last move")
    page.go_back()
    says(page, "wins in 9 plies")
    page.locator("#mainline button").last.click()
    says(page, "Orange has won")


@ALSO_FROM_DISK
def test_the_review_names_the_turning_point_and_opens_it(visit):
    page = visit(f"?moves={MIRROR_GAME}")
    assert cells_marked(page, "complete") == ["a2", "b2", "c2", "d2"]
    expect(page.locator("#grades .badge")).to_have_text(
        ["best", "slower", "loses sooner", "slower", "best", "blunder", "best"]
    )
    expect(page.locator("#grades li").nth(5)).to_contain_text("allowed a win in 1")
    expect(page.locator("#turning-point")).to_contain_text("when orange played Bb1")
    page.locator("#turning-point button").click()
    says(page, "The game went on with Bb1")
    expect(page.locator("#history button")).to_have_count(7)


def test_keyboard_alone(visit):
    page = visit()
    for key in "Space", "Space", "ArrowLeft":
        page.keyboard.press(key)
    says(page, "The game went on with Bb1")
    for _ in range(7):  # Copy link, How to play, orange's tray, the board
        page.keyboard.press("Tab")
    expect(cell(page, "a1")).to_be_focused()
    for key in "d", "ArrowDown", "ArrowLeft", "Enter":
        page.keyboard.press(key)
    assert moves_of(page) == "Aa1,Dd2"
    expect(cell(page, "d2")).to_be_focused()


def test_a_list_of_moves_is_one_tab_stop(visit):
    page = visit("?moves=Aa1")
    page.locator("#empty-board").focus()
    for key in "Tab", "ArrowRight":
        page.keyboard.press(key)
    expect(page.locator("#ranking button").nth(1)).to_be_focused()
    page.keyboard.press("Tab")
    expect(page.locator("#read-guide")).to_be_focused()


@pytest.mark.parametrize(
    ("text", "board"),
    [
        ("1 Bb2 Cc3", "..../.B../..c./...."),
        ("Cone on b2?!", "..../.C../..../...."),
        (f" {OPENED} ", OPENED),
        (
            "http://elsewhere.example/quantik/?board=a.../..../..../....&to_move=upper&moves=Bb2",
            "a.../.B../..../....",
        ),
        (CLASH, CLASH),
        (f"QFEN {OPENED}", OPENED),
    ],
)
def test_pasting(visit, text, board):
    page = visit()
    paste(page, text)
    wait_until(lambda: board_of(page) == board)


def test_a_bad_paste_keeps_the_game_and_stays_text(visit, server):
    page = visit("?moves=Aa1")
    for text, reason in (
        ("Aa1 Ba1", "Move 2: Ba1 is illegal"),
        ("<img src=x>!", "img src=x>"),
        ("Aa1 21", "mixes"),
        ("Aa1,Bb2+", "not a move"),
        ("https://elsewhere.example/x", "not a QFEN"),
    ):
        paste(page, text)
        expect(page.locator("#paste-error")).to_contain_text(reason)
    assert (moves_of(page), page.locator("main img").count()) == ("Aa1", 0)
    assert "default-src 'none'" in server.request("/").headers["Content-Security-Policy"]


@ALSO_FROM_DISK
def test_the_editor_asks_whose_turn_it_is_and_the_colours_last(visit):
    page = visit()
    open_tab(page, "Editor")
    for colour, move in (ORANGE, "Cc1"), (IVORY, "Aa1"), (ORANGE, "Ad2"):
        put(page, colour, move)
    says(page, "Ivory to move")
    put(page, IVORY, "Db2")
    says(page, "Who is to move?")
    expect(page.locator("[data-panel=setup] [aria-pressed=true], .ghost")).to_have_count(0)
    press(page, "Orange")
    says(page, "Orange wins in 3 plies")
    says(page, "The best move is Ba2")
    press(page, "Explore it")
    press(page, "Play best move")
    shared = visit(page.evaluate("location.search"))
    assert board_of(page) == board_of(shared) == "A.c./bD.a/..../...."
    says(shared, "Ivory to move")


def test_the_editor_marks_faults_and_takes_changes_back(visit):
    page = visit("?moves=Aa1,Bb2")
    press(page, "Edit this board")
    put(page, ORANGE, "Ad1")
    says(page, "Shape clash")
    assert cells_marked(page, "faulty") == ["a1", "d1"]
    expect(page.locator("#editor-done")).to_be_disabled()
    press(page, "Clear")
    press(page, "Undo")
    cell(page, "a1").click()
    says(page, "orange has 2 (d1, b2) and ivory has none")
    press(page, "Cancel")
    assert moves_of(page) == "Aa1,Bb2"


@ALSO_FROM_DISK
def test_a_whole_game_on_a_phone_and_back_from_its_review(visit, table):
    page = visit(size=(360, 560), color_scheme="dark")
    skip_pauses(page)
    open_tab(page, "Play")
    says(page, "Your move")
    expect(page.locator("#brief-rules")).to_be_in_viewport(ratio=1)
    expect(page.locator(".tray.near > span")).to_have_text("You")
    assert page.locator("#tray-1").bounding_box()["y"] > page.locator("#board").bounding_box()["y"]
    page.locator("#rating").fill("2600")
    page.get_by_label("Personality").select_option("coach")
    expect(page.locator("#remark")).to_contain_text("five moves")
    assert (parameter(page, "engine"), cells_marked(page, "win")) == ("perfect", [])
    press(page, "Hints")
    assert len(cells_marked(page, "win")) == 3
    for _ in range(5):
        says(page, "Your move")
        place(page, str(table.best_move(Game(moves_of(page)).position)))
    says(page, "You won!")
    game = moves_of(page)
    expect(page.locator("#take-back")).to_be_disabled()
    press(page, "Review ↓")
    expect(page.locator("#turning-point")).to_be_in_viewport(ratio=1)
    page.locator("#grades button").nth(3).click()
    says(page, "The game went on")
    expect(page.locator("#table")).to_be_in_viewport(ratio=1)
    assert (moves_of(page), parameter(page, "at")) == (game, "3")
    press(page, "Back to the game")
    says(page, "You won!")


@ALSO_FROM_DISK
def test_a_puzzle_and_its_link(visit, table):
    puzzle = find_puzzle(table, 3, 1)
    page, wrong = visit("?mode=puzzle&plies=3&seed=1"), table.moves(puzzle.qfen)[-1]
    says(page, "You win in 3 plies")
    place(page, str(wrong))
    says(page, f"Not {wrong}: your opponent then wins in {wrong.plies - 1}")
    place(page, puzzle.solution[0])
    says(page, f"The defence is {puzzle.solution[1]}")
    place(page, puzzle.solution[2])
    says(page, "Solved!")
    assert page.url.endswith("?rules=standard&mode=puzzle&plies=3&seed=1")
    press(page, "Restart")
    assert board_of(page) == puzzle.qfen


def test_a_puzzle_link_with_a_losing_move_is_not_praised(visit, table):
    losing = table.moves(find_puzzle(table, 5, 17).qfen)[-1]
    says(visit(f"?mode=puzzle&plies=5&seed=17&moves={losing}"), f"{losing} gave up the win")


@ALSO_FROM_DISK
def test_learning_by_the_card_wins(visit):
    page = visit("?mode=learn&seed=5")
    skip_pauses(page)
    says(page, "Your move")
    while page.inner_text("#verdict") != "You won!":
        press(page, "Show me")
        rule, moves = re.match(r"Rule (\d).*?: (.*?)\.", page.inner_text("#detail")).groups()
        expect(page.locator("#card-rules > li:visible").nth(int(rule) - 1)).to_have_attribute(
            "aria-current", "true"
        )
        assert cells_marked(page, "suggested") == sorted({move[1:] for move in moves.split(", ")})
        place(page, moves[:3])
        expect(page.locator("#detail")).to_contain_text(f"{moves[:3]} was the card's move, by rule {rule}.")
        says(page, "Your move", "You won")
    expect(page.locator("#learn-back")).to_be_disabled()


@pytest.mark.parametrize(("move", "words"), [("Cb2", "another winning move"), ("Bd4", "a blunder")])
def test_learning_offers_to_take_another_move_back(visit, move, words):
    page = visit("?mode=learn&seed=1&moves=Aa1")  # With this seed, the opponent does not hand the win back.
    place(page, move)
    expect(page.locator("#detail")).to_contain_text(
        re.compile(f"{words}.*Instead of {move}, the card had Bb1, by rule 4. Take it back")
    )
    says(page, "Your move")
    press(page, "Take it back")
    assert board_of(page) == OPENED


def test_the_card_has_the_proven_pictures_and_prints_on_one_page(visit):
    page = visit("?mode=learn")
    pictures = page.locator("#pictures [role=img]").evaluate_all("all => all.map(one => one.ariaLabel)")
    assert pictures == list(PICTURES)
    expect(page.locator(".pictures svg")).to_have_count(3 + 5 + 7 + len(PICTURES))
    printed = page.pdf(format="A4", margin={"top": "2cm", "bottom": "2cm"})
    assert len(re.findall(rb"/Type /Page\b", printed)) == 1
