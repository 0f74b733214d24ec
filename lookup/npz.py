"""An export as a NumPy .npz file, for training."""

import zipfile
import zlib
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from ..db.reader import Reader
from ..game.kernels.many import legal_action_sets, piece_counts, sets_of
from ..game.kernels.rules import States
from ..game.notation.arrays import board_array_of
from ..runtime.parallel import slices
from ..runtime.progress import Progress
from .tablebase import Tablebase
from .values import keeps_outcome

_SIGNATURE = b"quantik-tablebase export"
_ROWS_AT_ONCE = 1 << 17


def rules_of_npz(path: Path) -> str | None:
    """None for any other file, and for an export that does not record its rules."""
    with suppress(zipfile.BadZipFile, KeyError, ValueError, zlib.error), zipfile.ZipFile(path) as archive:
        if archive.comment == _SIGNATURE:
            with archive.open("rules.npy") as member:
                return str(np.lib.format.read_array(member))
    return None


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


def write_npz(path: Path, table: Tablebase, states: States, progress: Progress) -> None:
    """What numpy.savez_compressed writes, but a part at a time and at a much quicker compression level."""
    columns = _columns(table.reader)
    with zipfile.ZipFile(path, "w", zipfile.ZIP_DEFLATED, True, 1) as archive:
        archive.comment = _SIGNATURE
        with archive.open("rules.npy", "w") as member:
            np.lib.format.write_array(member, np.array(table.rules))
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
