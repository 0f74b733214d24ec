"""Many positions at once, in whatever form users hold them."""

from collections.abc import Iterable, Sequence
from contextlib import suppress
from itertools import repeat
from typing import Any

import numpy as np
from numpy.typing import NDArray

from ..constants import Rules
from ..runtime.compiling.decorators import batch_kernel
from ..runtime.parallel import for_all_rows
from .arrays import BoardArray, board_array_of, read_board_array
from .claims import contradiction, makes_claims, repeated_name
from .columns import column_at, column_names, is_frame, list_column, read_column
from .errors import GameError, NotationError
from .kernels.many import images_of
from .kernels.rules import NO_STATE, States
from .kernels.symmetry import ACTION_IMAGES, SYMMETRY_COUNT
from .position import PositionLike, state_of
from .qfen import AS_QFEN, EMPTY_QFEN, QFEN_LENGTH, state_in_text, write_state
from .rules import RULES_NUMBER

Positions = NDArray[Any] | Iterable[PositionLike]
"""A board array, any positions, or a data frame that is a board array or has a `qfen` column."""


_EMPTY_TEXT = bytearray(f"{EMPTY_QFEN} ", "ascii")


@batch_kernel
def _read_texts(text: bytes, to_move: NDArray[np.int8], rules: int, states: States) -> int:
    """Read a text for each state. The texts have NULs between them. Returns where the last one ends."""
    start = 0
    for row in range(len(states)):
        end = start
        while end < len(text) and text[end]:
            end += 1
        states[row] = state_in_text(text, start, end - start, to_move[row], rules)
        start = end + 1
    return start - 1


@batch_kernel
def _write_texts(states: States, text: bytearray) -> None:
    for row in range(len(states)):
        write_state(states[row], text, row * (QFEN_LENGTH + 1))


def _as_integers(entries: list[Any]) -> NDArray[Any] | list[Any]:
    """Lists of eight integers become an array. Anything else is read entry by entry."""
    if entries and all(isinstance(entry, list | tuple) for entry in entries):
        with suppress(ValueError):  # The rows differ in length.
            array = np.array(entries)
            if array.dtype.kind in "iu" and array.shape[1:] == (8,):
                return array
    return entries


def _whole_number(mask: object) -> object:
    """pandas stores a column of integers as floats if one of them is missing."""
    return int(mask) if isinstance(mask, float) and mask.is_integer() else mask


def _masks_in(entry: object) -> object:
    """A column gives a list of masks as an array, and a struct of masks as a dict."""
    if isinstance(entry, dict):
        return list(map(_whole_number, entry.values()))
    if isinstance(entry, np.ndarray) and entry.ndim == 1:
        return list(map(_whole_number, entry.tolist()))
    return entry


def _rows_of_column(column: Any) -> NDArray[Any] | list[Any]:
    entries = read_column(column)
    if isinstance(entries, np.ndarray) and (entries.dtype.kind != "O" or entries.ndim != 1):
        return entries
    first = next((entry for entry in entries if isinstance(entry, str | list | dict | np.ndarray)), None)
    # Only a column's struct has its fields in a known order.
    if isinstance(first, np.ndarray) or (isinstance(first, dict) and hasattr(column, "__array__")):
        return list(map(_masks_in, entries))
    return entries


def _rows_of_frame(frame: Any) -> NDArray[Any] | list[Any]:
    """The QFENs of a data frame, or else its rows of masks."""
    names = column_names(frame)
    if "qfen" in names:
        if name := repeated_name(names, "qfen"):
            raise NotationError(f"the data frame needs exactly one column named {name}, in any letter case")
        return list_column(column_at(frame, names.index("qfen")))
    if len(names) != 8:
        raise NotationError(
            f"a board array has the shape (n, 8), not (n, {len(names)}); "
            "from a data frame, pass the column of QFENs"
        )
    masks = [read_column(column_at(frame, place)) for place in range(8)]
    if all(isinstance(each, np.ndarray) and each.dtype.kind in "iu" for each in masks):
        rows = np.column_stack(masks)
        # NumPy makes floats of uint64 beside int64. In an int64, a mask that is too large stays out of range.
        return np.stack(masks, axis=1, dtype=np.int64) if rows.dtype.kind == "f" else rows
    return [list(map(_whole_number, row)) for row in zip(*map(list_column, masks), strict=True)]


