"""The `quantik` and `quantik-oracle` commands."""

import gc
import os
import signal
import sys

from ..constants import OBJECTS_PER_COLLECTION
from .process.signals import unwind_on_termination


def _run(command: str, program: str) -> None:
    gc.set_threshold(OBJECTS_PER_COLLECTION)
    # Or a child process would take a select.py in the current folder for Python's own.
    os.environ["PYTHONSAFEPATH"] = "1"
    try:
        unwind_on_termination()
        from . import commands  # This is slow, and Ctrl-C during it must not show a traceback.
        from .process.streams import reopen_standard_streams

        reopen_standard_streams()
        getattr(commands, command)(prog_name=program)
    except KeyboardInterrupt:  # It came before click could report it.
        sys.exit("Aborted!")
    finally:
        signal.signal(signal.SIGINT, signal.SIG_IGN)  # During the exit, Ctrl-C would show a traceback.
        gc.freeze()  # Or Python would walk all of Numba's objects as it exits.


def main() -> None:
    _run("quantik", "quantik")


def oracle_main() -> None:
    _run("oracle", "quantik-oracle")
