"""An export as Parquet or CSV, for SQL and data frames. It needs pyarrow, which is optional."""

from pathlib import Path
from typing import Any

import numpy as np
import pyarrow as pa
import pyarrow.compute
import pyarrow.csv
import pyarrow.parquet
from numpy.typing import NDArray

from ..game.batches.texts import qfens_of
from ..game.kernels.many import piece_counts, sets_of
from ..game.kernels.rules import ACTION_COUNT, States
from ..game.move import MOVE_NAMES
from ..runtime.parallel import slices
from ..runtime.progress import Progress
from .tablebase import Tablebase
from .values import VALUES, is_best_move

_ROWS_AT_ONCE = 1 << 17
# pandas and polars let narrower integers wrap in a user's arithmetic, with no error.
_SCHEMA = pa.schema(
    {
        "qfen": pa.string(),
        "pieces": pa.int32(),
        "outcome": pa.string(),
        "plies": pa.int32(),
        "best_moves": pa.string(),
        "rules": pa.string(),
        "legal_moves": pa.int32(),
        "winning_moves": pa.int32(),
    }
)


def _names_of(is_best: NDArray[np.bool_]) -> Any:
    """The names of each position's best moves, with spaces between them."""
    rows, actions = np.divmod(np.flatnonzero(is_best), ACTION_COUNT)
    offsets = rows.searchsorted(np.arange(len(is_best) + 1))
    names = pa.ListArray.from_arrays(offsets, pa.array(MOVE_NAMES).take(actions))
    return pyarrow.compute.binary_join(names, " ")


def _counts_of(is_chosen: NDArray[np.bool_]) -> NDArray[np.uint8]:
    counts: NDArray[np.uint8] = np.bitwise_count(sets_of(is_chosen).view(np.uint64))
    return counts


def _rows(table: Tablebase, states: States) -> Any:
    plies, move_plies = table.reader.distances(states), table.reader.move_distances_of(states)
    columns = {
        "qfen": qfens_of(states),
        "pieces": piece_counts(states),
        "outcome": pa.array([value.outcome for value in VALUES]).take(plies),
        "plies": plies,
        "best_moves": _names_of(is_best_move(move_plies, plies)),
        "rules": pa.repeat(table.rules, len(states)),
        "legal_moves": _counts_of(move_plies > 0),
        "winning_moves": _counts_of((move_plies & 1).view(np.bool_)),
    }
    return pa.table(columns, _SCHEMA)


def _write_parts(writer: Any, table: Tablebase, states: States, progress: Progress) -> None:
    parts = slices(len(states), _ROWS_AT_ONCE)
    with writer:
        for done, part in enumerate(parts, 1):
            writer.write_table(_rows(table, states[part]))
            progress("Writing", done, len(parts))


def write_parquet(path: Path, table: Tablebase, states: States, progress: Progress) -> None:
    with path.open("wb") as file:
        _write_parts(
            pyarrow.parquet.ParquetWriter(file, _SCHEMA, compression="zstd"), table, states, progress
        )


def write_csv(path: Path, table: Tablebase, states: States, progress: Progress) -> None:
    options = pyarrow.csv.WriteOptions(quoting_style="none")  # No cell holds a comma.
    with path.open("wb") as file:
        _write_parts(pyarrow.csv.CSVWriter(file, _SCHEMA, write_options=options), table, states, progress)
