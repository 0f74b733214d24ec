"""The personalities' remarks are true, and clear about whose move they mean."""

import random
import re
import typing
from types import SimpleNamespace

import pytest
import reference
from support import MIRROR_GAME, ROOT, play_out

from quantik_tablebase.game import Game, Position
from quantik_tablebase.play import (
    ENGINES,
    SeatError,
    commentary,
    review_game,
)
from quantik_tablebase.play.coaching.events import EventName
from quantik_tablebase.play.coaching.remarks import PERSONALITIES, WON_THROUGHOUT, latest_remark

OWN_MOVES = dict(enumerate(["one move", *(f"{n} moves" for n in ["two", "three", "four", "five", "six"])], 1))


def is_true(table, event, facts, game, seat):
    """Check a remark's claim against the table, without the review that it came from."""
    end, value = game.position, table.probe(game.position)
    subject = seat if event.startswith(("i_", "my_")) else 1 - seat
    is_winning = (value.outcome == "win") == (end.side_to_move == subject)
    if event == WON_THROUGHOUT:
        return (
            end.is_over
            and seat == 1
            and {table.probe(each).outcome for each in game.positions[::2]} == {"loss"}
        )
    if event.endswith("won"):
        return end.is_over and is_winning and facts.get("move") in (None, str(game.last_move))
    if event.endswith("win_in"):
        return is_winning and facts["moves"] == OWN_MOVES[len(table.mainline(end)[::-2])]
    turn = -1 if subject == seat else -2
    played = str(game.moves[turn])
    wins = [str(move) for move in table.moves(game.positions[turn - 1]) if move.outcome == "win"]
    if event.endswith("only_move"):
        return is_winning and wins == [played] == [facts.get("move", played)]
    named_rightly = facts.get("move", played) == played and facts.get("better", wins[0]) in wins
    return not is_winning and played not in wins and named_rightly


@pytest.mark.parametrize("personality", ["coach", "braggart", "stoic"])
def test_remarks_are_true_and_do_not_repeat(table, personality):
    patterns = {
        re.sub(r"\\{(\w+)\\}", r"(?P<\1>\\w+(?: moves?)?)", re.escape(line)): event
        for event, lines in PERSONALITIES[personality].items()
        for line in lines
    }
    rng, heard = random.Random(7), set()
    for seed in range(250):
        game, seat = play_out(table, *rng.choices(list(ENGINES), k=2), seed), seed % 2
        remarks, used = commentary(table, game, personality, seat), []
        assert remarks[-1]
        for count, remark in enumerate(remarks, 1):
            if remark:
                so_far = Game(game.moves[:count])
                ((pattern, match),) = [
                    (line, match) for line in patterns if (match := re.fullmatch(line, remark))
                ]
                assert is_true(table, patterns[pattern], match.groupdict(), so_far, seat), (so_far, remark)
                assert latest_remark(table, so_far, personality, seat) == (
                    remark,
                    patterns[pattern].removesuffix("_throughout"),
                )
                used.append(pattern)
        assert len(used) == len(set(used))
        heard.update(used)
    assert heard == set(patterns)


@pytest.mark.parametrize("personality", ["friendly", "braggart", "stoic"])
def test_only_the_coach_needs_our_notation(personality):
    lines = " ".join(line for lines in PERSONALITIES[personality].values() for line in lines)
    assert not re.search(
        r"{(?!moves})|\b(ply|plies|zone|table|sphere|cylinder|cone|cube)", lines, re.IGNORECASE
    )


def test_a_remark_on_the_other_players_move_does_not_seem_to_be_on_the_reply():
    for by_event in PERSONALITIES.values():
        for line in [line for event in by_event if event.startswith("your_") for line in by_event[event]]:
            assert re.search(r"\byour?\b", line, re.IGNORECASE), line
            assert not re.search(r"^That|\b(that|those) (move|shape|gap|three|now)", line), line


