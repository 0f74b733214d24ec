"""The `quantik` and `quantik-oracle` commands."""

import gc
import os

import click

from ..runtime.signals import unwind_on_termination
from .commands import oracle, quantik
from .streams import reopen_standard_streams


def _run(command: click.Command, name: str) -> None:
    # Importing Numba makes some 100,000 lasting objects. Collecting among them, while they
    # arrive and again at exit, would take a quarter of a short command's time.
    gc.set_threshold(200_000)
    # Or a child process would take a select.py in the current folder for Python's own.
    os.environ["PYTHONSAFEPATH"] = "1"
    unwind_on_termination()
    reopen_standard_streams()
    try:
        command(prog_name=name)
    finally:
        gc.freeze()


def main() -> None:
    _run(quantik, "quantik")


def oracle_main() -> None:
    _run(oracle, "quantik-oracle")
