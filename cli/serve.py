"""quantik serve. Each of its processes imports only what it needs, and the supervisor never Numba."""

import pickle
import sysconfig
import threading
from collections.abc import Sequence
from contextlib import ExitStack
from functools import partial
from pathlib import Path
from wsgiref.types import WSGIApplication

import click

from ..constants import RULES, Rules
from ..runtime.processes import running_apart
from .streams import reopen_standard_streams


def _prepare(paths: Sequence[Path], rules: Rules | None) -> bytes:
    """Check the tables and compile the kernels, once for all workers.

    Returns the tables' snapshots and the default rules, pickled so that the supervisor need not import them.
    """
    from ..db.location import table_path
    from ..lookup.tables import open_tables
    from ..play.warming import load_kernels
    from .first_use import default_tables

    reopen_standard_streams()
    with default_tables([] if paths else RULES):
        tables = open_tables(paths or [table_path(None, each) for each in RULES], rules)
        snapshots = [table.snapshot() for table in tables.by_rules.values()]
        load_kernels(backwards=True)  # On a first run, another process is going forwards.
    return pickle.dumps((snapshots, tables.default_rules))


def _worker_app(prepared: bytes) -> WSGIApplication:
    from ..api.app import app_for
    from ..lookup.tables import Tables

    snapshots, default_rules = pickle.loads(prepared)
    tables = Tables([open_snapshot() for open_snapshot in snapshots], default_rules)
    app = app_for(tables)
    # Until this is done, a request decodes the few blocks that it needs itself.
    threading.Thread(target=tables.load, daemon=True).start()
    return app


def run_serve(
    paths: Sequence[Path], rules: Rules | None, host: str, port: int, workers: int | None, access_log: bool
) -> None:
    def announce(url: str) -> None:
        click.echo(f"Quantik is ready at {url}")

    if sysconfig.get_config_var("Py_GIL_DISABLED"):
        raise click.ClickException(
            "serve needs a Python that is not free-threaded: on this one, granian runs its workers as "
            "threads, which cannot be stopped or replaced. "
            "Or run quantik_tablebase.api:create_app() under gunicorn."
        )
    with ExitStack() as serving:
        with running_apart(partial(_prepare, paths, rules)) as prepared:
            from ..server.processes import serve
            from ..server.sockets import claimed

            address = serving.enter_context(claimed(host, port))
            make_app = partial(_worker_app, prepared())
        serve(make_app, address, announce, workers, access_log)
