import random
import re
import shutil

import pytest
from pages import skip_pauses
from playwright.sync_api import expect
from support import MIRROR_GAME, ROOT, cases

from quantik_tablebase import Game
from quantik_tablebase.play import ENGINES
from quantik_tablebase.play.coaching.remarks import PERSONALITIES, latest_remark


def opened(pages, folder="", size=(740, 360)):
    return pages.open((ROOT / "bundle" / folder / "quantik-example.html").as_uri(), size)


@cases("folder", {"standard": "", "no-repeats": "no-repeats"})
def test_a_whole_game_from_disk_by_keyboard(pages, folder):
    page = opened(pages, folder)
    skip_pauses(page)
    assert ("either player has it" in page.inner_text("footer")) == bool(folder)
    assert f"the {folder or 'standard'} rules" in page.inner_text("footer")
    assert page.locator("#engine option").count() == 23
    page.get_by_label("Strength").select_option("perfect")
    page.get_by_text("Computer starts").press("Enter")
    for turn in range(5):
        expect(page.locator("#prompt")).to_contain_text("It put")
        assert page.locator("#hand i").count() == 8 - turn
        assert page.locator("#theirs i").count() == 7 - turn
        move = page.evaluate("Quantik.bestMove(grid, 'white')")
        page.locator("#board button").first.focus()
        for key in (
            str(move["shape"] + 1),
            *["ArrowDown"] * move["row"],
            *["ArrowRight"] * move["column"],
            "Enter",
        ):
            page.keyboard.press(key)
    assert page.inner_text("#headline") == "You win!"
    zones = page.evaluate("Quantik.evaluate(grid, 'black').zones")
    assert page.get_by_label("in the winning zone").count() == len({cell for zone in zones for cell in zone})
    expect(page.get_by_label("last move")).to_be_focused()


def test_the_prompt_follows_the_game(pages):
    page = opened(pages)
    page.get_by_label("cone, 2 left").click()
    assert page.inner_text("#prompt") == "Choose a marked cell."
    page.get_by_label("b2: empty, playable").click()
    expect(page.locator("#prompt")).to_contain_text("It put")
    page.get_by_label("cube, 2 left").click()
    page.get_by_label("b2: white cone").click()
    assert page.inner_text("#prompt") == "The cell b2 is taken."
    page.get_by_text("You start").click()
    assert (page.inner_text("#prompt"), page.locator("#board i").count()) == ("Pick a piece.", 0)


# Plays action indices for both players with no pause, and returns the remark after each.
REPLAY = """([starter, actions]) => {
  start(starter);
  return actions.map((action) => {
    clearTimeout(thinking);
    play(Quantik.rankMoves(grid, toMove).find((move) => 16 * move.shape + cellOf(move) === action));
    clearTimeout(thinking);
    return remark;
  });
}"""


def replay(page, moves, starter="white"):
    return page.evaluate(REPLAY, [starter, [move.action_index for move in Game(moves).moves]])


@pytest.mark.parametrize("personality", PERSONALITIES)
def test_its_banter_has_the_librarys_events_and_lines(pages, table, personality):
    page, rng = opened(pages), random.Random(1)
    page.get_by_label("Banter").select_option(personality)
    events = {
        re.sub(r"\\{\w+\\}", ".+", re.escape(line)): event
        for event, lines in PERSONALITIES[personality].items()
        for line in lines
    }
    heard = set()
    for seed in range(40):
        game, seat, engine = Game(), seed % 2, ENGINES[f"elo-{rng.randrange(9, 20)}00"]
        while not game.position.is_over:
            game = game.play(engine.choose(table, game.position, seed))
        remarks = replay(page, game.moves, ["black", "white"][seat])
        for count, remark in enumerate(remarks, 1):
            words, event = latest_remark(table, Game(game.moves[:count]), personality, seat)
            said = [events[line] for line in events if remark and re.fullmatch(line, remark)]
            assert said == ([event] if event else []), (str(game), count, remark)
            if event and event.endswith("win_in"):
                assert re.search(r"(one|two|three|four|five|six) moves?", words)[0] in remark
            heard.update(said)
    assert heard == set(PERSONALITIES[personality])


