"""The table file: checksummed zstd blocks of distances in LMDB, in an order that needs no keys."""

from ..runtime.errors import WriteError
from .errors import (
    ClosedTableError,
    DamagedTableError,
    ForeignTableError,
    MissingTableError,
    NewerTableError,
    TableError,
)

__all__ = [
    "ClosedTableError",
    "DamagedTableError",
    "ForeignTableError",
    "MissingTableError",
    "NewerTableError",
    "TableError",
    "WriteError",
]
