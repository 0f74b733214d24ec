"""An export as Parquet or CSV, for SQL and data frames. It needs pyarrow, which is optional."""

from pathlib import Path
from typing import Any

import numpy as np
import pyarrow as pa
import pyarrow.compute
import pyarrow.csv
import pyarrow.parquet
from numpy.typing import NDArray

from ..game.batches.batch import qfens_of
from ..game.kernels.many import piece_counts
from ..game.kernels.rules import ACTION_COUNT, States
from ..game.move import MOVE_NAMES
from ..runtime.parallel import slices
from ..runtime.progress import Progress
from .tablebase import Tablebase
from .values import VALUES, is_best_move

_ROWS_AT_ONCE = 1 << 17
_SCHEMA = pa.schema(
    {
        "qfen": pa.string(),
        "pieces": pa.int8(),
        "outcome": pa.string(),
        "plies": pa.int8(),
        "best_moves": pa.string(),
        "rules": pa.string(),
    }
)


def _names_of(is_best: NDArray[np.bool_]) -> Any:
    """The names of each position's best moves, with spaces between them."""
    rows, actions = np.divmod(np.flatnonzero(is_best), ACTION_COUNT)
    offsets = rows.searchsorted(np.arange(len(is_best) + 1))
    names = pa.ListArray.from_arrays(offsets, pa.array(MOVE_NAMES).take(actions))
    return pyarrow.compute.binary_join(names, " ")


def _rows(table: Tablebase, states: States) -> Any:
    plies = table.reader.distances(states)
    columns = {
        "qfen": qfens_of(states),
        "pieces": piece_counts(states),
        "outcome": pa.array([value.outcome for value in VALUES]).take(plies),
        "plies": plies,
        "best_moves": _names_of(is_best_move(table.reader.move_distances_of(states), plies)),
        "rules": pa.repeat(table.rules, len(states)),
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