def test_banter_is_off_until_it_is_chosen(pages):
    page = opened(pages)
    assert replay(page, "Aa1 Bd4") == [None, None]
    page.get_by_label("Banter").select_option("stoic")
    assert page.inner_text("#remark").strip("“”") in PERSONALITIES["stoic"]["my_blunder"]


def test_a_hint_and_the_turning_point(pages):
    page = opened(pages)
    replay(page, "Aa1", starter="black")
    page.get_by_text("Hint", exact=True).click()
    assert page.inner_text("#prompt") == "Put the cylinder on b1, and you can win in five moves."
    page.get_by_label("b1: empty, playable, hint").click()
    expect(page.get_by_label("b1: white cylinder")).to_be_visible()
    replay(page, MIRROR_GAME, starter="black")
    assert page.inner_text("#prompt") == (
        "The game turned when you put the cylinder on b1. The cylinder on c2 would have won."
    )
    replay(page, "Aa1 Bb1 Cc1 Bd4 Ac3 Cb4 Dd1", starter="black")
    assert page.inner_text("#prompt").startswith("The game turned when you put the cone on b4.")


def test_the_computer_plays_at_the_chosen_strength(pages):
    page = opened(pages)
    outcomes = """() => Array.from({ length: 200 }, () => {
      const realTimeout = setTimeout;
      let reply;
      window.setTimeout = (action, delay, move) => (reply = move);
      start("white");
      play(Quantik.rankMoves(grid, toMove)[0]);
      window.setTimeout = realTimeout;
      return reply.outcome;
    })"""
    for engine, expected in ("perfect", {"win"}), ("elo-400", {"win", "loss"}):
        page.get_by_label("Strength").select_option(engine)
        assert set(page.evaluate(outcomes)) == expected


@cases(
    "folder, moves, reason",
    {
        "standard": ("", "Bd4 Aa1", "The computer has a sphere in the row, column or quadrant of b1."),
        "no-repeats": (
            "no-repeats",
            "Aa1 Bd4",
            "There is already a sphere in the row, column or quadrant of b1.",
        ),
        "none left": ("", "Aa1 Bd4 Aa2 Cc3", "You have no sphere left."),
    },
)
def test_a_refused_move_gets_its_reason(pages, folder, moves, reason):
    page = opened(pages, folder)
    replay(page, moves)
    page.keyboard.press("1")
    page.get_by_label("b1: empty").click()
    assert page.inner_text("#prompt").endswith(reason)


def test_it_says_if_its_script_is_missing(pages, tmp_path):
    page = pages.open(shutil.copy(ROOT / "bundle" / "quantik-example.html", tmp_path / "game.html").as_uri())
    assert "needs the file quantik.js" in page.inner_text("body")


@pytest.mark.parametrize("size", [(740, 360), (360, 640), (1280, 800)], ids=str)
def test_it_fits(pages, size):
    page = opened(pages, size=size)
    for part in "header", "#board", "#theirs", "#hand", "#engine", "#banter", "#it-starts":
        expect(page.locator(part)).to_be_in_viewport(ratio=0.99)


@pytest.mark.parametrize("size", [(568, 320), (640, 360)], ids=str)
def test_a_long_prompt_covers_nothing_when_held_sideways(pages, size):
    page = opened(pages, size=size)
    page.evaluate("draw('The cylinder cannot go on b2. You have no cylinder that can be played.')")
    assert page.locator("#prompt").evaluate("prompt => prompt.scrollHeight <= prompt.clientHeight")
    prompt, below = (page.locator(part).bounding_box() for part in ("#prompt", "#theirs"))
    assert prompt["y"] + prompt["height"] <= below["y"]
