"""The switch of rules is an ordinary step, and the address always describes the screen."""

import random

import pytest
from driver import (
    IVORY,
    ORANGE,
    board_of,
    moves_of,
    open_tab,
    opponent_thinking,
    parameter,
    paste,
    place,
    press,
    put,
    says,
    switch_rules,
    wait_in_page,
)
from pages import skip_pauses
from playwright.sync_api import expect
from support import CLASH, EMPTY, MIRROR_GAME, OPENED

from quantik_tablebase import Position

TABS = "Explore", "Play", "Puzzles", "Learn", "Editor"
OTHER = {"standard": "no-repeats", "no-repeats": "standard"}


EVERY_SCREEN = """async () => {
    const entry = navigation.currentEntry.key, menu = document.getElementById("rules"), screens = [];
    for (const rules of ["standard", "no-repeats"]) {
        for (const link of document.querySelectorAll("nav a")) {
            menu.value = rules;
            menu.onchange();
            link.click();
            screens.push(location.search + document.getElementById("verdict").textContent);
            if (navigation.currentEntry.key === entry) continue;
            const isBack = new Promise((resolve) => addEventListener("popstate", resolve, { once: true }));
            navigation.traverseTo(entry);
            await isBack;
        }
    }
    return screens;
}"""


def screen_of(page):
    """The rules, the tab and the board, once the opponent has moved."""
    is_turn_over = "!/Opponent's move|Correct/.test(document.getElementById('verdict').textContent)"
    wait_in_page(page, is_turn_over)
    return page.input_value("#rules"), page.inner_text("nav [aria-current=page]"), board_of(page)


class Walk:
    """Random steps, beside a model of the browser's history."""

    def __init__(self, page, tables, seed):
        self.page, self.tables, self.rng = page, tables, random.Random(seed)
        self.screens, self.place = [screen_of(page)], 0

    def move(self):
        rules, tab, board = self.screens[self.place]
        if tab == "Editor":
            put(
                self.page,
                self.rng.randrange(2),
                self.rng.choice("ABCD") + self.rng.choice(["a1", "b3", "d2", "c4"]),
            )
        elif self.page.locator(".tray.to-move").count():
            to_move = "upper" if self.page.locator("#tray-0.to-move").count() else "lower"
            moves = self.tables[rules].moves(Position.from_board(board, to_move, rules))
            place(self.page, str(moves[0] if tab == "Puzzles" else self.rng.choice(moves)))

    def tab(self):
        open_tab(self.page, self.rng.choice(TABS))

    def switch(self):
        switch_rules(self.page, OTHER[self.page.input_value("#rules")])

    def undo(self):
        buttons = self.page.locator(":is(#undo, #take-back, #learn-back, #editor-undo, #restart):visible")
        buttons.dispatch_event("click")

    def take(self, step):
        entry = "navigation.currentEntry.index"
        skip_pauses(self.page)
        before = self.page.evaluate(entry)
        step()
        screen = screen_of(self.page)
        if self.page.evaluate(entry) == before:
            assert screen == self.screens[self.place], "the screen changed, but Back cannot restore it"
        else:
            self.place += 1
            self.screens[self.place :] = [screen]

    def every_screen(self):
        """Visits each tab under both rules, and returns to this entry of the history."""
        with opponent_thinking(self.page):
            return self.page.evaluate(EVERY_SCREEN)

    def check_that_back_undoes_a_step(self):
        before, place = self.every_screen(), self.place
        self.take(self.rng.choice([self.move, self.move, self.tab, self.switch, self.undo]))
        self.travel(place - self.place)
        assert self.every_screen() == before
        del self.screens[self.place + 1 :]

    def travel(self, entries):
        if not 0 <= self.place + entries < len(self.screens):
            return
        self.place += entries
        {-1: self.page.go_back, 0: self.page.reload, 1: self.page.go_forward}[entries]()
        assert screen_of(self.page) == self.screens[self.place]

    def step(self):
        if self.rng.random() < 0.3:
            self.travel(self.rng.choice([-1, -1, -1, 0, 1, 1]))
        else:
            self.take(self.rng.choices([self.move, self.tab, self.switch, self.undo], [4, 3, 2, 1])[0])
        return self.screens[self.place]


def test_a_random_walk_keeps_the_address_the_history_and_the_screen_together(visit, pages, table, no_repeats):
    walk = Walk(visit(), {"standard": table, "no-repeats": no_repeats}, seed=0)
    opened = {}
    for _ in range(50):
        rules, tab, board = walk.step()
        query = walk.page.evaluate("location.search")
        if query not in opened:
            opened[query] = screen_of(visit(query))
            pages.give_back_last()
        assert opened[query][:2] == (rules, tab)
        assert opened[query][2] == board or walk.page.locator("#restart:visible[aria-disabled=false]").count()


def test_after_a_step_and_back_every_tab_under_both_rules_is_as_it_was(visit, pages, table, no_repeats):
    # Chromium ignores a page's history calls after 200 in ten seconds, so each page takes a short walk.
    for seed in range(6):
        walk = Walk(visit(color_scheme="light"), {"standard": table, "no-repeats": no_repeats}, seed)
        for _ in range(8):
            walk.take(walk.rng.choices([walk.move, walk.tab, walk.switch], [4, 3, 1])[0])
        for _ in range(2):
            walk.check_that_back_undoes_a_step()
        pages.give_back_last()


