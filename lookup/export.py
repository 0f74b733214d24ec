"""Exact training data, as a NumPy .npz file."""

import os
import zipfile
from collections.abc import Collection
from pathlib import Path

import numpy as np

from ..db import PathLike
from ..db.atomic import prepare_target, replacing
from ..db.reader import Reader
from ..game import QuantikError
from ..game.batch import board_array_of, plies_of
from ..game.order import BLOCKS_PER_TASK
from ..game.parallel import on_all_cores, slices
from ..game.progress import Progress, no_progress
from ..game.rules import MAX_PLY, Boards
from .tablebase import Tablebase

_SIGNATURE = b"quantik-tablebase export"


class ExportError(QuantikError, ValueError):
    """The positions asked for do not exist."""

    code = "bad_export"


def _is_export(path: Path) -> bool:
    try:
        with zipfile.ZipFile(path) as archive:
            return archive.comment == _SIGNATURE
    except zipfile.BadZipFile:
        return False


def _unfinished_boards(reader: Reader, plies: Collection[int]) -> Boards:
    is_wanted = np.isin(np.arange(MAX_PLY + 1), list(plies))

    def select(part: slice) -> Boards:
        blocks = map(reader.read_block, reader.file.blocks[part])
        unfinished = np.concatenate([boards[distances > 0] for boards, distances in blocks])
        return unfinished[is_wanted[plies_of(unfinished)]]

    return np.concatenate(list(on_all_cores(select, slices(len(reader.file.blocks), BLOCKS_PER_TASK))))


def export_training_data(
    table: Tablebase,
    path: PathLike,
    *,
    plies: Collection[int] = range(MAX_PLY),
    sample: int | None = None,
    seed: int = 0,
    force: bool = False,
    progress: Progress = no_progress,
) -> int:
    """Write the unfinished canonical positions with `plies` pieces, or a seeded `sample` of them.

    Returns their number. A file that is not an earlier export is replaced only with `force`.
    Raises `ExportError` or `WriteError`.
    """
    if len(plies) == 0 or not set(plies) <= set(range(MAX_PLY)):
        raise ExportError(f"unfinished positions have from 0 to {MAX_PLY - 1} pieces on the board")
    target = Path(os.path.expanduser(path))
    prepare_target(target, _is_export, force=force)
    progress("Labelling", 0, 1)
    boards = _unfinished_boards(table.reader, plies)
    if sample is not None:
        if not 0 < sample <= len(boards):
            raise ExportError(f"cannot sample {sample:,} positions: those plies have {len(boards):,}")
        boards = boards[np.sort(np.random.default_rng(seed).choice(len(boards), sample, replace=False))]
    distances = table.reader.distances(boards)
    arrays = {
        "boards": board_array_of(boards),
        "value_target": np.where(distances % 2, np.float32(1), np.float32(-1)),
        "optimal_mask": table.reader.good_actions(boards, keep_distance=False).view(np.uint64),
        "plies": plies_of(boards).astype(np.int16),
        "distance": distances,
    }
    progress("Labelling", 1, 1)

    # What numpy.savez_compressed writes, at a much quicker compression level.
    with (
        replacing(target) as scratch,
        zipfile.ZipFile(scratch, "w", zipfile.ZIP_DEFLATED, True, 1) as archive,
    ):
        archive.comment = _SIGNATURE
        for done, (name, array) in enumerate(arrays.items(), 1):
            with archive.open(f"{name}.npy", "w") as member:
                np.save(member, array)
            progress("Writing", done, len(arrays))
    return len(boards)
