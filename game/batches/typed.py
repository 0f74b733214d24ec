"""Columns as typed values with a separate mask of missing rows, so that a null changes no other row."""

from collections.abc import Sequence
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

MASKS_PER_ROW = 8

Mask = NDArray[np.bool_]


class Numbers(NamedTuple):
    """`values` has one number for each row, or eight. In a row that is `missing`, they mean nothing."""

    values: NDArray[Any]
    missing: Mask


class Texts(NamedTuple):
    """A row's text is the UTF-8 `content` from its offset up to the next row's offset."""

    content: bytes
    offsets: NDArray[np.int64]
    missing: Mask


def none_missing(values: NDArray[Any]) -> Numbers:
    return Numbers(values, np.zeros(len(values), np.bool_))


def as_integers(numbers: Numbers) -> Numbers:
    """pandas stores integers as floats if one of them is missing. A float that is no integer is missing."""
    values = numbers.values
    if values.dtype.kind != "f":
        return numbers
    largest_exact = 2 ** min(np.finfo(values.dtype).nmant, 62)
    is_integer = (np.floor(values) == values) & (np.abs(values) <= largest_exact)
    return Numbers(np.where(is_integer, values, 0).astype(np.int64), numbers.missing | ~is_integer)


def side_by_side(columns: Sequence[Numbers]) -> Numbers:
    """Eight columns of masks as the rows of a board array."""
    integers = list(map(as_integers, columns))
    masks = [column.values for column in integers]
    kind = min((mask.dtype for mask in masks), key=lambda kind: kind.itemsize)
    # A type that has lost bits is kept, so that the rows are refused for it.
    if kind.itemsize > 1 and any(mask.dtype != kind for mask in masks):
        kind = np.dtype(np.int64)
        masks = [mask.astype(np.uint16) if mask.itemsize == 2 else mask for mask in masks]
    rows = np.stack(masks, axis=1, dtype=kind, casting="unsafe")
    return Numbers(rows, np.logical_or.reduce([column.missing for column in integers]))


def in_rows_of_eight(items: Numbers, is_present: Mask) -> Numbers:
    """The rows of a board array, from the items of only those rows that are present."""
    items = as_integers(items)
    rows, missing = items.values.reshape(-1, MASKS_PER_ROW), ~is_present
    places = np.flatnonzero(is_present)
    missing[places[np.flatnonzero(items.missing) // MASKS_PER_ROW]] = True
    if len(rows) < len(is_present):
        whole_row = np.dtype((np.void, MASKS_PER_ROW * rows.itemsize))  # NumPy moves such items much faster.
        spread = np.zeros(len(is_present), whole_row)
        spread[places] = np.ascontiguousarray(rows).view(whole_row)[:, 0]
        rows = spread.view(rows.dtype).reshape(-1, MASKS_PER_ROW)
    return Numbers(rows, missing)
