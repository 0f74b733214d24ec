"""Serving an app with granian: workers, readiness and shutdown."""

import gc
import multiprocessing
import os
import signal
import socket
import sys
import threading
import time
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from multiprocessing.connection import Connection
from typing import Any
from wsgiref.types import WSGIApplication

from granian.constants import HTTPModes, Interfaces
from granian.http import HTTP1Settings
from granian.log import LogLevels

from ..runtime.cores import core_count
from ..runtime.processes import when_parent_ends
from .gateway import Gateway
from .sockets import ImpatientServer

AppFactory = Callable[[], WSGIApplication]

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


def _take_longer_turns() -> None:
    """Ask Linux not to interrupt a running thread when one of this process's threads wakes up.

    Otherwise each answer wakes granian's thread, which pushes the app's thread off a busy core.
    """
    with suppress(OSError):  # A sandbox may forbid it.
        if hasattr(os, "SCHED_BATCH") and os.sched_getscheduler(0) == os.SCHED_OTHER:
            os.sched_setscheduler(0, os.SCHED_BATCH, os.sched_param(0))


def _start_worker(make_app: AppFactory, loaded: Connection) -> Any:
    when_parent_ends(lambda: os._exit(1))
    for name in "SIGINT", "SIGHUP":  # The terminal's signals are for the supervisor.
        if hasattr(signal, name):
            signal.signal(getattr(signal, name), signal.SIG_IGN)
    gc.disable()
    app = make_app()
    gc.freeze()  # or each full collection walks all of Numba's objects, and a request waits
    gc.enable()
    _take_longer_turns()  # granian starts its threads after this, and they inherit it.
    loaded.send(None)
    return Gateway(app)


def _stop_on_hangup(server: ImpatientServer) -> None:
    """granian would reload, and so outlive its terminal. Under nohup the signal stays ignored."""
    is_ignored = signal.getsignal(signal.SIGHUP) == signal.SIG_IGN
    handler = signal.SIG_IGN if is_ignored else server.signal_handler_interrupt
    server.on_startup(lambda: signal.signal(signal.SIGHUP, handler))


def _announce(
    host: str, port: int, workers: int, loaded: Connection, on_ready: Callable[[str], None]
) -> None:
    for _ in range(workers):
        loaded.recv()
    host = {"0.0.0.0": "127.0.0.1", "::": "::1"}.get(host, host)
    while True:
        with suppress(OSError), socket.create_connection((host, port)):
            break
        time.sleep(0.01)
    on_ready(f"http://[{host}]:{port}" if ":" in host else f"http://{host}:{port}")


def serve(
    make_app: AppFactory,
    address: tuple[str, int],
    on_ready: Callable[[str], None],
    workers: int | None = None,
    access_log: bool = False,
) -> None:
    """Serve until SIGINT, SIGTERM or SIGHUP. Each worker calls `make_app`."""
    workers = 1 if sys.platform == "win32" else workers or min(core_count(), MOST_DEFAULT_WORKERS)
    heard, loaded = _SPAWN.Pipe(duplex=False)  # a semaphore would need writable shared memory
    server = ImpatientServer(
        "quantik",
        *address,
        interface=Interfaces.RSGI,
        workers=workers,
        http=HTTPModes.http1,
        http1_settings=HTTP1Settings(max_buffer_size=128 << 10),
        websockets=False,
        backpressure=_MORE_THAN_ANY_CONNECTIONS,
        respawn_failed_workers=True,
        workers_kill_timeout=2,
        log_level=LogLevels.error,
        log_dictconfig=_LOG_TO_STDERR,
        log_access=access_log,
        log_access_format=_ACCESS_LOG,
    )
    if hasattr(signal, "SIGHUP"):
        _stop_on_hangup(server)
    threading.Thread(target=_announce, args=(*address, workers, heard, on_ready), daemon=True).start()
    server.serve(target_loader=partial(_start_worker, make_app, loaded), wrap_loader=False)
