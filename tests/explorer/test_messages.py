"""Every message is in sight, follows from the present state, and uses the reader's words."""

import pytest
from driver import (
    IVORY,
    ORANGE,
    board_of,
    cell,
    cells_marked,
    is_in_sight,
    open_tab,
    opponent_thinking,
    press,
    put,
    resize,
    says,
    slot,
)
from playwright.sync_api import expect
from support import EMPTY, KNOWN_ANSWERS, MIRROR_GAME, OPENED

from quantik_tablebase.play import find_puzzle

SIZES = [(360, 640), (390, 720), (720, 390), (1366, 650), (1280, 800)]


def is_whole(page):
    return page.locator("#status").evaluate("""status => {
        const boxes = [status, ...status.querySelectorAll("h1, p")];
        const fits = (box) => box.scrollHeight <= box.clientHeight + 1 && box.scrollWidth <= box.clientWidth;
        return boxes.every(fits);
    }""")


def test_a_warning_and_its_button_are_in_sight_after_scrolling(visit):
    page = visit("?mode=learn&seed=2&moves=Aa1")  # With this seed, the opponent keeps the win.
    for size in SIZES:
        resize(page, size)
        press(page, "Show me")
        assert is_in_sight(page.locator("#show-me")), size
    put(page, ORANGE, "Ac2")
    says(page, "Ac2 was a blunder")
    for size in SIZES:
        resize(page, size)
        # On an upright phone, the message stays in sight for as long as the board does.
        lowest = "#tray-1" if size[0] < 640 else "#card-rules > li:last-child"
        page.locator(lowest).evaluate("part => part.scrollIntoView({ block: 'center' })")
        assert is_in_sight(page.locator("#message")) and is_in_sight(page.locator("#action")), size
        assert is_whole(page), size
    press(page, "Take it back")
    assert board_of(page) == OPENED


def test_a_remark_is_in_sight_after_choosing_a_personality(visit):
    page = visit("?mode=play&seat=1&moves=Aa1&hints=on")
    page.locator("#personality").select_option("coach")
    expect(page.locator("#remark")).to_contain_text("five moves")
    for size in SIZES:
        resize(page, size)
        page.locator("#personality").scroll_into_view_if_needed()
        assert is_in_sight(page.locator("#message")) and is_whole(page), size


@pytest.mark.parametrize(("width", "percent"), [(360, 130), (360, 200), (940, 100), (940, 200)])
def test_a_message_is_whole_and_every_control_in_reach_at_any_text_size(visit, width, percent):
    page = visit("?mode=learn&seed=1&moves=Aa1", (width, 640))
    page.evaluate(f"document.documentElement.style.fontSize = '{percent}%'")
    resize(page, (width, 640))  # This waits until the page has fitted itself to the text.
    put(page, ORANGE, "Ac2")
    says(page, "Ac2 was a blunder")
    assert is_whole(page)
    status, panels = page.locator("#status").bounding_box(), page.locator("#panels").bounding_box()
    assert page.evaluate("scrollY") > 0 or status["y"] + status["height"] <= panels["y"] + 1
    page.goto(page.url.split("?")[0] + f"?moves={MIRROR_GAME}")
    page.evaluate(f"document.documentElement.style.fontSize = '{percent}%'")
    for tab in "Explore", "Editor", "Play", "Puzzles", "Learn":
        open_tab(page, tab)
        assert page.evaluate(
            "document.documentElement.scrollWidth <= document.documentElement.clientWidth"
        ), tab
        button = page.locator("[data-panel]:visible button").first
        button.evaluate("button => button.scrollIntoView()")
        assert is_in_sight(button), tab


