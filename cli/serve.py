"""quantik serve"""

from functools import partial
from pathlib import Path

import click

from ..api.app import build_standalone_app, load_kernels
from ..api.server import claim_address, serve
from .table import open_table


def run_serve(host: str, port: int, workers: int | None, table: Path | None) -> None:
    with open_table(table) as tablebase:
        # Here, damage is one clear error, and kernels are compiled once instead of in every worker.
        tablebase.reader.file.check_digest()
        load_kernels(tablebase)
        serve(
            partial(build_standalone_app, tablebase),
            claim_address(host, port),
            workers,
            on_ready=lambda url: click.echo(f"Quantik is ready at {url}"),
        )
