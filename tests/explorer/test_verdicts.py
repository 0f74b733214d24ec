"""The page never gives the wrong winner, a losing hint or the other game's rules."""

import pytest
from driver import (
    IVORY,
    ORANGE,
    board_of,
    cell,
    cells_marked,
    parameter,
    paste,
    place,
    press,
    put,
    says,
    switch_rules,
)
from playwright.sync_api import expect
from support import EMPTY, wait_until

ORANGE_STARTED = "?board=..../..../..../....&to_move=lower&moves=Bb2,Cc3,Ad1,Dd2"


def test_the_editors_turn_lapses_once_the_counts_differ(visit):
    page = visit("?mode=setup")
    press(page, "Orange")
    for colour, move in (IVORY, "Bb2"), (ORANGE, "Cc3"), (IVORY, "Ad1"), (ORANGE, "Dd2"):
        put(page, colour, move)
    says(page, "Who is to move?")
    press(page, "Ivory")
    says(page, "Ivory wins in 7")


def test_a_turn_that_contradicts_the_pieces_gets_no_advice(visit):
    board = "A.../..b./..../...C"
    linked, pasted = visit(f"?board={board}&to_move=upper&moves=Db1"), visit()
    says(linked, "The moves 'Db1' were not played")
    paste(pasted, f"{board} ivory to move")
    for page in linked, pasted:
        says(page, "The turn contradicts the pieces")
        says(page, "It cannot be ivory's turn with these pieces: ivory has 2 and orange has 1")
        expect(page.locator("#editor-done")).to_be_disabled()
    press(linked, "Orange")
    says(linked, "Orange to move. The best move is")
    put(pasted, ORANGE, "Da3")
    says(pasted, "Who is to move?")


def test_the_turn_survives_copying_and_editing(visit, home):
    page = visit(ORANGE_STARTED)
    says(page, "Orange wins in 7")
    board, code, line = board_of(page), page.inner_text("#qfen"), page.inner_text("p:has(#qfen)")
    for text in code, line:
        paste(page, home)
        wait_until(lambda: board_of(page) == EMPTY, 10)
        paste(page, text)
        says(page, "Orange wins in 7")
        assert board_of(page) == board
    press(page, "Edit this board")
    says(page, "Orange wins in 7")


def test_off_the_card_show_me_gives_the_tables_move(visit):
    page = visit("?mode=learn&seed=5&moves=Bd2,Ad1,Db1")
    press(page, "Show me")
    says(page, "Play Cb2. The card no longer applies")
    assert cells_marked(page, "suggested") == ["b2"]
    cell(page, "b2").click()
    expect(page.locator("#detail")).to_contain_text("Cb2 was a winning move.")


DISPUTED = "qfen=A.../..c./..../...."


def test_the_switch_and_the_links_carry_the_rules(visit):
    page = visit(f"?{DISPUTED}")
    says(page, "Ivory wins")
    standard_link = page.url
    switch_rules(page, "no-repeats")
    says(page, "Orange wins in 10")
    paste(page, DISPUTED.removeprefix("qfen="))
    says(page, "Orange wins")
    assert (parameter(page, "rules"), board_of(page)) == ("no-repeats", "A.../..c./..../....")
    page.fill("#paste", standard_link)
    page.press("#paste", "Enter")
    says(page, "Ivory wins")
    assert parameter(page, "rules") == "standard"


def test_a_bad_pasted_link_for_the_other_rules_changes_nothing(visit):
    page = visit("?moves=Aa1")
    paste(page, "?rules=no-repeats&moves=Aa1,Bd4,Ab1")
    expect(page.locator("#paste-error")).to_contain_text("the no-repeats rules forbid")
    assert (parameter(page, "rules"), parameter(page, "moves")) == ("standard", "Aa1")


def test_the_printed_card_names_its_rules(visit):
    page = visit("?rules=no-repeats&mode=learn")
    page.emulate_media(media="print")
    expect(page.locator("#card h2")).to_contain_text("under the no-repeats rules")
    expect(page.locator("#card h2")).to_be_visible()


class TestUnderNoRepeats:
    @pytest.fixture
    def server(self, no_repeats_server):
        return no_repeats_server

    def test_it_states_and_plays_them(self, visit):
        page = visit("?moves=Aa1,Bd4")
        expect(page.get_by_text("No-repeats rules: your own")).to_be_visible()
        place(page, "Ab1")
        says(page, "the no-repeats rules forbid another")
        page = visit("?mode=play&seat=0")
        assert (page.inner_text("#rating-text"), "already hold it" in page.inner_text("#brief-rules")) == (
            "Level 9",
            True,
        )

    def test_learn_teaches_the_mirror_rule(self, visit):
        page = visit("?mode=learn&moves=Aa1")
        press(page, "Show me")
        says(page, "Rule 2: Bb2. Mirror")
        expect(page.locator("#card-rules > li:visible")).to_have_count(2)
        expect(page.locator("#card-rules [aria-current=true]")).to_contain_text("diagonally opposite")


def test_every_completed_zone_is_marked(visit):
    page = visit("?moves=Bb1,Cc1,Dd1,Ba3,Ca4,Da2,Aa1")
    assert cells_marked(page, "complete") == ["a1", "a2", "a3", "a4", "b1", "c1", "d1"]