def there_and_back(page):
    switch_rules(page, "no-repeats")
    switch_rules(page, "standard")


@pytest.mark.parametrize(
    "query", ["?moves=Aa1,Bc2,Cd4", "?mode=play&seat=0&moves=Aa1,Bc2", "?mode=learn&moves=Aa1,Bb1,Cd4"]
)
def test_a_game_that_is_put_aside_is_said_to_be_kept_and_is(visit, query):
    page = visit(query)
    address, board = page.url, board_of(page)
    page.evaluate("window.isSameDocument = true")
    switch_rules(page, "no-repeats")
    says(page, "Your game under the standard rules is kept")
    switch_rules(page, "standard")
    assert (page.url, board_of(page), page.evaluate("window.isSameDocument")) == (address, board, True)
    assert "is kept" not in page.inner_text("#status")


def test_cancelling_the_editor_after_a_switch_keeps_the_game(visit):
    page = visit(f"?mode=setup&board={OPENED}")
    press(page, "Explore it")
    for move in "Bb1", "Ac1", "Bd1":
        place(page, move)
    switch_rules(page, "no-repeats")
    open_tab(page, "Editor")
    switch_rules(page, "standard")
    press(page, "Cancel")
    assert (parameter(page, "rules"), parameter(page, "board"), moves_of(page)) == (
        "standard",
        OPENED,
        "Bb1,Ac1,Bd1",
    )


def test_a_position_from_a_review_survives_a_switch(visit):
    page = visit(f"?mode=play&seat=0&moves={MIRROR_GAME}")
    page.locator("#grades button").nth(2).click()
    says(page, "The game went on with Cc1")
    switch_rules(page, "no-repeats")
    assert "is kept" not in page.inner_text("#status")
    switch_rules(page, "standard")
    says(page, "The game went on with Cc1")
    switch_rules(page, "no-repeats")
    open_tab(page, "Editor")
    switch_rules(page, "standard")
    press(page, "Cancel")
    says(page, "The game went on with Cc1")
    press(page, "Back to the game")
    says(page, "You won it.")


def test_the_editors_board_is_judged_under_the_new_rules(visit):
    page = visit("?mode=setup&board=AA../..b./..../....")
    says(page, "Orange to move")
    switch_rules(page, "no-repeats")
    says(page, "the no-repeats rules forbid")
    assert board_of(page) == "AA../..b./..../...."


def test_the_opponent_carries_over(visit):
    page = visit("?mode=play&engine=elo-900&personality=stoic&seat=1&moves=Aa1")
    page.locator("#seat").select_option("0")
    switch_rules(page, "no-repeats")
    assert [parameter(page, name) for name in ("engine", "personality", "seat")] == ["elo-900", "stoic", "0"]
    page.locator("#personality").select_option("coach")
    page.locator("#seat").select_option("1")
    switch_rules(page, "standard")
    assert (parameter(page, "personality"), moves_of(page)) == ("coach", "Aa1")


def test_a_half_copied_board_survives_a_look_at_explore(visit):
    page = visit("?moves=Dd4")
    open_tab(page, "Editor")
    press(page, "Clear")
    put(page, IVORY, "Aa1")
    put(page, ORANGE, "Bb2")
    open_tab(page, "Explore")
    open_tab(page, "Editor")
    assert board_of(page) == "A.../.b../..../...."
    says(page, "This is your unfinished board")
    press(page, "Cancel")
    open_tab(page, "Editor")
    assert board_of(page) == "..../..../..../...D"


def test_a_half_copied_board_survives_a_paste_and_a_cancel(visit):
    page = visit("?mode=setup")
    put(page, IVORY, "Aa1")
    press(page, "Cancel")
    page.go_back()
    open_tab(page, "Explore")
    open_tab(page, "Editor")
    assert board_of(page) == OPENED
    open_tab(page, "Explore")
    paste(page, CLASH)
    says(page, "Impossible board")
    press(page, "Undo")
    assert board_of(page) == OPENED


def test_a_tabs_link_opens_the_same_screen_in_any_window(visit, home):
    page = visit("?moves=Aa1")
    link = page.get_by_role("link", name="Explore", exact=True)
    expect(link).to_have_attribute("href", "?rules=standard&mode=explore")
    page.goto(f"{home}?rules=standard&mode=explore")
    assert board_of(page) == EMPTY


def test_a_finished_game_is_not_news_after_a_switch(visit):
    page = visit(f"?mode=play&seat=1&personality=stoic&moves={MIRROR_GAME}")
    expect(page.locator("#verdict")).to_have_text("You lost")
    there_and_back(page)
    assert (page.inner_text("#verdict"), page.inner_text("#remark")) == ("An earlier game", "")
    press(page, "Hints")
    says(page, "You lost it.")
    press(page, "Undo")
    place(page, "Bb1")
    says(page, "Your move", "You lost")
    assert "earlier" not in page.inner_text("#status")


def test_a_switch_explains_the_opponents_new_name(visit):
    page = visit("?mode=play&seat=0&engine=elo-700")
    switch_rules(page, "no-repeats")
    says(page, "Opponent 700 is Level 4 here")
    expect(page.locator(".settings").first).to_contain_text("Opponent 700 is Level 4 here")
