"""The `quantik` and `quantik-oracle` commands."""

import gc
import os

import click

from .commands import oracle, quantik
from .streams import secure_streams


def _run(command: click.Command, name: str) -> None:
    # Importing Numba makes some 100,000 lasting objects. Collecting among them, while they
    # arrive and again at exit, would take a quarter of a short command's time.
    gc.set_threshold(200_000)
    # Or a child process would take a select.py in the current folder for Python's own.
    os.environ["PYTHONSAFEPATH"] = "1"
    secure_streams()
    try:
        command(prog_name=name)
    finally:
        gc.freeze()


def main() -> None:
    _run(quantik, "quantik")


def oracle_main() -> None:
    _run(oracle, "quantik-oracle")
