"""Finding canonical positions by their number of pieces and their distance."""

from collections.abc import Iterable, Iterator

from ..game import Position
from ..game.kernels.distance import MAX_DISTANCE
from ..game.notation.arrays import BoardArray, board_array_of
from ..game.position import position_at
from .tablebase import Tablebase

UNFINISHED = range(1, MAX_DISTANCE + 1)
"""The distances of positions that have a move."""


def select_positions(table: Tablebase, pieces: Iterable[int], distances: Iterable[int]) -> BoardArray:
    """All of them, in the table's order."""
    return board_array_of(table.reader.select(pieces, distances))


def positions_at_distance(table: Tablebase, plies: int, start: float) -> Iterator[Position]:
    """All of them, once each, from a fraction `start` of the way through the table and round again."""
    if not 0 <= plies <= MAX_DISTANCE:
        return
    counts = table.reader.running_counts[plies]
    left = total = int(counts[-1])
    skipped = int(start * total)
    while left:
        row = int(counts.searchsorted(skipped, "right"))
        states = table.reader.select(None, [plies], slice(row, row + 1))[skipped - counts[row] :][:left]
        yield from map(position_at, map(int, states))
        skipped, left = int(counts[row]) % total, left - len(states)
