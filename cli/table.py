"""Finding the table, and the commands that work on all of it: build, verify, export and bundle."""

import os
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path
from typing import Any

import click

from ..builder import build_table, verify_table
from ..constants import Rules
from ..db.location import table_path
from ..lookup import Tablebase, export_training_data
from ..runtime.processes import running_apart
from .progress import progress_bars
from .streams import warn

Wanted = tuple[Path | None, Rules | None]
"""The table and the rules that the user has named."""


def _compile_ahead() -> None:
    """Fill the cache of kernels on whatever a build leaves idle: a process compiles on one core only."""
    if hasattr(os, "nice"):
        os.nice(19)
    from ..play import load_kernels

    load_kernels()


@contextmanager
def found_table(wanted: Wanted) -> Iterator[Path]:
    """The default table is built if it is missing. A named one is not: the name may be mistyped."""
    named, rules = wanted
    path = table_path(named, rules)
    with ExitStack() as first_run:
        if named is None and not os.path.exists(path):
            warn(f"Solving Quantik, once, into {path}")
            first_run.enter_context(running_apart(_compile_ahead))
            with progress_bars() as progress:
                build_table(path, rules=rules, progress=progress)
        yield path


@contextmanager
def open_table(wanted: Wanted) -> Iterator[Tablebase]:
    with found_table(wanted) as path:
        yield Tablebase.open(path, rules=wanted[1])


def run_build(table: Wanted, force: bool) -> None:
    with progress_bars() as progress:
        path = build_table(table[0], rules=table[1], force=force, progress=progress)
    positions = Tablebase.open(path).stats.positions
    click.echo(f"Solved {positions:,} positions into {path} ({path.stat().st_size / 1e6:.1f} MB)")


def run_verify(table: Wanted) -> None:
    with found_table(table) as path, progress_bars() as progress:
        positions = verify_table(path, rules=table[1], progress=progress)
    click.echo(f"{path} is sound: all {positions:,} values follow from the rules")


def run_export(file: Path, table: Wanted, **options: Any) -> None:
    with open_table(table) as tablebase, progress_bars() as progress:
        positions = export_training_data(tablebase, file, progress=progress, **options)
    click.echo(f"Wrote {positions:,} position{'s' * (positions > 1)} to {file}")


def run_bundle(folder: Path, force: bool, table: Wanted) -> None:
    from ..bundler import write_bundle

    with open_table(table) as tablebase:
        for path in write_bundle(tablebase, folder, force=force):
            click.echo(f"Wrote {path} ({path.stat().st_size / 1e3:.1f} KB)")
