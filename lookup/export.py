"""Exporting positions with their exact values: which rows, and to which kind of file."""

import math
import os
from collections.abc import Callable, Iterable
from pathlib import Path
from typing import Any

import numpy as np

from ..game.kernels.many import images_of, piece_counts
from ..game.kernels.rules import MAX_PIECES, States
from ..game.kernels.symmetry import SYMMETRY_COUNT
from ..runtime.atomic import PathLike, prepare_target, replacing
from ..runtime.errors import QuantikError, quoted
from ..runtime.parallel import slices
from ..runtime.progress import Progress, no_progress
from .npz import rules_of_npz, write_npz
from .scan import UNFINISHED
from .tablebase import Tablebase

_ROWS_AT_ONCE = 1 << 17

_Writer = Callable[[Path, Tablebase, States, Progress], None]


class ExportError(QuantikError, ValueError):
    """The positions asked for do not exist, or the format that the file is named for cannot be written."""

    code = "bad_export"


def _whole_number(name: str, value: Any, least: float = -math.inf) -> int:
    if not isinstance(value, int | np.integer) or value < least:
        bound = f" from {least} up" if least > -math.inf else ""
        raise ExportError(f"{name} is a whole number{bound}, not {quoted(value)}")
    return int(value)


def _read_piece_counts(counts: int | Iterable[int]) -> list[int]:
    listed = [
        _whole_number("a number of pieces", count)
        for count in (counts if isinstance(counts, Iterable) else [counts])
    ]
    if not listed or not set(listed) <= set(range(MAX_PIECES)):
        raise ExportError(f"unfinished positions have from 0 to {MAX_PIECES - 1} pieces on the board")
    return listed


def _draw(states: States, sample: int | None, per_ply: int | None, rng: np.random.Generator) -> States:
    if not len(states):
        raise ExportError("under these rules, no unfinished position has those numbers of pieces")
    if sample is not None:
        if sample > len(states):
            raise ExportError(
                f"cannot sample {sample:,} positions: those numbers of pieces have {len(states):,}"
            )
        return states[np.sort(rng.choice(len(states), sample, replace=False))]
    if per_ply is not None:
        pieces = piece_counts(states)
        groups = (np.flatnonzero(pieces == count) for count in range(MAX_PIECES))
        drawn = [rng.choice(rows, min(per_ply, len(rows)), replace=False) for rows in groups]
        return np.take(states, np.sort(np.concatenate(drawn)))
    return states


def _choose_writer(target: Path, table: Tablebase, force: bool) -> _Writer:
    """The writer that the file's name asks for. This fails early if the file must not be written."""
    suffix = target.suffix.lower()
    if suffix not in (".npz", ".parquet", ".csv"):
        raise ExportError(f"an export is a .npz, .parquet or .csv file, not {quoted(target.name)}")
    if suffix == ".npz":
        expected = f"an export under the {table.rules} rules"
        prepare_target(target, expected, lambda path: rules_of_npz(path) == table.rules, force=force)
        return write_npz
    try:
        from .tabular import write_csv, write_parquet
    except ImportError as error:
        raise ExportError(
            f"a {suffix} export needs pyarrow, so run `pip install pyarrow` ({error})"
        ) from None
    prepare_target(target, "empty", lambda path: False, force=force)
    return write_csv if suffix == ".csv" else write_parquet


def export_training_data(
    table: Tablebase,
    path: PathLike,
    *,
    plies: int | Iterable[int] = range(MAX_PIECES),
    sample: int | None = None,
    per_ply: int | None = None,
    seed: int = 0,
    canonical: bool = False,
    force: bool = False,
    progress: Progress = no_progress,
) -> int:
    """Write unfinished positions and their values to a file, and return the number of rows.

    The file's name must end in .npz, .parquet or .csv. The last two formats need pyarrow.

    `plies` chooses the positions by their number of pieces. `sample` draws that many positions in all, and
    `per_ply` draws up to that many for each number of pieces. Unless `canonical` is set, each position is
    turned by a random symmetry, and the rows are shuffled. `seed` fixes the random choices.

    An existing file is replaced only if it is an .npz export under the same rules, or with `force`. Raises
    `ExportError` or `WriteError`.
    """
    if sample is not None and per_ply is not None:
        raise ExportError("draw a sample in all or a number per ply, not both")
    sample = None if sample is None else _whole_number("sample", sample, least=1)
    per_ply = None if per_ply is None else _whole_number("per_ply", per_ply, least=1)
    pieces = _read_piece_counts(plies)
    rng = np.random.default_rng(_whole_number("seed", seed) % (1 << 128))
    target = Path(os.path.expanduser(path))
    write = _choose_writer(target, table, force)
    progress("Choosing", 0, 1)
    states = _draw(table.reader.select(pieces, UNFINISHED), sample, per_ply, rng)
    if not canonical:
        rng.shuffle(states)  # In the table's order, the last rows would have the fewest pieces.
        for part in slices(len(states), _ROWS_AT_ONCE):
            states[part] = images_of(states[part], rng.integers(SYMMETRY_COUNT, size=len(states[part])))
    progress("Choosing", 1, 1)
    with replacing(target) as scratch:
        write(scratch, table, states, progress)
    return len(states)
