"""Controls stay still, and the page fits phones."""

import io

import pygame
import pytest
from driver import (
    IVORY,
    cell,
    is_in_sight,
    moves_of,
    opponent_thinking,
    press,
    put,
    resize,
    says,
    slot,
)
from playwright.sync_api import expect
from support import CLASH, MIRROR_GAME

PHONES = [(320, 568), (360, 560), (360, 740), (740, 360)]

OFF_THE_SCREEN = """parts => parts.filter((part) => {
    const { left, top, right, bottom, height } = document.querySelector(part).getBoundingClientRect();
    return !height || left < 0 || top < 0 || right > innerWidth || bottom > innerHeight + height / 100;
})"""


def boxes(page, selector):
    return page.locator(selector).evaluate_all("all => all.map(one => one.getBoundingClientRect().toJSON())")


def test_the_board_message_and_main_buttons_fit_together(visit, pages):
    tables = {size: [] for size in PHONES}
    for query, message in (
        (f"?moves={MIRROR_GAME}", "#message"),
        ("?mode=play&seat=0", "#brief-rules"),
        ("?mode=play&seat=0&personality=coach&moves=Aa1,Bb2", "#message"),
        ("?mode=puzzle", "#message"),
        ("?mode=learn&moves=Aa1,Bd4,Ab2", "#message"),
        (f"?mode=setup&qfen={CLASH}", "#editor-cancel"),
    ):
        page = visit(query, PHONES[0])
        for size in PHONES:
            resize(page, size)
            assert page.evaluate(
                "document.documentElement.scrollWidth <= document.documentElement.clientWidth"
            )
            parts = "#table", "#status", "nav", "#rules", message, "[data-panel]:not([hidden]) .buttons"
            assert page.evaluate(OFF_THE_SCREEN, parts) == [], (query, size)
            assert page.locator(message).evaluate("box => box.scrollHeight <= box.clientHeight + 1")
            assert cell(page, "d4").bounding_box()["width"] >= 44
            tables[size] += boxes(page, "#table")
        pages.give_back_last()
    assert all(places == places[:1] * len(places) for places in tables.values())


@pytest.mark.parametrize("size", [(1280, 800), (360, 560)], ids=str)
def test_controls_stay_still_while_the_opponent_thinks(visit, size):
    page = visit("?mode=play&seat=0&personality=coach", size)
    controls = "#board, [data-panel=play] :is(button, input, select)"
    before = boxes(page, controls)
    with opponent_thinking(page):
        put(page, IVORY, "Aa1")
        says(page, "Opponent's move")
        assert boxes(page, controls) == before
    says(page, "Your opponent played")
    assert (boxes(page, controls), bool(page.inner_text("#remark"))) == (before, True)


def test_the_perfect_line_stays_still_as_it_is_followed(visit):
    page = visit("?moves=Aa1")
    before = boxes(page, "#mainline button, #paste"), page.inner_text("#mainline")
    for index in 0, 3, 1, 8:
        page.locator("#mainline button").nth(index).click()
        assert (boxes(page, "#mainline button, #paste"), page.inner_text("#mainline")) == before


@pytest.mark.parametrize("size", [(360, 640), (600, 700), (740, 360)], ids=str)
def test_the_board_the_status_and_the_control_in_use_stay_in_sight(visit, size):
    page = visit("?moves=Aa1", size)
    step = page.locator("#mainline button").nth(3)
    step.evaluate("step => step.scrollIntoView({ block: 'nearest' })")
    step.click()
    assert is_in_sight(step)
    page.locator("#ranking button").last.click()
    says(page, "Orange wins in 1 ply")
    assert is_in_sight(page.locator("#table")) and is_in_sight(page.locator("#status"))
    for key in "Shift+Tab", "Shift+Tab", "Tab", "Tab", "End", "Enter", *["Shift+Tab"] * 4, "Enter":
        page.keyboard.press(key)
        assert is_in_sight(page.locator(":focus")), key


