"""Boards whose players keep their colours, whoever started."""

import pickle
import re

import pytest
import reference
from support import EMPTY, grid_of, run

from quantik_tablebase.game import IllegalMoveError, IllegalPositionError, NotationError, Position


def test_either_colour_may_have_started(boards):
    for board in boards:
        expected, first_to_move = Position(reference.qfen(board)), board.count(".") % 2 == 0
        assert Position.from_board(board, "upper" if first_to_move else "lower") == expected
        assert (
            Position.from_board(reference.qfen(board).swapcase(), "lower" if first_to_move else "upper")
            == expected
        )
        cells = grid_of(board.swapcase(), upper=0, lower=1)
        rows = [
            [cell and (cell[0], "ABCD".index(cell[1])) for cell in cells[start : start + 4]]
            for start in (0, 4, 8, 12)
        ]
        assert (
            Position.from_grid(cells, int(first_to_move))
            == Position.from_grid(rows, int(first_to_move))
            == expected
        )


@pytest.mark.parametrize(
    ("board", "to_move", "message"),
    [
        ("a.../..../..../....", "lower", r"upper case is to move, not lower case: lower case has 1 \(a1\)"),
        (
            "a.b./..../..../....",
            "upper",
            r"lower case has 2 \(a1, c1\) and upper case has none, but they can differ",
        ),
        ("a.../a.../a.../....", "upper", r"^lower case has a third sphere \(A\): a1, a2, a3"),
        ("aA../..../..../....", "lower", r"shape clash.*a1, b1"),
        ("abcd/..../AB../BA..", "lower", "shape clash"),
        ("abcd/..../..AB/..BA", "lower", "upper case, who moved last, cannot have completed row 1"),
    ],
)
def test_errors_name_the_callers_colours(board, to_move, message):
    with pytest.raises(IllegalPositionError, match=message) as raised:
        Position.from_board(board, to_move)
    assert not re.search("first player|second player", str(raised.value))


def test_errors_name_the_callers_labels_in_later_moves_too():
    position = Position.from_grid(grid_of("aa............BB"), "black")
    with pytest.raises(IllegalMoveError, match=r"player 'black' has no sphere \(A\) left"):
        position.play("Cc1").play("Dd2").play("Aa2")


@pytest.mark.parametrize(
    ("grid", "to_move", "cause"),
    [
        ([None] * 15, "white", "4 rows of 4 cells, or 16"),
        ([[None] * 4] * 3 + [[None] * 3], "white", "4 rows of 4 cells, or 16"),
        (None, "white", "4 rows of 4 cells, or 16"),
        ([None] * 16, None, "to_move is needed"),
        ([None, ("white", 4)] + [None] * 14, "black", r"b1 holds \('white', 4\)"),
        ([0] * 16, "black", "a1 holds 0"),
        (grid_of("A....b.........."), "White", "more than two players: 'White' is to move"),
    ],
)
def test_unreadable_grids(grid, to_move, cause):
    with pytest.raises(NotationError, match=cause):
        Position.from_grid(grid, to_move)


@pytest.mark.parametrize(
    ("board", "to_move", "cause"),
    [
        ("a....B", "upper", "needs 16 cells and has 6"),
        ("x" * 16, "upper", "a1 holds 'x'"),
        (EMPTY, "white", "upper or lower"),
    ],
)
def test_unreadable_boards(board, to_move, cause):
    with pytest.raises(NotationError, match=cause):
        Position.from_board(board, to_move)


def test_the_command_line_shows_the_callers_colours(table_path):
    shown = run("probe", "a.../.B../..../....", "--to-move", "lower").stdout
    assert "1  a . | . ." in shown
    assert "Lower case to move loses in 10 plies" in shown


def test_a_position_gives_its_board_back_even_from_a_pickle():
    position = pickle.loads(
        pickle.dumps(Position(Position.from_board("a....B..........", "lower")).play("Cc1"))
    )
    assert (position.board, position.to_move, position.qfen) == (
        "a.c./.B../..../....",
        "upper",
        "A.C./.b../..../....",
    )


def test_the_remaining_pieces_are_in_the_boards_colours():
    assert Position.from_board("a.../..../..../....", "upper").remaining_pieces() == "AABBCCDDabbccdd"


def test_reviewing_and_playing_by_colour(table_path):
    start = "--board", "a.../.B../..../....", "--to-move", "lower"
    shown = run("review", "Cc1", "Ad4", *start).stdout
    assert re.search(r"3  lower +Cc1.*\n +4  upper +Ad4", shown)
    shown = run("play", *start, "--seat", "lower", stdin="quit").stdout
    assert "You are lower case" in shown
    assert "Your pieces: 1 sphere (a), 2 cylinders (b), 2 cones (c), 2 cubes (d)" in shown
    for usage in start[:2], ("--qfen", EMPTY, *start[2:]), ("--seat", "lower"):
        assert "--to-move" in run("play", *usage, status=2).stderr
