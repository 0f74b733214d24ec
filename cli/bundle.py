"""quantik bundle"""

from pathlib import Path

import click

from ..bundler import write_bundle
from .table import open_table


def run_bundle(folder: Path, force: bool, table: Path | None) -> None:
    with open_table(table) as tablebase:
        paths = write_bundle(tablebase, folder, force=force)
    for path in paths:
        click.echo(f"Wrote {path} ({path.stat().st_size / 1e3:.1f} KB)")