def test_with_large_text_a_reply_is_in_sight_and_a_pick_does_not_move_the_board(visit):
    page = visit("?board=A.../..b./..../...C&to_move=upper", (360, 640))
    top = "document.getElementById('board').getBoundingClientRect().top + scrollY"
    page.evaluate("document.documentElement.style.fontSize = '200%'")
    page.wait_for_function("() => document.body.matches('.loose-table')")
    before = page.evaluate(top)
    slot(page, IVORY, "A").click()
    assert page.evaluate(top) == before
    open_tab(page, "Explore")
    put(page, ORANGE, "Aa1")
    assert is_in_sight(page.locator("#message"))


def test_learn_keeps_naming_a_blunder_when_the_win_is_handed_back(visit):
    page = visit("?mode=learn&seed=1012&moves=Cd4,Ab1,Bd1")
    says(
        page, "Ab1 was a blunder. Instead of Ab1, the card had Dc4, by rule 4. Bd1 hands the win back to you."
    )


def test_beside_a_remarks_count_of_moves_the_hints_have_their_unit(visit):
    page = visit("?mode=play&seat=1&moves=Aa1&hints=on")
    says(page, "you win in 9 plies")
    page.locator("#personality").select_option("coach")
    says(page, "five moves")
    says(page, "you win in 9 plies, which count both players' moves")


def test_a_loss_without_a_turning_point_is_explained(visit, table):
    page = visit(f"?mode=play&seat=0&personality=coach&moves={','.join(map(str, table.mainline(EMPTY)))}")
    for part in "#remark", "#turning-point":
        expect(page.locator(part)).to_contain_text("first player always loses against perfect play")


def test_show_me_says_which_picture_applies(visit):
    page = visit("?mode=learn&moves=Aa1,Ac3,Cd2,Bc2,Dd3")
    press(page, "Show me")
    says(page, "Rule 2, picture 2: Cb1.")
    expect(page.locator("#pictures [aria-current=true]")).to_contain_text("2: cone on b1")


def test_the_first_screen_explains_plies_and_how_orange_can_start(visit):
    page = visit()
    says(page, "Plies are single moves")
    slot(page, ORANGE, "A").click()
    says(page, "To let orange start, open the Editor, choose Orange")
    open_tab(page, "Editor")
    press(page, "Orange")
    press(page, "Explore it")
    says(page, "Orange to move")
    assert "Plies are" not in page.inner_text("#status")


def test_a_new_pick_ends_a_complaint_and_explore_says_what_cells_show(visit):
    page = visit("?moves=Aa1")
    slot(page, IVORY, "A").click()
    says(page, "Pick a shape from orange's tray")
    slot(page, ORANGE, "A").click()
    expect(page.locator("#detail")).to_have_text("Orange to move. Cells show the results for the sphere.")
    cell(page, "b2").click()
    says(page, "Ab2 is illegal: the opponent")
    assert cells_marked(page, "faulty") == ["a1"]
    page.keyboard.press("Escape")
    expect(page.locator("#detail")).to_have_text("Orange to move. Each cell shows its best shape and result.")


def test_a_remark_goes_with_the_players_move(visit):
    page = visit("?mode=play&seat=1&moves=Aa1&personality=coach")
    says(page, "five moves")
    with opponent_thinking(page):
        put(page, ORANGE, "Bd4")
        assert "five moves" not in page.inner_text("#status")


def test_copying_a_link_leaves_the_message_alone(visit):
    page = visit(f"?mode=setup&qfen={OPENED}")
    page.evaluate("() => { navigator.clipboard.writeText = async () => {}; }")
    with opponent_thinking(page):  # This holds every long timer, and then lets it end at once.
        press(page, "Copy link")
        expect(page.locator("#copy-link")).to_have_text("Copied")
        says(page, "The best move is Bb1")
    expect(page.locator("#copy-link")).to_have_text("Copy link")


def test_a_player_is_you_to_the_end(visit):
    stuck = next(known["qfen"] for known in KNOWN_ANSWERS if known["status"] == "no_legal_move")
    side = stuck.count(".") % 2
    says(visit(f"?mode=play&qfen={stuck}&seat={side}"), "You have no legal move")
    page = visit(f"?mode=play&qfen={stuck}&seat={1 - side}")
    says(page, "Your opponent has no legal move")
    expect(page.locator("#brief-rules")).to_contain_text("If you cannot move, you lose")