def test_the_coach_says_why_a_game_without_a_turning_point_was_lost(table):
    perfect = [move.move for move in table.mainline(Game().position)]
    remark, event = latest_remark(table, Game(perfect), "coach", 1)
    assert ("the first player always loses against perfect play" in remark, event) == (True, "i_won")
    assert "turned" not in str(PERSONALITIES["coach"])


def test_a_personality_speaks_of_the_events_that_it_has_lines_for(table, monkeypatch):
    monkeypatch.setitem(PERSONALITIES, "shy", {"my_shape_used_up": ["Gone."]})
    monkeypatch.setitem(PERSONALITIES, "mixed", {"opening": ["Hello."], "my_blunder": ["Oops."]})
    no_table = SimpleNamespace(rules="standard")
    assert commentary(no_table, MIRROR_GAME, "shy", 0) == [None] * 4 + ["Gone.", None, None]
    assert commentary(table, MIRROR_GAME, "mixed", 1) == [None, "Hello.", None, None, None, "Oops.", None]


def test_the_manual_and_the_api_list_every_event():
    events = {event for by_event in PERSONALITIES.values() for event in by_event} - {WON_THROUGHOUT}
    assert events == set(typing.get_args(EventName))
    assert events <= set(re.findall(r"`(\w+)`", (ROOT / "docs" / "opponents.md").read_text()))


def test_a_grids_labels_name_seats_and_reviewed_moves(table):
    game = Game("Bd4 Ab2", Position.from_grid([("black", "A"), *[None] * 15], "white"))
    assert [move.colour for move in review_game(table, game).moves] == ["white", "black"]
    assert commentary(table, game, "coach", "white") == commentary(table, game, "coach", 1)
    with pytest.raises(SeatError, match="or 'black', or 'white', not 'red'"):
        commentary(table, game, "coach", "red")


@pytest.mark.parametrize(("first", "second"), [(1, 2), (1, 0), (0, 1), (True, False), (False, True)])
def test_a_grids_label_comes_before_a_sides_number(table, first, second):
    begun = Game("Bd4 Ab2", Position.from_grid([(first, "A"), *[None] * 15], second))
    empty = Game("Aa1 Bd4", Position.from_grid([None] * 16, first))
    for game in begun, empty:
        by_side = Game(game.moves, game.start.qfen)
        for side, label in enumerate([first, second]):
            assert commentary(table, game, "coach", label) == commentary(table, by_side, "coach", side)


def test_friendly_remarks_follow_from_the_board_alone(table):
    no_table = SimpleNamespace(rules="standard")  # Any lookup would raise.
    events = {
        re.sub(r"\\{(\w+)\\}", r"(?P<\1>\\w+)", re.escape(line)): event
        for event, lines in PERSONALITIES["friendly"].items()
        for line in lines
    }
    assert not re.search(r"\b(ply|plies|table|perfect|blunder)", " ".join(events), re.IGNORECASE)
    heard = set()
    for seed in range(300):
        game, seat = play_out(table, "elo-1300", "elo-1300", seed), seed % 2
        for turn, remark in enumerate(commentary(no_table, game, "friendly", seat)):
            if remark is None:
                continue
            (line,) = [line for line in events if re.fullmatch(line, remark)]
            event = events[line]
            subject_turn = turn - 1 if event.startswith("your_") else turn
            move, board = game.moves[subject_turn], game.positions[subject_turn + 1].qfen.replace("/", "")
            if event.endswith("used_up"):
                assert board.count(board[move.cell]) == 2
            elif event.endswith("block"):
                zones = [zone for zone in reference.ZONES if move.cell in zone]
                others = [
                    {board[cell].upper() for cell in zone if cell != move.cell} - {"."} for zone in zones
                ]
                assert 3 in map(len, others) and not reference.has_complete_zone(board)
            elif event.endswith("won"):
                assert (turn == len(game.moves) - 1, turn % 2 == seat) == (True, event == "i_won")
            else:
                assert (event, turn < 2) == ("opening", True)
            heard.add(line)
    assert heard == set(events)
