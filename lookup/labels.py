"""Batches of users' positions in which a bad entry gets its own error and the rest are answered."""

from collections.abc import Callable, Iterable
from typing import Any

import numpy as np
from msgspec import Struct
from numpy.typing import NDArray

from ..game import GameError, NotationError, Position
from ..game.batch import Positions, entries_of, read_standard_texts, turn_faults
from ..game.colours import COLOURS, Colour, in_rows
from ..game.kernels.distance import Outcome
from ..game.kernels.many import members_of
from ..game.kernels.rules import ACTION_COUNT, EMPTY_STATE, NO_STATE, States
from ..game.move import MOVE_NAMES
from ..game.position import position_at, state_of
from .tablebase import Tablebase
from .values import VALUES


class Label(Struct, gc=False, omit_defaults=True):
    """A position in standard form, and its value for the side to move."""

    qfen: str
    outcome: Outcome
    plies: int
    best_moves: tuple[str, ...] | None = None


class Refusal(Struct, gc=False, omit_defaults=True):
    """An entry as it was given, why it has no value, and any cells at fault."""

    qfen: str
    error: str
    code: str
    cells: list[int] | None = None


class BoardLabel(Struct, gc=False, omit_defaults=True):
    """A board in standard form, its value for the colour to move, and who has won or wins with best play."""

    board: str
    to_move: Colour
    outcome: Outcome
    plies: int
    winner: Colour
    best_moves: tuple[str, ...] | None = None


class BoardRefusal(Struct, gc=False, omit_defaults=True):
    """A board as it was given, why it has no value, and any cells at fault."""

    board: str
    to_move: str
    error: str
    code: str
    cells: list[int] | None = None


_INDICES = np.arange(ACTION_COUNT)
_NAMES = np.array(MOVE_NAMES, object)
_OUTCOMES = np.array([value.outcome for value in VALUES], object)
_COLOURS = np.array(COLOURS, object)
_CASE_OF: dict[str, int] = {colour: case for case, colour in enumerate(COLOURS)}
_NO_COLOUR = 2


def actions_by_row(chosen: NDArray[Any], names: NDArray[Any] = _INDICES) -> list[tuple[Any, ...]]:
    """The actions in each row of a mask over all 64."""
    found = np.flatnonzero(chosen)
    flat = tuple(names[found % ACTION_COUNT].tolist())
    stops = found.searchsorted(ACTION_COUNT * np.arange(1, len(chosen) + 1)).tolist()
    return list(map(flat.__getitem__, map(slice, [0, *stops], stops)))


def _plain(entries: Iterable[Any]) -> list[Any]:
    """A list in which strings such as NumPy's are plain ones."""
    if hasattr(entries, "to_pylist"):  # A pyarrow column yields its own scalars, not strings.
        entries = entries.to_pylist()
    listed = entries if isinstance(entries, list) else list(entries)
    if any(kind is not str and issubclass(kind, str) for kind in set(map(type, listed))):
        return [str(entry) if isinstance(entry, str) else entry for entry in listed]
    return listed


def _look_closer(texts: list[Any], boards: States, read: Callable[[int], Position]) -> dict[int, GameError]:
    """Read each row that has no board yet, and put it in standard form. Returns the errors, by row."""
    errors = {}
    for row in np.flatnonzero(boards == NO_STATE).tolist():
        try:
            position = read(row)
            texts[row], boards[row] = position.board, state_of(position)
        except GameError as error:
            boards[row], errors[row] = EMPTY_STATE, error.with_traceback(None)
    return errors


def _best_moves(table: Tablebase, boards: States) -> Iterable[tuple[str, ...]]:
    # Records of games repeat their openings, which have the most moves, and many positions share theirs.
    distinct, kinds = np.unique(boards, return_inverse=True)
    sets, set_numbers = np.unique(table.reader.best_actions_of(distinct), return_inverse=True)
    return map(actions_by_row(members_of(sets), _NAMES).__getitem__, set_numbers[kinds].tolist())


def label_qfens(table: Tablebase, qfens: Positions, *, best_moves: bool = False) -> list[Label | Refusal]:
    """One result per entry, in order. With `best_moves`, labels list all the equally best moves."""
    texts = _plain(entries_of(qfens))
    boards = read_standard_texts(texts, table.rules)
    errors = _look_closer(texts, boards, lambda row: position_at(state_of(texts[row], table.rules)))
    errors = turn_faults(qfens, boards) | errors
    plies = table.reader.distances(boards)
    best = [_best_moves(table, boards)] if best_moves else []
    results: list[Label | Refusal] = list(map(Label, texts, _OUTCOMES[plies].tolist(), plies.tolist(), *best))
    for row, error in errors.items():
        results[row] = Refusal(str(texts[row]), str(error), error.code, error.cells)
    return results


def label_boards(
    table: Tablebase, boards: Iterable[str], to_move: Iterable[str], *, best_moves: bool = False
) -> list[BoardLabel | BoardRefusal]:
    """As `label_qfens`, for boards by colour and the colour to move on each."""
    given, colours = _plain(boards), _plain(to_move)
    if isinstance(boards, str) or len(given) != len(colours):
        raise NotationError("a batch by colour is a list of boards, and a list with each one's to_move")
    texts = [in_rows(text) if isinstance(text, str) and len(text) == 16 else text for text in given]
    cases = np.array([_CASE_OF.get(str(colour), _NO_COLOUR) for colour in colours], np.int8)
    read = read_standard_texts(texts, table.rules, cases)
    read[cases == _NO_COLOUR] = NO_STATE
    errors = _look_closer(texts, read, lambda row: Position.from_board(given[row], colours[row], table.rules))
    plies = table.reader.distances(read)
    winners = _COLOURS[(cases + plies + 1) % 2].tolist()
    best = [_best_moves(table, read)] if best_moves else []
    results: list[BoardLabel | BoardRefusal] = list(
        map(BoardLabel, texts, colours, _OUTCOMES[plies].tolist(), plies.tolist(), winners, *best)
    )
    for row, error in errors.items():
        results[row] = BoardRefusal(str(given[row]), str(colours[row]), str(error), error.code, error.cells)
    return results
