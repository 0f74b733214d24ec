"""The rule for the hand: a press picks a piece, the piece is marked, and no other shape is played."""

import random

import pytest
from driver import IVORY, ORANGE, board_of, cell, click, moves_of, open_tab, press, says, slot, switch_rules
from support import EMPTY, MIRROR_GAME, cases

from quantik_tablebase.game.kernels.geometry import CELL_NAMES
from quantik_tablebase.play import find_puzzle

SCREEN = """() => {
    const all = (selector) => [...document.querySelectorAll(selector)].filter(one => one.checkVisibility());
    const inColour = (shape, isOrange) => (isOrange ? shape.toLowerCase() : shape);
    const letterIn = (svg) => inColour(svg.firstChild.getAttribute("href").at(-1), svg.matches(".colour-1"));
    const letterOn = (slot) => inColour(slot.dataset.shape, slot.closest("#tray-1"));
    const byCell = (selector) => Object.fromEntries(
        all(selector).map(svg => [svg.parentNode.dataset.name, letterIn(svg)]));
    return {
        held: all(".tray [aria-pressed=true]").map(letterOn),
        isRefused: all(".tray .refused").length > 0,
        putDowns: all(".put-down").length,
        offered: byCell(".cell :is(.ghost, .hint)"),
        pieces: byCell(".cell svg:not(.ghost, .hint)"),
        buttons: all("[data-panel] .buttons button:not([aria-disabled=true])").map(one => one.innerText),
        entry: navigation.currentEntry.index,
    };
}"""

# The opponent waits for a step of the walk, and the page's own seeds are the same in every run.
REPEATABLE = """
    window.setTimeout = (action) => { window.reply = action; };
    window.clearTimeout = () => { window.reply = null; };
    let draws = 0;
    Math.random = () => (++draws * 0.618) % 1;
"""
BACK = "new Promise((resolve) => { addEventListener('popstate', resolve); history.back(); })"
WALKED_BUTTONS = {"Undo", "Redo", "Hints", "Show me", "Reset", "New game", "Next"}
STEPS = {"piece": 8, "cell": 12, "button": 4, "reply": 3, "put down": 2, "back": 1, "tab": 1}


def held(page):
    return page.evaluate(SCREEN)["held"]


def drag(page, start, end):
    start.hover()
    page.mouse.down()
    end.hover()
    page.mouse.up()


class Walk:
    """Random steps. After each one, the screen must agree with the rule."""

    def __init__(self, page, seed):
        self.page, self.rng = page, random.Random(seed)
        self.screen = page.evaluate(SCREEN)
        self.first_entry, self.last_pressed = self.screen["entry"], None
        self.placed_from = set()

    def look(self):
        self.screen = screen = self.page.evaluate(SCREEN)
        assert screen["held"] in ([], [self.last_pressed])
        assert screen["putDowns"] == len(screen["held"])
        if screen["held"]:
            assert set(screen["offered"].values()) <= (set() if screen["isRefused"] else {self.last_pressed})

    def press_a_piece(self):
        tray = self.rng.choice([".tray.near", ".tray.near", ".tray:not(.near)"])
        shape = self.rng.choice("ABCD")
        is_orange = self.page.locator(tray).get_attribute("id") == "tray-1"
        click(self.page, f"{tray} [data-shape={shape}]")
        self.last_pressed = shape.lower() if is_orange else shape
        self.look()
        assert self.screen["held"] == [self.last_pressed]

    def click_a_cell(self):
        before = self.screen
        name = self.rng.choice([*CELL_NAMES, *before["offered"]])
        click(self.page, f".cell[data-name={name}]")
        self.look()
        placed = self.screen["pieces"].get(name)
        if placed and placed != before["pieces"].get(name):
            assert [placed] == (before["held"] or [before["offered"][name]])
            assert not before["isRefused"]
            self.placed_from.add("the hand" if before["held"] else "the cell")

    def step(self):
        page, screen = self.page, self.screen
        (kind,) = self.rng.choices(list(STEPS), list(STEPS.values()))
        buttons = sorted(WALKED_BUTTONS.intersection(screen["buttons"]))
        if kind == "piece":
            self.press_a_piece()
        elif kind == "cell":
            self.click_a_cell()
        elif kind == "button" and buttons:
            press(page, self.rng.choice(buttons))
        elif kind == "reply":
            page.evaluate("window.reply?.()")
        elif kind == "put down" and screen["held"]:
            press(page, "Put down")
        elif kind == "back" and screen["entry"] > self.first_entry:
            page.evaluate(BACK)
        elif kind == "tab":
            open_tab(page, self.rng.choice(["Explore", "Play", "Puzzles", "Learn", "Editor"]))
        self.look()


@pytest.mark.parametrize("query", ["?moves=Da1", "?mode=play&seat=0&hints=on&seed=1", "?mode=learn&seed=1"])
def test_a_played_shape_is_the_held_piece_or_else_the_shape_that_the_cell_showed(pages, home, query):
    page = pages.open("about:blank", color_scheme="light")  # A page with options is not shared.
    page.add_init_script(REPEATABLE)
    page.goto(home + query)
    walk = Walk(page, seed=query)
    for _ in range(200):
        walk.step()
    assert walk.placed_from == {"the hand", "the cell"}


