"""Users' columns and data frames, from NumPy, pandas, polars or pyarrow. Only NumPy is imported."""

from collections.abc import Iterable
from contextlib import suppress
from typing import Any

import numpy as np
from numpy.typing import NDArray

from ..errors import NotationError


def _type_name(column: Any) -> str:
    """Such as "large_list<item: uint16>" from pyarrow, or "List(UInt16)" from polars. Others have no name."""
    if hasattr(type(column), "to_pylist"):
        return str(column.type)
    return str(column.dtype) if hasattr(type(column), "to_arrow") else ""


def _may_hide_gaps(column: Any) -> bool:
    """NumPy's conversion drops a mask, and turns a null in a pyarrow dictionary column into a category."""
    if _type_name(column).startswith("dictionary<"):
        return bool(column.null_count)
    return np.ma.is_masked(column)


def _unwrapped(column: Any) -> Any:
    """The pyarrow column inside a pandas one, because pandas cannot convert some of their types."""
    if getattr(getattr(column, "dtype", None), "storage", None) == "pyarrow":
        return getattr(column, "array", column).__arrow_array__()
    return column


def read_column(column: Any) -> NDArray[Any] | list[Any]:
    """A column's entries, as an array or as a new list. A missing entry stays None or NaN."""
    if type(column) is np.ndarray:
        return column
    if not hasattr(column, "__array__"):
        return list(column)
    if is_frame(column):
        raise NotationError("one column is needed here, and not a whole data frame")
    column = _unwrapped(column)
    if not _may_hide_gaps(column):
        array = np.asarray(column)
        # One missing number makes NumPy turn all of a column's integers into floats.
        if isinstance(column, np.ndarray | np.generic) or array.dtype.kind != "f":
            return array
    for method in "to_pylist", "to_list", "tolist":
        if hasattr(column, method):
            return list(getattr(column, method)())
    return list(column)


def _in_one_chunk(column: Any) -> Any:
    return column.combine_chunks() if hasattr(column, "chunks") else column


def rows_of_lists(column: Any, width: int) -> NDArray[Any] | None:
    """A pyarrow or polars column of lists of integers as one array, without an object for each row.

    None for any other column, and unless each list is whole and has this width.
    """
    column = _unwrapped(column)
    name = _type_name(column)
    if name.startswith(("list<", "large_list<", "fixed_size_list<")):
        lists = _in_one_chunk(column)
        lengths, items = lists.value_lengths(), lists.flatten()
    elif name.startswith("List("):
        lengths, items = column.list.len(), column.explode()
    else:
        return None
    flat = read_column(items)
    has_integers = isinstance(flat, np.ndarray) and flat.dtype.kind in "iu" and flat.ndim == 1
    return np.reshape(flat, (-1, width)) if has_integers and (np.asarray(lengths) == width).all() else None


def texts_of_one_length(column: Any, length: int) -> NDArray[np.bytes_] | None:
    """A pyarrow or polars column of strings as one array of UTF-8, without an object for each row.

    None for any other column, and unless each string is present and has this many bytes.
    """
    column = _unwrapped(column)
    name = _type_name(column)
    if name in ("string", "large_string") and len(column) and not column.null_count:
        texts = _in_one_chunk(column)
        _, offset_buffer, content = texts.buffers()
        all_offsets = np.frombuffer(offset_buffer, np.int32 if name == "string" else np.int64)
        offsets = all_offsets[texts.offset : texts.offset + len(texts) + 1]
        if (np.diff(offsets) == length).all():
            return np.frombuffer(content, f"S{length}", len(texts), int(offsets[0]))
    elif name == "String" and (np.asarray(column.str.len_bytes()) == length).all():
        return np.frombuffer(column.str.join("").item().encode(), f"S{length}")
    return None


def distinct_entries(column: Any) -> list[Any]:
    """Each entry of a data frame's column at least once."""
    if _type_name(column) != "Object":  # polars cannot compare Python's objects.
        with suppress(TypeError, NotImplementedError):  # Entries such as lists cannot be hashed.
            column = column.unique()
    return list_column(column)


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
