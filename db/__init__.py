"""The table file: checksummed zstd blocks of distances in LMDB."""

from .errors import (
    ClosedTableError,
    DamagedTableError,
    ForeignTableError,
    MissingTableError,
    NewerTableError,
    TableError,
    WriteError,
)
from .location import PathLike, table_path

__all__ = [
    "ClosedTableError",
    "DamagedTableError",
    "ForeignTableError",
    "MissingTableError",
    "NewerTableError",
    "PathLike",
    "TableError",
    "WriteError",
    "table_path",
]
