"""quantik serve. The supervisor runs this, so it imports nothing that brings Numba."""

from functools import partial
from typing import TYPE_CHECKING

import click

from ..server import AppFactory, claimed, serve
from .streams import secure_streams

if TYPE_CHECKING:
    from .table import Wanted


def _prepare(table: "Wanted") -> AppFactory:
    from ..api import prepare_app
    from .table import open_table

    secure_streams()  # this runs in a process of its own
    return prepare_app(open_table(table))


def run_serve(host: str, port: int, workers: int | None, access_log: bool, table: "Wanted") -> None:
    def announce(url: str) -> None:
        click.echo(f"Quantik is ready at {url}")

    with claimed(host, port) as address:
        serve(partial(_prepare, table), address, announce, workers, access_log)
