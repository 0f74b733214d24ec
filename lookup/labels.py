"""Batches of users' QFENs in which a bad entry gets its own error and the rest are answered."""

from typing import Any

import msgspec
import numpy as np
from numpy.typing import NDArray

from ..game import MOVE_NAMES, Outcome, Positions, board_at, entries_of, read_standard_qfens, write_qfen
from ..game.kernels import ACTION_COUNT, EMPTY_BOARD, NO_BOARD
from ..runtime import QuantikError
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


_NAMES = np.array(MOVE_NAMES, object)
_OUTCOMES = np.array([value.outcome for value in VALUES], object)


def _in_groups(members: NDArray[Any], ends: NDArray[Any]) -> list[tuple[Any, ...]]:
    flat, stops = tuple(members.tolist()), ends.tolist()
    return list(map(flat.__getitem__, map(slice, [0, *stops], stops)))


def actions_by_row(chosen: NDArray[np.bool_]) -> list[tuple[int, ...]]:
    """The actions in each row of a mask over all 64."""
    found = np.flatnonzero(chosen)
    return _in_groups(found % ACTION_COUNT, found.searchsorted(ACTION_COUNT * np.arange(1, len(chosen) + 1)))


def label_qfens(table: Tablebase, qfens: Positions, *, best_moves: bool = False) -> list[Label | Refusal]:
    """One result per entry, in order. With `best_moves`, labels list all the equally best moves."""
    entries = list(entries_of(qfens))
    if any(kind is not str and issubclass(kind, str) for kind in set(map(type, entries))):
        entries = [str(entry) if isinstance(entry, str) else entry for entry in entries]  # such as np.str_
    boards = read_standard_qfens(entries)
    refusals = {}
    for row in np.flatnonzero(boards == NO_BOARD).tolist():
        try:
            boards[row] = board = board_at(entries[row])
            entries[row] = write_qfen(board)
        except QuantikError as error:
            boards[row] = EMPTY_BOARD
            refusals[row] = Refusal(str(entries[row]), str(error), error.code)

    distances = table.reader.distances(boards)
    columns = [entries, _OUTCOMES[distances].tolist(), distances.tolist()]
    if best_moves:
        # Records of games repeat their openings, which have the most moves.
        distinct, kinds = np.unique(boards, return_inverse=True)
        actions, counts = table.reader.best_actions_of(distinct)
        best = _in_groups(_NAMES[actions], counts.cumsum())
        columns.append(map(best.__getitem__, kinds.tolist()))
    results: list[Label | Refusal] = list(map(Label, *columns))
    for row, refusal in refusals.items():
        results[row] = refusal
    return results
