"""What there is to remark on after a move. Each function yields the most notable event first.

The speaker has just made the move at `turn`, and the opponent made the move before it.
"""

from collections.abc import Iterator
from typing import Literal

from msgspec import Struct

from ...game import Game
from ...game.kernels.geometry import PIECES_PER_SHAPE, ZONES, cells_in
from .review import ReviewedMove

_ZONE_CELLS = [cells_in(zone) for zone in ZONES.values()]


EventName = Literal[
    "i_won",
    "you_won",
    "my_blunder",
    "your_blunder",
    "my_only_move",
    "your_only_move",
    "i_win_in",
    "you_win_in",
    "opening",
    "my_block",
    "your_block",
    "my_shape_used_up",
    "your_shape_used_up",
]


JUDGED_EVENTS = {"my_blunder", "your_blunder", "my_only_move", "your_only_move", "i_win_in", "you_win_in"}
"""Those that `judged_events` yields."""


class Event(Struct, gc=False):
    """`name` chooses the lines in personalities.toml, and the other fields fill in their blanks."""

    name: EventName
    move: str | None = None
    better: str | None = None
    winners_moves: int = 0


def judged_events(moves: list[ReviewedMove], turn: int) -> Iterator[Event]:
    """The events that only the table can show."""
    mine, yours = moves[turn], moves[turn - 1] if turn else None
    if mine.grade == "blunder":
        yield Event("my_blunder", mine.move, mine.better)
    elif yours and yours.grade == "blunder":
        yield Event("your_blunder", yours.move, yours.better)
    if yours and yours.only_move:
        yield Event("your_only_move", yours.move)
    if mine.only_move:
        yield Event("my_only_move", mine.move)
    yield Event("i_win_in" if mine.outcome == "win" else "you_win_in", winners_moves=mine.plies // 2)


def _is_block(cells: str, cell: int) -> bool:
    """Whether this cell was the last empty one of a zone that had three different shapes."""
    shapes = cells.upper()
    for zone in _ZONE_CELLS:
        if cell in zone and len({shapes[other] for other in zone if other != cell} - {"."}) == 3:
            return True
    return False


def visible_events(game: Game, turn: int) -> Iterator[Event]:
    """The events that anyone can see on the board."""
    for own_turn in turn - 1, turn:
        if own_turn >= 0:
            cell, is_mine = game.moves[own_turn].cell, own_turn == turn
            cells = game.positions[own_turn + 1].qfen.replace("/", "")
            if _is_block(cells, cell):
                yield Event("my_block" if is_mine else "your_block")
            if cells.count(cells[cell]) == PIECES_PER_SHAPE:
                yield Event("my_shape_used_up" if is_mine else "your_shape_used_up")
    if game.positions[turn].ply < 2:
        yield Event("opening")
