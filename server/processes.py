"""Serving an app with granian: workers, readiness and shutdown."""

import signal
import sys
from collections.abc import Callable

from granian.constants import HTTPModes, Interfaces
from granian.http import HTTP1Settings
from granian.log import LogLevels

from ..runtime.cores import core_count
from .sockets import url_of
from .supervisor import Supervisor
from .worker import AppFactory

MOST_DEFAULT_WORKERS = 8

# A connection has one request at a time, so granian never sends its own 503, which is not JSON.
_MORE_THAN_ANY_CONNECTIONS = 1 << 24

# The quotes escape what a client has put in its path.
_ACCESS_LOG = "[%(time)s] %(addr)s %(method)s %(path)a %(query_string)a %(status)d %(dt_ms).1f ms"
_LOG_TO_STDERR = {
    "handlers": {
        name: {"class": "logging.StreamHandler", "formatter": "generic", "stream": "ext://sys.stderr"}
        for name in ("console", "access")
    }
}


def _stop_on_hangup(server: Supervisor) -> None:
    """granian would reload, and so outlive its terminal. Under nohup the signal stays ignored."""
    is_ignored = signal.getsignal(signal.SIGHUP) == signal.SIG_IGN
    handler = signal.SIG_IGN if is_ignored else server.signal_handler_interrupt
    server.on_startup(lambda: signal.signal(signal.SIGHUP, handler))


def serve(
    make_app: AppFactory,
    address: tuple[str, int],
    on_ready: Callable[[str], None],
    workers: int | None = None,
    access_log: bool = False,
) -> None:
    """Serve until SIGINT, SIGTERM or SIGHUP. Each worker calls `make_app`.

    If that raises a `QuantikError`, the server stops, and raises `ServeError` with the same message.
    It also does so if a worker keeps dying, or cannot be spawned.
    """
    workers = 1 if sys.platform == "win32" else workers or min(core_count(), MOST_DEFAULT_WORKERS)
    server = Supervisor(
        make_app,
        lambda: on_ready(url_of(*address)),
        address=address[0],
        port=address[1],
        interface=Interfaces.RSGI,
        workers=workers,
        http=HTTPModes.http1,
        http1_settings=HTTP1Settings(max_buffer_size=128 << 10),
        websockets=False,
        backpressure=_MORE_THAN_ANY_CONNECTIONS,
        workers_kill_timeout=2,
        log_level=LogLevels.error,
        log_dictconfig=_LOG_TO_STDERR,
        log_access=access_log,
        log_access_format=_ACCESS_LOG,
    )
    if hasattr(signal, "SIGHUP"):
        _stop_on_hangup(server)
    server.run()
