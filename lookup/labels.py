"""Batches of users' positions in which a bad entry gets its own error and the rest are answered."""

from collections.abc import Callable, Iterable
from itertools import repeat
from typing import Any, NamedTuple

import numpy as np
from msgspec import Struct
from numpy.typing import NDArray

from ..game import GameError, NotationError, Position
from ..game.batches.batch import Batch
from ..game.batches.columns import list_column
from ..game.batches.entries import Positions
from ..game.batches.texts import read_listed_texts
from ..game.kernels.distance import Outcome
from ..game.kernels.many import members_of, sets_of
from ..game.kernels.rules import ACTION_COUNT, EMPTY_STATE, NO_STATE, States
from ..game.move import MOVE_NAMES
from ..game.notation.colours import in_rows
from ..game.players import COLOURS, Colour, winner_of
from ..game.position import state_of
from ..game.rules import RULES_NUMBER
from .tablebase import Tablebase
from .values import VALUES, is_best_move


class Label(Struct, gc=False, omit_defaults=True):
    """A QFEN in standard form, and its value for the player to move."""

    qfen: str
    outcome: Outcome
    plies: int
    best_moves: tuple[str, ...] | None = None


class Refusal(Struct, gc=False, omit_defaults=True):
    """An entry that has no value. `qfen` is the entry as it was given, and `cells` are the cells at fault."""

    qfen: str
    error: str
    code: str
    cells: list[int] | None = None


class BoardLabel(Struct, gc=False, omit_defaults=True):
    """A board in standard form, and its value for the colour to move. `winner` has won or wins with perfect
    play.
    """

    board: str
    to_move: Colour
    outcome: Outcome
    plies: int
    winner: Colour
    best_moves: tuple[str, ...] | None = None


class BoardRefusal(Struct, gc=False, omit_defaults=True):
    """A board that has no value, as it was given. `cells` are the cells at fault."""

    board: str
    to_move: str
    error: str
    code: str
    cells: list[int] | None = None


_INDICES = np.arange(ACTION_COUNT)
_NAMES = np.array(MOVE_NAMES, object)
_OUTCOMES = np.array([value.outcome for value in VALUES], object)
_CASE_OF: dict[str, int] = {colour: case for case, colour in enumerate(COLOURS)}
_NO_COLOUR = 2


def actions_by_row(chosen: NDArray[Any], names: NDArray[Any] = _INDICES) -> list[tuple[Any, ...]]:
    """The actions in each row of a mask over all 64."""
    found = np.flatnonzero(chosen)
    flat = tuple(names[found % ACTION_COUNT].tolist())
    stops = found.searchsorted(ACTION_COUNT * np.arange(1, len(chosen) + 1)).tolist()
    return list(map(flat.__getitem__, map(slice, [0, *stops], stops)))


def _best_moves(table: Tablebase, states: States) -> Iterable[tuple[str, ...]]:
    # Records of games repeat their openings, which have the most moves, and many positions share theirs.
    distinct_states, state_numbers = np.unique(states, return_inverse=True)
    reader = table.reader
    is_best = is_best_move(reader.move_distances_of(distinct_states), reader.distances(distinct_states))
    action_sets, set_numbers = np.unique(sets_of(is_best), return_inverse=True)
    names = actions_by_row(members_of(action_sets), _NAMES)
    return [names[number] for number in set_numbers[state_numbers].tolist()]


class _Columns(NamedTuple):
    """A batch's answers."""

    outcomes: list[Outcome]
    plies: list[int]
    best_moves: Iterable[tuple[str, ...] | None]


def _look_up(table: Tablebase, states: States, best_moves: bool) -> _Columns:
    plies = table.reader.distances(states)
    best = _best_moves(table, states) if best_moves else repeat(None)
    return _Columns(_OUTCOMES[plies].tolist(), plies.tolist(), best)


def _read_closely(states: States, rows: list[int], read_row: Callable[[int], int]) -> dict[int, GameError]:
    """Give these rows their states, and return the errors by row. A bad row gets a placeholder."""
    errors = {}
    for row in rows:
        try:
            states[row] = read_row(row)
        except GameError as error:
            states[row], errors[row] = EMPTY_STATE, error.with_traceback(None)
    return errors


def _as_given(entry: object) -> str:
    if isinstance(entry, str):
        return str.__str__(entry)  # An enum would give its name.
    return str(entry.tolist() if isinstance(entry, np.ndarray) else entry)


def label_qfens(table: Tablebase, qfens: Positions, *, best_moves: bool = False) -> list[Label | Refusal]:
    """Return a `Label` for each good position, and a `Refusal` for each bad position, in order.

    `qfens` is anything that `Tablebase.probe_many` takes. With `best_moves`, each label lists all the best
    moves. Raises `NotationError` only if `qfens` is not a batch at all.
    """
    batch = Batch(qfens, table.rules)
    errors = _read_closely(batch.states, batch.doubtful_rows, batch.read_closely)
    found = _look_up(table, batch.states, best_moves)
    results: list[Label | Refusal] = list(map(Label, batch.qfens(), *found))
    for row, error in (batch.contradictions() | errors).items():
        results[row] = Refusal(_as_given(batch.entry(row)), str(error), error.code, error.cells)
    return results


def label_boards(
    table: Tablebase, boards: Iterable[str], to_move: Iterable[str], *, best_moves: bool = False
) -> list[BoardLabel | BoardRefusal]:
    """Return a `BoardLabel` for each good board, and a `BoardRefusal` for each bad board, in order.

    `boards` are boards by colour, and `to_move` has "upper" or "lower" for each. With `best_moves`, each
    label lists all the best moves. Raises `NotationError` if the two lists differ in length.
    """
    given, colours = list_column(boards), list_column(to_move)
    if isinstance(boards, str) or len(given) != len(colours):
        raise NotationError("a batch by colour is a list of boards, and a list with each one's to_move")
    stripped = [text.strip() if isinstance(text, str) else "" for text in given]
    texts = [in_rows(text) if len(text) == 16 else text for text in stripped]
    cases = np.array([_CASE_OF.get(str(colour), _NO_COLOUR) for colour in colours], np.int8)
    states = read_listed_texts(texts, RULES_NUMBER[table.rules], cases)
    states[cases == _NO_COLOUR] = NO_STATE

    def read_row(row: int) -> int:
        position = Position.from_board(given[row], colours[row], table.rules)
        texts[row] = position.board
        return state_of(position)

    errors = _read_closely(states, np.flatnonzero(states == NO_STATE).tolist(), read_row)
    found = _look_up(table, states, best_moves)
    winners = map(winner_of, map(str, colours), found.plies)
    results: list[BoardLabel | BoardRefusal] = list(
        map(BoardLabel, texts, colours, found.outcomes, found.plies, winners, found.best_moves)
    )
    for row, error in errors.items():
        results[row] = BoardRefusal(str(given[row]), str(colours[row]), str(error), error.code, error.cells)
    return results
