"""Finding the table, and the commands that work on all of it: build, verify, export and bundle."""

import os
from pathlib import Path
from typing import Any

import click

from ..builder import build_table, verify_table
from ..db import table_path
from ..lookup import Tablebase, export_training_data
from .progress import progress_bars
from .streams import warn


def find_table(named: Path | None) -> Path:
    """The default table is built if it is missing. A named one is not: the name may be mistyped."""
    path = table_path(named)
    if named is None and not os.path.exists(path):
        warn(f"Solving Quantik, once, into {path}")
        with progress_bars() as progress:
            build_table(path, progress=progress)
    return path


def open_table(named: Path | None) -> Tablebase:
    return Tablebase.open(find_table(named))


def run_build(table: Path | None, force: bool) -> None:
    with progress_bars() as progress:
        path = build_table(table, force=force, progress=progress)
    positions = Tablebase.open(path).stats.positions
    click.echo(f"Solved {positions:,} positions into {path} ({path.stat().st_size / 1e6:.1f} MB)")


def run_verify(table: Path | None) -> None:
    path = find_table(table)
    with progress_bars() as progress:
        positions = verify_table(path, progress=progress)
    click.echo(f"{path} is sound: all {positions:,} values follow from the rules")


def run_export(file: Path, table: Path | None, **options: Any) -> None:
    with open_table(table) as tablebase, progress_bars() as progress:
        positions = export_training_data(tablebase, file, progress=progress, **options)
    click.echo(f"Wrote {positions:,} position{'s' * (positions > 1)} to {file}")


def run_bundle(folder: Path, force: bool, table: Path | None) -> None:
    from ..bundler import write_bundle  # which brings all of play

    with open_table(table) as tablebase:
        for path in write_bundle(tablebase, folder, force=force):
            click.echo(f"Wrote {path} ({path.stat().st_size / 1e3:.1f} KB)")
