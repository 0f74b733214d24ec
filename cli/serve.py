"""quantik serve. Each of its processes imports only what it needs, and the supervisor never Numba."""

import pickle
import sysconfig
import threading
from contextlib import ExitStack
from functools import partial
from wsgiref.types import WSGIApplication

import click

from ..runtime.processes import running_apart
from .choices import TableChoice
from .streams import reopen_standard_streams


def _prepare(choice: TableChoice) -> bytes:
    """Check the table and compile the kernels, once for all workers. Returns the table's snapshot."""
    from ..play import load_kernels
    from .table import open_table

    reopen_standard_streams()
    with open_table(choice) as table:
        snapshot = table.snapshot()
        load_kernels(backwards=True)  # on a first run, another process is going forwards
    return pickle.dumps(snapshot)


def _worker_app(snapshot: bytes) -> WSGIApplication:
    from ..api.app import app_for

    table = pickle.loads(snapshot)()
    app = app_for(table)
    # Until this is done, a request decodes the few blocks that it needs itself.
    threading.Thread(target=table.load, daemon=True).start()
    return app


def run_serve(choice: TableChoice, host: str, port: int, workers: int | None, access_log: bool) -> None:
    def announce(url: str) -> None:
        click.echo(f"Quantik is ready at {url}")

    if sysconfig.get_config_var("Py_GIL_DISABLED"):
        raise click.ClickException(
            "serve needs a Python that is not free-threaded: on this one, granian runs its workers as "
            "threads, which cannot be stopped or replaced. "
            "Or run quantik_tablebase.api:create_app() under gunicorn."
        )
    with ExitStack() as serving:
        with running_apart(partial(_prepare, choice)) as prepared:
            from ..server.processes import serve
            from ..server.sockets import claimed

            address = serving.enter_context(claimed(host, port))
            make_app = partial(_worker_app, prepared())
        serve(make_app, address, announce, workers, access_log)
