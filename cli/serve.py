"""quantik serve"""

from functools import partial
from pathlib import Path

import click

from ..api import create_app
from ..api.server import claim_address, serve
from ..db.file import TableFile
from .table import find_table


def run_serve(host: str, port: int, workers: int | None, table: Path | None) -> None:
    path = find_table(table)
    TableFile(path).check_digest()  # one clear error, instead of one from each worker
    address = claim_address(host, port)
    serve(partial(create_app, path), address, workers, lambda url: click.echo(f"Quantik is ready at {url}"))