def test_a_trays_letter_and_highlight_keep_to_their_places(visit):
    page = visit(size=(360, 640))
    piece = slot(page, IVORY, "B")
    piece.click()
    assert piece.evaluate("piece => getComputedStyle(piece).backgroundClip") == "padding-box"
    assert piece.evaluate("piece => getComputedStyle(piece, '::before').position") == "static"
    assert piece.evaluate("piece => piece.scrollWidth <= piece.clientWidth")


def test_a_tapped_move_leaves_no_preview(visit):
    page = visit("?moves=Aa1", (360, 740), has_touch=True, is_mobile=True)
    page.locator("#ranking button").last.tap()
    says(page, "Ivory wins")
    expect(page.locator(".ghost")).to_have_count(0)


@pytest.mark.parametrize(("button", "moves"), [("#load", "Aa1,Bb2"), ("#empty-board", "")])
def test_a_tap_beside_the_paste_box_is_not_taken_by_the_board(visit, button, moves):
    page = visit("?moves=Aa1", (360, 740), has_touch=True, is_mobile=True)
    page.locator("#paste").tap()
    page.keyboard.type("Bb2")
    page.evaluate("scrollBy(0, document.getElementById('paste').getBoundingClientRect().top - 150)")
    box = page.locator(button).bounding_box()
    page.touchscreen.tap(box["x"] + 10, box["y"] + 10)
    assert moves_of(page) == moves


@pytest.mark.parametrize("size", [(427, 240), (640, 280)], ids=str)
def test_on_a_low_screen_the_board_and_the_message_stay_in_sight(visit, size):
    page = visit("?mode=learn&moves=Aa1,Bd4,Ab2", size)
    assert is_in_sight(page.locator("#table")) and is_in_sight(page.locator("#message"))
    rule = page.locator("#card-rules > li").first
    rule.evaluate("rule => rule.scrollIntoView({ block: 'end' })")
    assert [is_in_sight(part) for part in (page.locator("#table"), page.locator("#message"), rule)] == [
        True
    ] * 3


def test_under_forced_colours_the_board_and_the_current_tab_can_be_seen(visit):
    page = visit("?moves=Aa1", forced_colors="active")
    paint = """parts => parts.map((part) => {
        const style = getComputedStyle(document.querySelector(part));
        return style.backgroundColor + style.backgroundImage;
    })"""
    board = page.evaluate(paint, ["#board", ".quadrant", ".cell.loss", ".cell.win"])
    tabs = page.evaluate(paint, ["nav", "nav [aria-current=page]"])
    assert (len(set(board)), len(set(tabs)), "gradient" in board[1]) == (4, 2, True)
    assert not tabs[1].startswith("rgba(0, 0, 0, 0)") and ", 0)none" not in tabs[1]


def test_the_board_is_back_in_sight_after_a_tap_has_loaded_a_game(visit):
    page = visit(size=(390, 664), has_touch=True, is_mobile=True)
    page.locator("#paste").tap()
    page.keyboard.type("Aa1 Bb2")
    page.locator("#load").tap()
    assert (moves_of(page), is_in_sight(page.locator("#table"))) == ("Aa1,Bb2", True)


@pytest.mark.parametrize("query", ["", "?mode=play", "?mode=puzzle"])
def test_on_a_phone_the_rules_are_one_tap_away_and_fill_the_screen(visit, query):
    page = visit(query, (360, 640))
    assert is_in_sight(page.locator("#how-to-play"))
    press(page, "How to play")
    box = page.locator("#guide").bounding_box()
    assert (box["width"] >= 345, box["height"]) == (True, 640)
    page.keyboard.press("a")
    page.locator("#guide p").last.scroll_into_view_if_needed()
    assert is_in_sight(page.locator("#close-guide"))
    press(page, "Close")
    expect(page.locator(".tray [aria-pressed=true]")).to_have_count(0)
    assert is_in_sight(page.locator("#table"))


