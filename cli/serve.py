"""quantik serve. Each worker opens the tables itself, and the supervisor never imports Numba."""

import gc
import multiprocessing
import os
import signal
import sys
import sysconfig
import threading
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from wsgiref.types import WSGIApplication

import click

from ..constants import OBJECTS_PER_COLLECTION, Rules
from ..db.location import TableChoice, choose_tables
from ..runtime.errors import QuantikError
from ..runtime.processes import heed_only_sigterm, stops_blocked, when_parent_ends
from .first_use import build_missing_tables, missing_tables
from .process.signals import stops_deferred, unwind_on_termination
from .process.streams import discard_output, reopen_standard_streams, warn


def _build(choices: list[TableChoice]) -> None:
    gc.set_threshold(OBJECTS_PER_COLLECTION)
    unwind_on_termination()
    heed_only_sigterm()
    when_parent_ends(lambda: os.kill(os.getpid(), signal.SIGTERM))
    reopen_standard_streams()
    try:
        build_missing_tables(choices)
    except QuantikError as error:
        sys.exit(f"Error: {error}")
    gc.freeze()  # This makes the exit quicker.


def _build_in_a_child(choices: list[TableChoice]) -> None:
    """A build leaves its process 250 MB larger, which the supervisor would keep for as long as it runs."""
    child = multiprocessing.get_context("spawn").Process(target=_build, args=[choices])
    try:
        with stops_blocked():
            child.start()
        while child.is_alive():
            child.join(0.1)  # On Windows, Ctrl-C cannot interrupt a wait.
    finally:
        if child.is_alive():
            child.terminate()
            child.join()
    if child.exitcode == 1:  # The child has said why.
        sys.exit(1)
    if child.exitcode:
        raise click.ClickException(f"the process that builds the tables ended with status {child.exitcode}")


@dataclass
class _AppFactory:
    choices: list[TableChoice]
    default_rules: Rules | None

    def __call__(self) -> WSGIApplication:
        from ..api.app import app_for
        from ..lookup.tables import Tables
        from ..server.worker import USING_TEMPORARY_FILES

        with USING_TEMPORARY_FILES:
            tables = Tables(self.choices, self.default_rules)
        tables.check_every_block()
        # A replacement must find the same games in these files.
        rules_at = {table.path: rules for rules, table in tables.by_rules.items()}
        self.choices = [choice._replace(rules=rules_at[choice.path]) for choice in self.choices]
        app = app_for(tables)
        # Until this is done, a request decodes the few blocks that it needs itself.
        threading.Thread(target=tables.load, daemon=True).start()
        return app


def _announce(url: str) -> None:
    try:
        click.echo(f"Quantik is ready at {url}")
    except OSError as error:  # A log that is full is no reason to stop serving.
        discard_output()
        warn(f"Quantik is ready at {url}, but standard output cannot be written: {error.strerror}")


def run_serve(
    paths: Sequence[Path], rules: Rules | None, host: str, port: int, workers: int | None, access_log: bool
) -> None:
    if sysconfig.get_config_var("Py_GIL_DISABLED"):
        raise click.ClickException(
            "serve needs a Python that is not free-threaded: on this one, granian runs its workers as "
            "threads, which cannot be stopped or replaced. "
            "Or run quantik_tablebase.api:create_app() under gunicorn."
        )
    with stops_deferred():  # A Ctrl-C during the import of a native module may become a traceback.
        from ..server.processes import serve
        from ..server.sockets import claimed

    choices = choose_tables(paths, rules, every_game=True)
    with claimed(host, port) as address:
        if missing_tables(choices):
            _build_in_a_child(choices)
        serve(_AppFactory(choices, rules), address, _announce, workers, access_log)