def test_a_retry_after_a_refused_cell_plays_the_same_shape(visit):
    page = visit("?moves=Da1", has_touch=True)
    for name in "a3", "b3":
        slot(page, ORANGE, "D").tap()
        page.wait_for_timeout(450)  # This is no double tap.
        cell(page, name).tap()
    assert moves_of(page) == "Da1,Db3"


def test_in_a_puzzle_a_retry_is_the_right_answer(visit, table):
    puzzle = find_puzzle(table, 3, 1)
    page, right = visit("?mode=puzzle&plies=3&seed=1"), puzzle.solution[0]
    wrong = next(move for move in map(str, table.moves(puzzle.qfen)[1:]) if move[0] == right[0])
    for move in wrong, right:
        slot(page, puzzle.side_to_move, move[0]).click()
        cell(page, move[1:]).click()
    says(page, f"{right} was right")


def test_a_refused_piece_is_marked_and_explained_until_it_is_put_down(visit):
    page = visit("?moves=Aa1")
    slot(page, ORANGE, "D").click()
    usual_mark = slot(page, ORANGE, "D").screenshot()
    press(page, "Undo")
    says(page, "Ivory starts here")
    screen = page.evaluate(SCREEN)
    assert (screen["held"], screen["isRefused"], screen["offered"]) == (["d"], True, {})
    assert slot(page, ORANGE, "D").screenshot() != usual_mark
    assert "cannot be played" in slot(page, ORANGE, "D").get_attribute("aria-label")
    press(page, "Put down")
    says(page, "Ivory to move")
    assert len(page.evaluate(SCREEN)["offered"]) == 16


def test_advice_for_another_shape_is_not_shown_while_a_piece_is_held(visit):
    page = visit("?mode=learn&moves=Aa1")
    press(page, "Show me")
    for shape, offered in ("C", {}), ("B", {"b1": "b"}):
        slot(page, ORANGE, shape).click()
        assert page.evaluate(SCREEN)["offered"] == offered


@cases(
    "query, step",
    {
        "Reset": ("?moves=Aa1,Bb2", lambda page: press(page, "Reset")),
        "Reset on the empty board": ("", lambda page: press(page, "Reset")),
        "Empty board": (f"?moves={MIRROR_GAME}", lambda page: press(page, "Empty board")),
        "New game": ("?mode=play&seat=0&moves=Aa1,Bb2", lambda page: press(page, "New game")),
        "New game in Learn": ("?mode=learn&moves=Aa1", lambda page: press(page, "New game")),
        "the next puzzle": ("?mode=puzzle", lambda page: press(page, "Next")),
        "the rules": ("?mode=play&seat=0", lambda page: switch_rules(page, "no-repeats")),
    },
)
def test_a_new_beginning_empties_the_hand(visit, query, step):
    page = visit(query)
    slot(page, IVORY, "D").click()
    assert held(page) == ["D"]
    step(page)
    assert held(page) == []


@pytest.mark.parametrize("query", ["", "?mode=play&seat=0", "?mode=setup"])
def test_a_dragged_piece_is_played(visit, query):
    page = visit(query)
    drag(page, slot(page, IVORY, "C"), cell(page, "b2"))
    assert (board_of(page).split("/")[1][1], held(page)) == ("C", [])


def test_a_drag_that_plays_nothing_leaves_the_piece_in_hand(visit):
    page = visit()
    drag(page, slot(page, IVORY, "C"), page.locator("#verdict"))
    assert held(page) == ["C"]
    drag(page, slot(page, ORANGE, "C"), cell(page, "b2"))
    assert held(page) == ["c"]
    slot(page, IVORY, "D").hover()
    page.mouse.down()
    page.keyboard.press("Escape")
    cell(page, "b2").hover()
    page.mouse.up()
    assert (board_of(page), held(page)) == (EMPTY, [])


@pytest.mark.parametrize(
    ("end", "moves"), [("#tray-1 [data-shape=D]", "Da1"), (".cell[data-name=b3]", "Da1,Db3")]
)
def test_a_finger_that_slides_has_picked_its_piece(visit, end, moves):
    page = visit("?moves=Da1", (390, 844), has_touch=True, is_mobile=True)
    touch = page.context.new_cdp_session(page)
    for kind, part, left in ("touchStart", slot(page, ORANGE, "D"), 8), ("touchMove", page.locator(end), 40):
        box = part.bounding_box()
        point = {"x": box["x"] + left, "y": box["y"] + box["height"] / 2}
        touch.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": [point]})
    touch.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})
    assert (moves_of(page), held(page)) == (moves, ["d"] if moves == "Da1" else [])


@pytest.mark.parametrize(("key", "played"), [("Shift", "Cb3"), ("d", "Db3")])
def test_a_tap_plays_the_lists_preview_and_a_held_piece_hides_it(visit, key, played):
    page = visit("?moves=Da1", has_touch=True)
    page.keyboard.press("Tab")
    page.keyboard.press(key)
    page.locator("#ranking").get_by_text("Cb3").focus()
    assert page.evaluate(SCREEN)["offered"].get("b3") == ("c" if played == "Cb3" else None)
    cell(page, "b3").tap()
    assert moves_of(page) == f"Da1,{played}"