def test_on_a_phone_the_card_gets_the_whole_screen(visit):
    page = visit("?mode=learn", (360, 640))
    page.evaluate("document.getElementById('card').scrollIntoView()")
    assert page.evaluate("[30, 320, 500].every(y => document.elementFromPoint(180, y).closest('#card'))")


@pytest.mark.parametrize("mode", ["explore", "play", "learn"])
def test_on_a_phone_the_review_gets_the_whole_screen_and_leads_back_to_the_board(visit, mode):
    page = visit(f"?mode={mode}&moves={MIRROR_GAME}", (360, 640))
    press(page, "Review ↓")
    assert page.evaluate("[30, 320, 600].every(y => document.elementFromPoint(180, y).closest('#review'))")
    page.locator("#grades button").nth(2).click()
    says(page, "The game went on with Cc1")
    assert is_in_sight(page.locator("#table"))


@pytest.mark.parametrize("query", [f"?moves={MIRROR_GAME}", "?mode=learn&moves=Da3,Ab3,Ad4"])
def test_on_a_phone_copy_link_gives_way_to_an_action_and_the_footer_still_copies(visit, query):
    page = visit(query, (360, 640))
    assert [page.is_visible(button) for button in ("#action", "#how-to-play", "#copy-link")] == [
        True,
        True,
        False,
    ]
    page.evaluate("() => { navigator.clipboard.writeText = async (text) => { window.copied = text; }; }")
    press(page, "Copy the link")
    assert page.evaluate("copied") == page.url
    resize(page, (1280, 720))
    assert page.is_visible("#copy-link")


def test_with_large_text_no_tool_is_pinned_and_a_focused_cell_is_in_sight(visit):
    page = visit("?moves=Aa1", (360, 640))
    page.evaluate("document.documentElement.style.fontSize = '200%'")
    expect(page.locator("header #copy-link")).to_be_in_viewport()
    expect(page.locator("header #how-to-play")).to_be_in_viewport()
    page.keyboard.press("Tab")
    cell(page, "a4").focus()
    page.evaluate("scrollTo(0, 400)")
    for _ in range(4):
        page.keyboard.press("ArrowUp")
        assert is_in_sight(page.locator(":focus"))
    page.evaluate("document.documentElement.style.fontSize = ''")
    resize(page, (390, 640))
    expect(page.locator("#status #copy-link")).to_be_visible()


def test_a_browsers_forced_dark_mode_leaves_the_rings_as_they_are(visit):
    page = visit("?mode=learn&moves=Aa1", color_scheme="light")
    press(page, "Show me")
    rings = [
        ("#board", "#ffc64d"),
        ("#board", "#96e6af"),
        (".tray.to-move", "#ffc64d"),
        ("#pictures", "#ffc64d"),
    ]

    def pixels_of(part, colour):
        picture = pygame.image.load(io.BytesIO(page.locator(part).screenshot()))
        return pygame.mask.from_threshold(picture, colour, (20, 20, 20)).count()

    usual = [pixels_of(*ring) for ring in rings]
    page.context.new_cdp_session(page).send("Emulation.setAutoDarkModeOverride", {"enabled": True})
    assert [pixels_of(*ring) for ring in rings] == pytest.approx(usual, rel=0.2)
    assert min(usual) > 20


def test_on_a_phone_the_last_move_is_seen_however_far_the_page_has_scrolled(visit):
    page = visit("?moves=Aa1,Bb1,Cc1", (390, 844))
    page.evaluate("scrollTo(0, 600)")
    cell(page, "d1").click()
    says(page, "Orange has won")
    assert is_in_sight(page.locator("#table")) and is_in_sight(page.locator("#verdict"))


@pytest.mark.parametrize("home", ["from disk"], indirect=True)
def test_the_footers_copy_shows_where_the_link_works(visit):
    page = visit(f"?moves={MIRROR_GAME}", (390, 664))
    page.evaluate("() => { navigator.clipboard.writeText = async () => {}; }")
    press(page, "Copy the link")
    says(page, "works only on this computer")
    assert is_in_sight(page.locator("#message"))
