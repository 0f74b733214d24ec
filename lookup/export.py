"""Exact training data, as a NumPy .npz file."""

import math
import os
import re
import zipfile
import zlib
from collections.abc import Callable, Iterable
from contextlib import suppress
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from ..db.reader import Reader
from ..game.arrays import board_array_of
from ..game.kernels.many import images_of, legal_action_sets, piece_counts, sets_of
from ..game.kernels.rules import MAX_PIECES, States
from ..game.kernels.symmetry import SYMMETRY_COUNT
from ..runtime.atomic import PathLike, prepare_target, replacing
from ..runtime.errors import QuantikError, quoted
from ..runtime.parallel import Progress, no_progress, slices
from .scan import UNFINISHED
from .tablebase import Tablebase
from .values import keeps_outcome

_SIGNATURE = b"quantik-tablebase export"
_WAY_TO_TEXT = """For CSV or JSON Lines, export to data.npz, list its positions, and label them:
  python -c "import numpy; from quantik_tablebase.game import to_qfens; \
print(*to_qfens(numpy.load('data.npz')['boards']), sep='\\n')" > positions.txt
  quantik label positions.txt --format csv > data.csv"""
_OTHER_FORMATS = re.compile(
    r"\.([ct]sv|txt|(nd)?jsonl?|xlsx?|parquet|feather|npy|pt|pkl|h5|gz)", re.IGNORECASE
)
_ROWS_AT_ONCE = 1 << 17


class ExportError(QuantikError, ValueError):
    """The positions asked for do not exist, or the file is named for another format."""

    code = "bad_export"


def _rules_of_export(path: Path) -> str | None:
    """None for any other file, and for an export that does not record its rules."""
    with suppress(zipfile.BadZipFile, KeyError, ValueError, zlib.error), zipfile.ZipFile(path) as archive:
        if archive.comment == _SIGNATURE:
            with archive.open("rules.npy") as member:
                return str(np.lib.format.read_array(member))
    return None


def _whole_number(name: str, value: Any, least: float = -math.inf) -> int:
    if not isinstance(value, int | np.integer) or value < least:
        bound = f" from {least} up" if least > -math.inf else ""
        raise ExportError(f"{name} is a whole number{bound}, not {quoted(value)}")
    return int(value)


def _read_piece_counts(counts: int | Iterable[int]) -> list[int]:
    listed = [
        _whole_number("a ply", count) for count in (counts if isinstance(counts, Iterable) else [counts])
    ]
    if not listed or not set(listed) <= set(range(MAX_PIECES)):
        raise ExportError(f"unfinished positions have from 0 to {MAX_PIECES - 1} pieces on the board")
    return listed


def _draw(states: States, sample: int | None, per_ply: int | None, rng: np.random.Generator) -> States:
    if not len(states):
        raise ExportError("under these rules, no unfinished position has those numbers of pieces")
    if sample is not None:
        if sample > len(states):
            raise ExportError(f"cannot sample {sample:,} positions: those plies have {len(states):,}")
        return states[np.sort(rng.choice(len(states), sample, replace=False))]
    if per_ply is not None:
        pieces = piece_counts(states)
        groups = (np.flatnonzero(pieces == count) for count in range(MAX_PIECES))
        drawn = [rng.choice(rows, min(per_ply, len(rows)), replace=False) for rows in groups]
        return np.take(states, np.sort(np.concatenate(drawn)))
    return states


def _columns(reader: Reader) -> dict[str, Callable[[States], NDArray[Any]]]:
    def optimal_mask(states: States) -> NDArray[np.uint64]:
        return sets_of(keeps_outcome(reader.move_distances_of(states))).view(np.uint64)

    return {
        "boards": board_array_of,
        "value_target": lambda states: np.where(reader.distances(states) % 2, np.float32(1), np.float32(-1)),
        "optimal_mask": optimal_mask,
        "legal_mask": lambda states: legal_action_sets(states).view(np.uint64),
        "plies": lambda states: piece_counts(states).astype(np.int16),
        "distance": lambda states: reader.distances(states).view(np.int8),
    }


def _write(path: Path, reader: Reader, states: States, progress: Progress) -> None:
    """What numpy.savez_compressed writes, but a part at a time and at a much quicker compression level."""
    columns = _columns(reader)
    with zipfile.ZipFile(path, "w", zipfile.ZIP_DEFLATED, True, 1) as archive:
        archive.comment = _SIGNATURE
        with archive.open("rules.npy", "w") as member:
            np.lib.format.write_array(member, np.array(reader.file.header.rules))
        for done, (name, column) in enumerate(columns.items(), 1):
            header = np.lib.format.header_data_from_array_1_0(column(states[:1]))
            header["shape"] = len(states), *header["shape"][1:]
            # Compressing the boards would only halve them, and would add nearly half to the time.
            entry = zipfile.ZipInfo("boards.npy") if name == "boards" else f"{name}.npy"
            with archive.open(entry, "w") as member:
                np.lib.format.write_array_header_1_0(member, header)
                for part in slices(len(states), _ROWS_AT_ONCE):
                    member.write(column(states[part]).tobytes())
            progress("Writing", done, len(columns))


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
    """Write unfinished positions and their values to a NumPy .npz file, and return the number of rows.

    `plies` chooses the positions by their number of pieces. `sample` draws that many positions in all, and
    `per_ply` draws up to that many for each number of pieces. Unless `canonical` is set, each position is
    turned by a random symmetry, and the rows are shuffled. `seed` fixes the random choices.

    An existing file is replaced only if it is an export under the same rules, or with `force`. Raises
    `ExportError` or `WriteError`.
    """
    if sample is not None and per_ply is not None:
        raise ExportError("draw a sample in all or a number per ply, not both")
    sample = None if sample is None else _whole_number("sample", sample, least=1)
    per_ply = None if per_ply is None else _whole_number("per_ply", per_ply, least=1)
    pieces = _read_piece_counts(plies)
    rng = np.random.default_rng(_whole_number("seed", seed) % (1 << 128))
    target = Path(os.path.expanduser(path))
    if _OTHER_FORMATS.fullmatch(target.suffix):
        raise ExportError(f"an export is a NumPy .npz file, not {target.suffix}. {_WAY_TO_TEXT}")
    expected = f"an export under the {table.rules} rules"
    prepare_target(target, expected, lambda path: _rules_of_export(path) == table.rules, force=force)
    progress("Choosing", 0, 1)
    states = _draw(table.reader.select(pieces, UNFINISHED), sample, per_ply, rng)
    if not canonical:
        rng.shuffle(states)  # In the table's order, the last rows would have the fewest pieces.
        for part in slices(len(states), _ROWS_AT_ONCE):
            states[part] = images_of(states[part], rng.integers(SYMMETRY_COUNT, size=len(states[part])))
    progress("Choosing", 1, 1)
    with replacing(target) as scratch:
        _write(scratch, table.reader, states, progress)
    return len(states)
