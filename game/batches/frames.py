"""A user's data frame, from pandas, polars or pyarrow."""

from typing import Any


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


def read_if_stream(batch: Any) -> Any:
    """DuckDB's `.arrow()` gives a table as a stream, which can be read only once."""
    return batch.read_all() if hasattr(type(batch), "read_next_batch") else batch
