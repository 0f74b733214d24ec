"""Serving an app with granian: workers, readiness and shutdown."""

import multiprocessing
import signal
import socket
import sys
import threading
import time
from collections.abc import Callable
from contextlib import suppress
from functools import partial

from granian.constants import HTTPModes, Interfaces
from granian.http import HTTP1Settings
from granian.log import LogLevels

from ..runtime.cores import core_count
from .sockets import ServeError
from .supervisor import Supervisor
from .worker import AppFactory, start_worker

MOST_DEFAULT_WORKERS = 8

# A connection has one request at a time, so granian never sends its own 503, which is not JSON.
_MORE_THAN_ANY_CONNECTIONS = 1 << 24

_SPAWN = multiprocessing.get_context("spawn")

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


def _url_when_listening(host: str, port: int) -> str:
    host = {"0.0.0.0": "127.0.0.1", "::": "::1"}.get(host, host)
    while True:
        with suppress(OSError), socket.create_connection((host, port)):
            return f"http://[{host}]:{port}" if ":" in host else f"http://{host}:{port}"
        time.sleep(0.01)


def serve(
    make_app: AppFactory,
    address: tuple[str, int],
    on_ready: Callable[[str], None],
    workers: int | None = None,
    access_log: bool = False,
) -> None:
    """Serve until SIGINT, SIGTERM or SIGHUP. Each worker calls `make_app`.

    If that raises a `QuantikError`, the server stops, and raises `ServeError` with the same message.
    It also does so if a worker keeps dying.
    """
    workers = 1 if sys.platform == "win32" else workers or min(core_count(), MOST_DEFAULT_WORKERS)
    from_workers, to_supervisor = _SPAWN.Pipe(duplex=False)  # a semaphore would need writable shared memory
    server = Supervisor(
        "quantik",
        *address,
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

    def listen_to_workers() -> None:
        started = 0
        with suppress(EOFError):  # The server has stopped.
            while (failure := from_workers.recv()) is None:
                started += 1
                if started == workers:
                    url = _url_when_listening(*address)
                    server.is_ready = True
                    on_ready(url)
            server.fail(failure)

    threading.Thread(target=listen_to_workers, daemon=True).start()
    server.serve(target_loader=partial(start_worker, make_app, to_supervisor), wrap_loader=False)
    if server.failure:
        raise ServeError(server.failure)
