"""The entrance for every batch: whatever a user holds becomes an array, or else a plain list."""

from collections.abc import Iterable
from contextlib import suppress
from typing import Any

import numpy as np
from numpy.typing import NDArray

from ..errors import NotationError
from ..notation.qfen import QFEN_LENGTH
from ..position import PositionLike
from .claims import repeated_name
from .columns import (
    column_at,
    column_names,
    is_frame,
    list_column,
    read_column,
    rows_of_lists,
    texts_of_one_length,
)

Positions = NDArray[Any] | Iterable[PositionLike]
"""A board array, any positions, or a data frame that is a board array or has a `qfen` column."""

Entries = NDArray[Any] | list[Any]
"""An array of shape (n, 8), an array of n byte strings, or a new list of QFENs and anything else."""

_MASKS_PER_ROW = 8


def _is_integer_array(entries: object) -> bool:
    return isinstance(entries, np.ndarray) and entries.dtype.kind in "iu"


def _stacked(rows: list[Any]) -> NDArray[Any] | None:
    """Rows of eight integers as one array. Rows that are arrays keep their type, which may have lost bits."""
    with suppress(TypeError, ValueError):  # The rows differ in their type or in their shape.
        kinds = set(map(type, rows))
        if kinds == {np.ndarray} and set(map(len, rows)) == {_MASKS_PER_ROW}:
            flat = np.concatenate(rows, casting="no")
            return flat.reshape(-1, _MASKS_PER_ROW) if _is_integer_array(flat) and flat.ndim == 1 else None
        if all(issubclass(kind, list | tuple) for kind in kinds):
            array = np.array(rows)
            return array if _is_integer_array(array) and array.shape[1:] == (_MASKS_PER_ROW,) else None
    return None


def _whole_number(mask: object) -> object:
    """pandas stores integers as floats if one of them is missing."""
    return int(mask) if isinstance(mask, float) and mask.is_integer() else mask


def _masks_in(entry: object) -> object:
    """A column gives a list of masks as an array, and a struct of masks as a dict."""
    if isinstance(entry, dict):
        return list(map(_whole_number, entry.values()))
    if isinstance(entry, np.ndarray) and entry.ndim == 1 and not _is_integer_array(entry):
        return list(map(_whole_number, entry.tolist()))
    return entry


def _entries_of_list(entries: list[Any], is_column: bool) -> Entries:
    first = next(
        (entry for entry in entries if isinstance(entry, str | list | tuple | dict | np.ndarray)), ""
    )
    if isinstance(first, str):
        return entries
    stacked = _stacked(entries)
    # Only a column's struct has its fields in a known order.
    if stacked is None and (isinstance(first, np.ndarray) or (isinstance(first, dict) and is_column)):
        entries = list(map(_masks_in, entries))
        stacked = _stacked(entries)
    return entries if stacked is None else stacked


def _entries_of_column(column: Any) -> Entries:
    if (rows := rows_of_lists(column, _MASKS_PER_ROW)) is not None:
        return rows
    if (texts := texts_of_one_length(column, QFEN_LENGTH)) is not None:
        return texts
    entries = read_column(column)
    if isinstance(entries, np.ndarray):
        is_one_column = entries.ndim == 1 and not (_is_integer_array(entries) and len(entries))
        if not is_one_column and entries.shape[1:] != (_MASKS_PER_ROW,):
            raise NotationError(f"a board array has the shape (n, 8), not {entries.shape}")
        if not is_one_column and entries.dtype.kind != "O":
            return entries
    listed = entries.tolist() if isinstance(entries, np.ndarray) else entries
    return _entries_of_list(listed, is_column=hasattr(column, "__array__"))


def _entries_of_frame(frame: Any) -> Entries:
    """The QFENs of a data frame, or else its rows of masks."""
    names = column_names(frame)
    if "qfen" in names:
        if name := repeated_name(names, "qfen"):
            raise NotationError(f"the data frame needs exactly one column named {name}, in any letter case")
        return _entries_of_column(column_at(frame, names.index("qfen")))
    if len(names) != _MASKS_PER_ROW:
        raise NotationError(
            f"a board array has the shape (n, 8), not (n, {len(names)}); "
            "from a data frame, pass the column of QFENs"
        )
    masks = [read_column(column_at(frame, place)) for place in range(_MASKS_PER_ROW)]
    if all(map(_is_integer_array, masks)):
        rows = np.column_stack(masks)
        # NumPy makes floats of uint64 beside int64. In an int64, a mask that is too large stays out of range.
        return np.stack(masks, axis=1, dtype=np.int64) if rows.dtype.kind == "f" else rows
    listed = [list(map(_whole_number, row)) for row in zip(*map(list_column, masks), strict=True)]
    return _entries_of_list(listed, is_column=False)


def entries_of(positions: Positions) -> Entries:
    """Raises `NotationError` if the positions are not a batch at all."""
    is_array_like = hasattr(positions, "__array__")
    if hasattr(type(positions), "collect") and not is_array_like:
        raise NotationError("a lazy data frame has no rows yet; pass the result of its collect()")
    if isinstance(positions, str | bytes | dict) or not (is_array_like or isinstance(positions, Iterable)):
        raise NotationError("a batch is a list of positions; for one, use probe")
    return _entries_of_frame(positions) if is_frame(positions) else _entries_of_column(positions)
