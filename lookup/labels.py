"""Batches of users' QFENs in which a bad entry gets its own error and the rest are answered."""

from collections.abc import Iterable

import msgspec
import numpy as np

from ..game import Outcome, PositionLike, QuantikError
from ..game.batch import list_of_positions, read_standard_qfens
from ..game.move import MOVE_NAMES, actions_in
from ..game.position import board_at
from ..game.qfen import write_qfen
from ..game.rules import EMPTY_BOARD, NO_BOARD
from .tablebase import Tablebase
from .values import VALUES


class Label(msgspec.Struct, gc=False, omit_defaults=True):
    """A position in standard form, and its value for the side to move."""

    qfen: str
    outcome: Outcome
    plies: int
    best_moves: tuple[str, ...] | None = None


class Refusal(msgspec.Struct, gc=False):
    """An entry as it was given, and why it has no value."""

    qfen: str
    error: str
    code: str


def _move_names(actions: int) -> tuple[str, ...]:
    return tuple([MOVE_NAMES[action] for action in actions_in(actions)])


def label_qfens(
    table: Tablebase, qfens: Iterable[PositionLike], *, best_moves: bool = False
) -> list[Label | Refusal]:
    """One result per entry, in order. With `best_moves`, labels list all the equally best moves."""
    entries = list_of_positions(qfens)
    boards = read_standard_qfens(entries)
    refusals = {}
    for row in np.flatnonzero(boards == NO_BOARD).tolist():
        try:
            boards[row] = board = board_at(entries[row])
            entries[row] = write_qfen(board)
        except QuantikError as error:
            boards[row] = EMPTY_BOARD
            refusals[row] = Refusal(str(entries[row]), str(error), error.code)

    distances = table.reader.distances(boards).tolist()
    columns = [entries, [VALUES[distance].outcome for distance in distances], distances]
    if best_moves:
        columns.append(map(_move_names, table.reader.good_actions(boards, keep_distance=True).tolist()))
    results: list[Label | Refusal] = list(map(Label, *columns))
    for row, refusal in refusals.items():
        results[row] = refusal
    return results
