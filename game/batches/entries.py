"""The entrance for every batch: whatever a user holds becomes typed rows, or else a plain list."""

import io
from collections.abc import Iterable
from contextlib import suppress
from itertools import compress
from operator import length_hint
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from ..errors import NotationError
from ..position import PositionLike
from .claims import repeated_name
from .columns import column_of, is_column
from .frames import column_at, column_names, is_frame
from .typed import MASKS_PER_ROW, Numbers, Texts, in_rows_of_eight, none_missing, side_by_side

Positions = NDArray[Any] | Iterable[PositionLike]
"""A board array, any positions, or a data frame that is a board array or has a `qfen` column."""


class Entries(NamedTuple):
    """A batch has `typed` rows, or the list that was `given`, or both.

    If it has both, a row that is missing from the typed rows may be a position in some other form.
    """

    typed: Numbers | Texts | None
    given: list[Any] | None = None


def _items_of(rows: list[Any]) -> NDArray[Any] | None:
    """The numbers in rows of one kind. Rows that are arrays keep their type, which may have lost bits."""
    with suppress(TypeError, ValueError, OverflowError):  # The rows differ in their type or in their shape.
        if isinstance(rows[0], dict):
            items = np.array([list(row.values()) for row in rows], np.float64).ravel()
        elif isinstance(rows[0], np.ndarray):
            items = np.concatenate(rows, casting="no")
        else:
            items = np.array(rows).ravel()
        # Only pandas has a reason to hold masks as floats, and it gives arrays or dicts.
        kinds = "iuf" if isinstance(rows[0], dict | np.ndarray) else "iu"
        if items.dtype.kind in kinds and items.shape == (MASKS_PER_ROW * len(rows),):
            return items
    return None


def _entries_of_list(given: list[Any], is_from_column: bool) -> Entries:
    # Only a column's struct, which pandas gives as a dict, has its fields in a known order.
    row_types = (list, tuple, np.ndarray, dict) if is_from_column else (list, tuple, np.ndarray)
    kind = next((type(entry) for entry in given if isinstance(entry, str) or type(entry) in row_types), str)
    if kind not in row_types:
        return Entries(None, given)
    fits = [type(entry) is kind and length_hint(entry) == MASKS_PER_ROW for entry in given]
    items = _items_of(list(compress(given, fits))) if any(fits) else None
    return Entries(None if items is None else in_rows_of_eight(none_missing(items), np.array(fits)), given)


def _entries_of_column(given: Any) -> Entries:
    column = column_of(given)
    if typed := column.board_rows() or column.texts():
        return Entries(typed)
    numbers = column.numbers()
    if numbers and numbers.values.dtype.kind != "f" and len(numbers.values):
        raise NotationError(f"a board array has the shape (n, 8), not {numbers.values.shape}")
    return _entries_of_list(column.listed(), is_from_column=True)


def _is_number(entry: Any) -> bool:
    is_real = isinstance(entry, int | float | np.integer | np.floating)
    return is_real and abs(entry) < 2**63


def _masks_in(given: Any) -> Numbers:
    """One of a frame's eight columns. In a column of objects, whatever is no number is missing."""
    column = column_of(given)
    if numbers := column.numbers():
        return numbers
    floats = [each if _is_number(each) else np.nan for each in column.listed()]
    return none_missing(np.array(floats, np.float64))


def _entries_of_frame(frame: Any) -> Entries:
    """The QFENs of a data frame, or else its rows of masks."""
    names = column_names(frame)
    if "qfen" in names:
        if name := repeated_name(names, "qfen"):
            raise NotationError(f"the data frame needs exactly one column named {name}, in any letter case")
        return _entries_of_column(column_at(frame, names.index("qfen")))
    if len(names) != MASKS_PER_ROW:
        raise NotationError(
            f"a board array has the shape (n, 8), not (n, {len(names)}); "
            "from a data frame, pass the column of QFENs"
        )
    return Entries(side_by_side([_masks_in(column_at(frame, place)) for place in range(MASKS_PER_ROW)]))


def _lines_of(file: io.TextIOBase) -> Texts:
    """Making a string for each line would take as long as the lookups do."""
    content = file.read().encode(errors="replace")
    line_ends = np.flatnonzero(np.frombuffer(content, np.uint8) == ord("\n")) + 1
    offsets = np.concatenate([[0], line_ends])
    if offsets[-1] < len(content):
        offsets = np.append(offsets, len(content))
    return Texts(content, offsets, np.zeros(len(offsets) - 1, np.bool_))


def entries_of(positions: Positions) -> Entries:
    """Raises `NotationError` if the positions are not a batch at all."""
    if is_column(positions):
        return _entries_of_frame(positions) if is_frame(positions) else _entries_of_column(positions)
    if isinstance(positions, io.TextIOBase):
        return Entries(_lines_of(positions))
    if hasattr(type(positions), "collect"):
        raise NotationError("a lazy data frame has no rows yet; pass the result of its collect()")
    if isinstance(positions, str | bytes | dict) or not isinstance(positions, Iterable):
        raise NotationError("a batch is a list of positions; for one, use probe")
    return _entries_of_list(list(positions), is_from_column=False)
