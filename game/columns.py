"""Users' columns and data frames, from NumPy, pandas, polars or pyarrow. Only NumPy is imported."""

from collections.abc import Iterable
from typing import Any

import numpy as np
from numpy.typing import NDArray


def _may_hide_gaps(column: Any) -> bool:
    """NumPy's conversion drops a mask, and turns a null in a pyarrow dictionary column into a category."""
    is_pyarrow = hasattr(type(column), "to_pylist")
    return column.null_count > 0 if is_pyarrow else isinstance(column, np.ma.MaskedArray)


def read_column(column: Iterable[Any]) -> NDArray[Any] | list[Any]:
    """A column's entries, as an array or as a new list. A missing entry stays None or NaN."""
    if not hasattr(column, "__array__"):
        return list(column)
    if hasattr(getattr(column, "dtype", None), "pyarrow_dtype"):  # pandas cannot convert some such types.
        column = getattr(column, "array", column).__arrow_array__()  # type: ignore[union-attr]
    if not _may_hide_gaps(column):
        array = np.asarray(column)
        # One missing number makes NumPy turn all of a column's integers into floats.
        if isinstance(column, np.ndarray) or array.dtype.kind != "f":
            return array
    for method in "to_pylist", "to_list", "tolist":
        if hasattr(column, method):
            return list(getattr(column, method)())
    return list(column)


def list_column(column: Iterable[Any]) -> list[Any]:
    """A column as a new list, in which text such as NumPy's or an enum's is a plain `str`."""
    entries = read_column(column)
    listed: list[Any] = entries.tolist() if isinstance(entries, np.ndarray) else entries
    if any(kind is not str and issubclass(kind, str) for kind in set(map(type, listed))):
        return [str.__str__(entry) if isinstance(entry, str) else entry for entry in listed]
    return listed


def is_frame(batch: Any) -> bool:
    return hasattr(type(batch), "columns") and hasattr(batch, "__array__")


def column_names(frame: Any) -> list[str]:
    """The names of a data frame's columns, in lower case. Anything else has no columns."""
    if not is_frame(frame):
        return []
    is_pyarrow = hasattr(type(frame), "column_names")
    names = frame.column_names if is_pyarrow else frame.columns
    return [str(name).strip().lower() for name in names]


def column_at(frame: Any, place: int) -> Any:
    """Take only the columns that you need, because pandas makes a new object for each."""
    if hasattr(type(frame), "column_names"):  # pyarrow
        return frame.column(place)
    if hasattr(type(frame), "to_series"):  # polars
        return frame.to_series(place)
    return frame.iloc[:, place]
