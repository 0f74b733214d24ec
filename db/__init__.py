"""The table file: checksummed zstd blocks of distances in LMDB, in an order that needs no keys."""

from ..runtime import WriteError
from .container import looks_like_table
from .errors import (
    ClosedTableError,
    DamagedTableError,
    ForeignTableError,
    MissingTableError,
    NewerTableError,
    TableError,
    damaged,
)
from .file import TableFile
from .format import CensusRow, Distances, Header, census_rows, count_distances
from .index import Arrays, Index, locate, store_distance
from .location import table_path
from .order import BLOCKS_PER_TASK, block_boards, possible_blocks
from .queries import distance_after, distance_of, load_query_kernels
from .reader import Reader
from .writer import write_table

__all__ = [
    "BLOCKS_PER_TASK",
    "Arrays",
    "CensusRow",
    "ClosedTableError",
    "DamagedTableError",
    "Distances",
    "ForeignTableError",
    "Header",
    "Index",
    "MissingTableError",
    "NewerTableError",
    "Reader",
    "TableError",
    "TableFile",
    "WriteError",
    "block_boards",
    "census_rows",
    "count_distances",
    "damaged",
    "distance_after",
    "distance_of",
    "load_query_kernels",
    "locate",
    "looks_like_table",
    "possible_blocks",
    "store_distance",
    "table_path",
    "write_table",
]
