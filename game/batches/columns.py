"""A user's column, from NumPy, pandas, polars or pyarrow, or as any iterable."""

from collections.abc import Iterable
from typing import Any, Protocol

import numpy as np

from ..errors import NotationError
from .frames import is_frame
from .polars_column import PolarsColumn
from .typed import MASKS_PER_ROW, Numbers, Texts, none_missing


class Column(Protocol):
    """Each library is asked for its own nulls, because NumPy's conversion hides them or changes the type.

    The first three methods return None if the column holds something else.
    """

    def numbers(self) -> Numbers | None:
        """One number for each row."""

    def board_rows(self) -> Numbers | None:
        """Eight numbers for each row. A row that has a null or another length is missing."""

    def texts(self) -> Texts | None:
        """Text that the library holds without an object for each row."""

    def listed(self) -> list[Any]:
        """The entries as a new list. A missing one is None, NaN or pandas' NA."""


class _NumpyColumn:
    """Anything that NumPy can read, such as a pandas column or a tensor."""

    def __init__(self, column: Any) -> None:
        kind = getattr(getattr(column, "dtype", None), "numpy_dtype", None)
        if kind is None:
            self._array = np.asanyarray(column)
        else:  # This is one of pandas' nullable types, such as UInt16.
            self._array = np.ma.array(column.to_numpy(kind, na_value=0), mask=np.asarray(column.isna()))

    def numbers(self) -> Numbers | None:
        if self._array.ndim != 1 or self._array.dtype.kind not in "iuf":
            return None
        return Numbers(np.asarray(self._array), np.ma.getmaskarray(self._array))

    def board_rows(self) -> Numbers | None:
        array = self._array
        if array.ndim == 1:
            return None
        if array.shape[1:] != (MASKS_PER_ROW,):
            raise NotationError(f"a board array has the shape (n, 8), not {array.shape}")
        if array.dtype.kind == "O":
            return None
        if np.ma.is_masked(array):
            return Numbers(np.asarray(array), np.logical_or.reduce(np.ma.getmaskarray(array), axis=1))
        return none_missing(np.asarray(array))

    def texts(self) -> None:
        return None

    def listed(self) -> list[Any]:
        entries: list[Any] = self._array.tolist()
        return entries


def is_column(given: object) -> bool:
    """Whether it has a type of its own, unlike a list or a file."""
    return hasattr(given, "__array__")


def column_of(given: Any) -> Column:
    if type(given) is np.ndarray:
        return _NumpyColumn(given)
    if is_frame(given):
        raise NotationError("one column is needed here, and not a whole data frame")
    if getattr(getattr(given, "dtype", None), "storage", None) == "pyarrow":  # pandas keeps it inside.
        given = getattr(given, "array", given).__arrow_array__()
    if hasattr(type(given), "to_pylist"):
        from .arrow_column import ArrowColumn

        return ArrowColumn(given)
    return PolarsColumn(given) if hasattr(type(given), "to_arrow") else _NumpyColumn(given)


def list_column(column: Iterable[Any]) -> list[Any]:
    """A column as a new list, in which text such as NumPy's or an enum's is a plain `str`."""
    listed = column_of(column).listed() if is_column(column) else list(column)
    if any(kind is not str and issubclass(kind, str) for kind in set(map(type, listed))):
        return [str.__str__(entry) if isinstance(entry, str) else entry for entry in listed]
    return listed
