"""Building the table file."""

import os
from pathlib import Path

from ..db import looks_like_table, table_path, write_table
from ..runtime import PathLike, Progress, no_progress, prepare_target
from .solve import solve


def build_table(
    path: PathLike | None = None, *, force: bool = False, progress: Progress = no_progress
) -> Path:
    """Solve the game and write the table, in a few seconds. Returns its path.

    An earlier table is replaced only once the new one is complete. Any other file is replaced only with
    `force`. Raises `WriteError`.
    """
    target = table_path(path)
    prepare_target(
        target, looks_like_table, force=force, advice="; name another path with --table or $QUANTIK_TABLE"
    )
    progress("Enumerating", 0, 1)
    blocks, census = solve(progress)
    progress("Writing", 0, 1)
    write_table(target, blocks, census)
    progress("Writing", 1, 1)
    return target


def ensure_table(path: PathLike | None = None) -> Path:
    """The table's path, with the table built first if there is no file there."""
    target = table_path(path)
    return target if os.path.exists(target) else build_table(target)