def entries_of(positions: Positions) -> NDArray[Any] | list[Any]:
    """What should be a board array, or else a new list with an entry per position."""
    if hasattr(type(positions), "collect") and not hasattr(positions, "__array__"):
        raise NotationError("a lazy data frame has no rows yet; pass the result of its collect()")
    if isinstance(positions, str | bytes | dict) or not (
        isinstance(positions, Iterable) or hasattr(positions, "__array__")
    ):
        raise NotationError("a batch is a list of positions; for one, use probe")
    entries = _rows_of_frame(positions) if is_frame(positions) else _rows_of_column(positions)
    if isinstance(entries, list):
        return _as_integers(entries)
    is_column = entries.ndim == 1 and (entries.dtype.kind not in "iu" or not len(entries))
    if not is_column and entries.shape[1:] != (8,):
        raise NotationError(f"a board array has the shape (n, 8), not {entries.shape}")
    if is_column or entries.dtype.kind == "O":
        return _as_integers(entries.tolist())
    return entries


def _read_some_texts(texts: Sequence[Any], to_move: NDArray[np.int8], rules: int, states: States) -> None:
    with suppress(TypeError):
        text = "\0".join(texts).encode("ascii", "replace")
        if _read_texts(text, to_move, rules, states) == len(text):
            return
    # Some entry is not text, or holds a NUL of its own.
    clean_texts = [each if isinstance(each, str) and "\0" not in each else "" for each in texts]
    _read_some_texts(clean_texts, to_move, rules, states)


def read_standard_texts(
    texts: Sequence[Any], rules: Rules | None, to_move: NDArray[np.int8] | None = None
) -> States:
    """The states of QFENs, or of boards by colour, and NO_STATE for each entry that needs a closer look."""
    states, number = np.empty(len(texts), np.int64), RULES_NUMBER[rules]
    cases = np.full(len(texts), AS_QFEN, np.int8) if to_move is None else to_move
    for_all_rows(lambda part: _read_some_texts(texts[part], cases[part], number, states[part]), len(texts))
    return states


def contradictions_in(positions: Any, states: States, rules: Rules | None) -> dict[int, GameError]:
    """By row: where a data frame's `to_move` contradicts its QFEN, or its `rules` contradict the table's."""
    names = column_names(positions)
    if not makes_claims(names):
        return {}
    columns = [
        list_column(column_at(positions, names.index(name))) if name in names else repeat(None)
        for name in ("rules", "to_move", "board")
    ]
    errors = map(contradiction, repeat(rules), qfens_of(states), *columns)
    return {row: error for row, error in enumerate(errors) if error}


def _at_index(error: GameError, positions: Any, row: int) -> GameError:
    labels: Any = getattr(positions, "index", None)  # pandas' are an array, and a list's is a method
    index = labels.tolist()[row] if hasattr(labels, "tolist") else row
    return error.at(f"index {index!r}", index=index)


def read_positions(positions: Positions, rules: Rules | None = None) -> States:
    """Raises for the first entry that is unreadable or impossible, with its index."""
    return read_entries(entries_of(positions), positions, rules)


def read_entries(entries: NDArray[Any] | list[Any], positions: Positions, rules: Rules | None) -> States:
    """`read_positions`, for a caller who already has the `entries_of` the positions."""
    if isinstance(entries, np.ndarray):
        states = read_board_array(entries, RULES_NUMBER[rules])
    else:
        states = read_standard_texts(entries, rules)
    for row in np.flatnonzero(states == NO_STATE).tolist():
        try:
            states[row] = state_of(entries[row], rules)
        except GameError as error:
            raise _at_index(error, positions, row) from None
    for row, refusal in contradictions_in(positions, states, rules).items():
        raise _at_index(refusal, positions, row)
    return states


def qfens_of(states: States) -> list[str]:
    text = _EMPTY_TEXT * len(states)
    _write_texts(states, text)
    return text.decode().split()


def to_boards(qfens: Positions) -> BoardArray:
    """Return a board array of shape (n, 8) for a batch of positions.

    The first bad entry raises `NotationError` or `IllegalPositionError`, and the error has its `index`.
    """
    return board_array_of(read_positions(qfens))


def to_qfens(boards: Positions) -> list[str]:
    """Return the QFEN of each row of a board array.

    The first bad row raises `NotationError` or `IllegalPositionError`, and the error has its `index`.
    """
    return qfens_of(read_positions(boards))


def random_symmetries(boards: Positions, seed: int | None = None) -> tuple[BoardArray, NDArray[np.int8]]:
    """Turn each position by its own random one of the 3,072 symmetries, which keep its value.

    Returns the turned board array, and an array of shape (n, 64). In that array, `[row, action]` is the index
    that an action of the old position has in the turned position. The same `seed` gives the same symmetries.
    The first bad row raises `NotationError` or `IllegalPositionError`.
    """
    states = read_positions(boards)
    symmetries = np.random.default_rng(seed).integers(SYMMETRY_COUNT, size=len(states))
    return board_array_of(images_of(states, symmetries)), ACTION_IMAGES.take(symmetries, axis=0)
