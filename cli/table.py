"""Finding the table, and the commands that work on all of it: build, verify, export and bundle."""

import os
from collections.abc import Iterator
from contextlib import contextmanager, nullcontext
from pathlib import Path

import click

from ..builder import build_table, verify_table
from ..db.location import table_path
from ..lookup import Tablebase, export_training_data
from ..runtime.processes import running_apart
from .choices import TableChoice
from .progress import progress_bars
from .streams import warn


def _compile_on_an_idle_core() -> None:
    """Fill the cache of kernels on whatever a build leaves idle: a process compiles on one core only."""
    if hasattr(os, "nice"):
        os.nice(19)
    from ..play import compile_ahead

    compile_ahead()


@contextmanager
def found_tables(*choices: TableChoice) -> Iterator[list[Path]]:
    """A default table is built if it is missing. A named table is not, because the name may be mistyped."""
    paths = [table_path(*choice) for choice in choices]
    missing = [
        choice for choice in choices if choice.path is None and not os.path.exists(table_path(*choice))
    ]
    with running_apart(_compile_on_an_idle_core) if missing else nullcontext():
        for choice in missing:
            rules = choice.rules or "standard"
            warn(f"Solving Quantik under the {rules} rules. This is done once, into {table_path(*choice)}")
            with progress_bars() as progress:
                build_table(rules=rules, progress=progress)
        yield paths


@contextmanager
def open_table(choice: TableChoice) -> Iterator[Tablebase]:
    with found_tables(choice) as (path,):
        yield Tablebase.open(path, rules=choice.rules)


def run_build(choice: TableChoice, force: bool) -> None:
    with progress_bars() as progress:
        path = build_table(choice.path, rules=choice.rules, force=force, progress=progress)
    stats, megabytes = Tablebase.open(path).stats, path.stat().st_size / 1e6
    solved = f"{stats.positions:,} positions under the {stats.rules} rules"
    click.echo(f"Solved {solved} into {path} ({megabytes:.1f} MB)")


def run_verify(choice: TableChoice) -> None:
    with found_tables(choice) as (path,), progress_bars() as progress:
        positions = verify_table(path, rules=choice.rules, progress=progress)
    click.echo(f"{path} is correct: all {positions:,} values follow from the rules")


def run_export(
    choice: TableChoice,
    file: Path,
    piece_counts: set[int],
    sample: int | None,
    per_ply: int | None,
    canonical: bool,
    seed: int,
    force: bool,
) -> None:
    with open_table(choice) as table, progress_bars() as progress:
        rows = export_training_data(
            table,
            file,
            plies=piece_counts,
            sample=sample,
            per_ply=per_ply,
            seed=seed,
            canonical=canonical,
            force=force,
            progress=progress,
        )
    positions = "1 position" if rows == 1 else f"{rows:,} positions"
    click.echo(f"Wrote {positions} under the {table.rules} rules to {file}")


def run_bundle(choice: TableChoice, folder: Path, force: bool) -> None:
    from ..bundler import write_bundle  # This brings all of `play`, which the other commands do not need.

    with open_table(choice) as table:
        for path in write_bundle(table, folder, force=force):
            click.echo(f"Wrote {path} ({path.stat().st_size / 1e3:.1f} KB)")
