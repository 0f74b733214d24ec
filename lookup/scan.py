"""Walking through the canonical positions that have a given distance."""

from collections.abc import Iterator

import numpy as np

from ..game import Position
from ..game.distance import MAX_DISTANCE
from ..game.position import position_at
from .tablebase import Tablebase


def positions_at_distance(table: Tablebase, plies: int, start: float) -> Iterator[Position]:
    """All of them, once each, from a fraction `start` of the way through the table and round again."""
    if not 0 <= plies <= MAX_DISTANCE:
        return
    reader = table.reader
    rows = np.flatnonzero(reader.file.distance_counts[:, plies])
    totals = np.cumsum(reader.file.distance_counts[rows, plies])
    skipped = int(start * totals[-1])
    first = int(np.searchsorted(totals, skipped, "right"))
    left_in_first = int(totals[first]) - skipped

    def positions_in(row: int, part: slice) -> Iterator[Position]:
        boards, distances = reader.read_block(reader.file.blocks[row])
        return map(position_at, boards[distances == plies][part].tolist())

    yield from positions_in(rows[first], slice(-left_in_first, None))
    for row in np.roll(rows, -first)[1:]:
        yield from positions_in(row, slice(None))
    yield from positions_in(rows[first], slice(-left_in_first))
