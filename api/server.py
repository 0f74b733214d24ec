"""Serving an app with granian: workers, readiness and shutdown."""

import errno
import gc
import multiprocessing
import os
import socket
import sys
import threading
import time
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from multiprocessing.synchronize import Semaphore
from typing import Any
from wsgiref.types import WSGIApplication

from granian.constants import Interfaces
from granian.log import LogLevels
from granian.server import Server

from ..game import QuantikError
from ..game.parallel import core_count
from .gateway import Gateway

MOST_DEFAULT_WORKERS = 8

_LOG_TO_STDERR = {
    "handlers": {
        name: {"class": "logging.StreamHandler", "formatter": "generic", "stream": "ext://sys.stderr"}
        for name in ("console", "access")
    }
}


class ServeError(QuantikError):
    """The server cannot start."""

    code = "serve_error"


def claim_address(host: str, port: int) -> tuple[str, int]:
    """The IP address and port to serve on. Port 0 picks a free one.

    granian would share a taken port in silence, so this tries a bind of its own.
    """
    try:
        family, *_, address = min(socket.getaddrinfo(host, port, type=socket.SOCK_STREAM))  # IPv4 first
        with socket.create_server(address, family=family) as trial:
            bound_host, bound_port, *_ = trial.getsockname()
            return bound_host, bound_port
    except (OSError, UnicodeError) as error:
        is_taken = getattr(error, "errno", None) == errno.EADDRINUSE
        reason = "the port is already in use; choose another with --port" if is_taken else error
        raise ServeError(f"cannot serve on {host}:{port}: {reason}") from None


def _exit_with_parent() -> None:
    """A parent that is killed outright cannot stop its workers."""
    if parent := multiprocessing.parent_process():
        parent.join()
        os._exit(1)


def _start_worker(make_app: Callable[[], WSGIApplication], loaded: Semaphore) -> Any:
    threading.Thread(target=_exit_with_parent, daemon=True).start()
    try:
        app = make_app()
    except QuantikError as error:
        sys.exit(f"Error: {error}")
    gc.freeze()  # or each full collection walks all of Numba's objects, and a request waits
    loaded.release()
    return Gateway(app)


def _announce(host: str, port: int, workers: int, loaded: Semaphore, on_ready: Callable[[str], None]) -> None:
    for _ in range(workers):
        loaded.acquire()
    host = {"0.0.0.0": "127.0.0.1", "::": "::1"}.get(host, host)
    while True:
        with suppress(OSError), socket.create_connection((host, port)):
            break
        time.sleep(0.01)
    on_ready(f"http://[{host}]:{port}" if ":" in host else f"http://{host}:{port}")


def serve(
    make_app: Callable[[], WSGIApplication],
    address: tuple[str, int],
    workers: int | None,
    on_ready: Callable[[str], None],
) -> None:
    """Serve until SIGINT or SIGTERM. `make_app` must pickle, as each worker process calls it."""
    workers = 1 if sys.platform == "win32" else workers or min(core_count(), MOST_DEFAULT_WORKERS)
    loaded = multiprocessing.get_context("spawn").Semaphore(0)
    server = Server(
        "quantik",
        *address,
        interface=Interfaces.RSGI,
        workers=workers,
        websockets=False,
        backlog=1024 * workers,
        respawn_failed_workers=True,
        workers_kill_timeout=2,
        log_level=LogLevels.error,
        log_dictconfig=_LOG_TO_STDERR,
    )
    threading.Thread(target=_announce, args=(*address, workers, loaded, on_ready), daemon=True).start()
    server.serve(target_loader=partial(_start_worker, make_app, loaded), wrap_loader=False)