def test_a_hint_shows_its_shape(visit):
    page = visit("?mode=play&seat=1&moves=Aa1&hints=on")
    expect(cell(page, "b1").locator(".hint use")).to_have_attribute("href", "#quantik-B")


def test_a_review_position_keeps_the_readers_side_and_leads_back_to_the_review(visit):
    page = visit(f"?mode=play&seat=1&moves={MIRROR_GAME}", (360, 640))
    line = page.locator("#graph polyline").get_attribute("points")
    move = page.locator("#grades button").nth(5)
    move.evaluate("move => move.scrollIntoView({ block: 'nearest' })")
    scrolled = page.evaluate("scrollY")
    move.click()
    says(page, "The game went on with Bb1")
    expect(page.locator(".tray.near")).to_have_id("tray-1")
    assert page.locator("#graph polyline").get_attribute("points") == line
    press(page, "Back to the game")
    assert page.evaluate("scrollY") == scrolled > 0


def test_the_cards_pictures_have_coordinates(visit):
    figure = visit("?mode=learn").locator("#pictures figure").first
    assert "".join(figure.inner_text().split()) == "abcd12341:coneona4"


@pytest.mark.parametrize("size", [(360, 640), (740, 360)], ids=str)
def test_touch_targets_are_44_pixels_high(visit, size):
    page = visit(f"?moves={MIRROR_GAME}", size)
    targets = page.locator(":is(nav a, button, select, input):visible")
    for tab in "Explore", "Editor", "Play", "Puzzles", "Learn":
        open_tab(page, tab)
        too_low = (
            "all => all.filter(one => one.getBoundingClientRect().height < 43.5).map(one => one.outerHTML)"
        )
        assert targets.evaluate_all(too_low) == []


def test_a_click_gets_no_advice_that_cannot_be_followed(visit, table):
    page = visit("?moves=Ac4,Ba4,Ad4,Ab1,Bd3,Cd1,Ca3,Db2")
    cell(page, "a1").click()
    says(page, "No piece can be placed on a1 now.")
    puzzle = find_puzzle(table, 5, 1)
    page = visit(f"?mode=puzzle&plies=5&seed=1&moves={table.moves(puzzle.qfen)[-1]}")
    slot(page, puzzle.side_to_move, "B").click()
    cell(page, "d4").click()
    says(page, "gave up the win")


def test_learn_names_the_readers_own_move(visit):
    says(visit("?mode=learn&moves=Da3,Ab3,Ad4"), "Your opponent played Ad4. Ab3 was another winning move.")


@pytest.mark.parametrize("moves", ["Cd4,Ab1,Bd1", "Aa1,Bd4,Ab2,Bc4,Dc1"])
def test_learn_does_not_offer_to_take_back_a_position_that_wins_again(visit, moves):
    page = visit(f"?mode=learn&moves={moves}")
    says(page, f"{moves[-3:]} hands the win back to you")
    expect(page.locator("#action")).to_be_hidden()


def test_a_lost_game_in_learn_leads_to_its_review_which_says_what_it_counts(visit):
    page = visit(f"?mode=learn&moves={MIRROR_GAME}")
    press(page, "Review ↓")
    assert is_in_sight(page.get_by_text("the number counts both players' moves"))


@pytest.mark.parametrize("home", ["from disk", "from the server"], indirect=True)
def test_a_copied_link_to_a_file_says_where_it_works(visit, home):
    page = visit()
    page.evaluate("() => { navigator.clipboard.writeText = async () => {}; }")
    press(page, "Copy link")
    says(page, "Copied")
    assert ("works only on this computer" in page.inner_text("#message")) == home.startswith("file:")
