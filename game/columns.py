"""Users' columns and data frames, from NumPy, pandas, polars or pyarrow. Only NumPy is imported."""

from collections.abc import Iterable
from typing import Any

import numpy as np
from numpy.typing import NDArray


def _has_hidden_gaps(column: Any) -> bool:
    """NumPy's conversion drops a mask, and turns a null in a pyarrow dictionary column into a category."""
    is_pyarrow = hasattr(type(column), "to_pylist")
    return column.null_count > 0 if is_pyarrow else bool(np.ma.is_masked(column))


def read_column(column: Iterable[Any]) -> NDArray[Any] | list[Any]:
    """A column's entries, as an array or as a new list. A missing entry stays None or NaN."""
    if not hasattr(column, "__array__"):
        return list(column)
    if not _has_hidden_gaps(column):
        array = np.asarray(column)
        # One missing entry makes NumPy turn all the integers of a data frame's column into floats.
        if array.dtype.kind != "f" or isinstance(column, np.ndarray):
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


def columns_of(frame: Any) -> list[tuple[str, Any]]:
    """Each of a data frame's columns, with its name in lower case. Anything else has no columns."""
    if not (hasattr(type(frame), "columns") and hasattr(frame, "__array__")):
        return []
    if hasattr(type(frame), "column_names"):  # pyarrow
        named = zip(frame.column_names, frame.columns, strict=True)
    elif hasattr(type(frame), "get_columns"):  # polars
        named = zip(frame.columns, frame.get_columns(), strict=True)
    else:
        named = frame.items()
    return [(str(name).strip().lower(), column) for name, column in named]
