"""granian's supervisor, with our changes. Every private name of granian's that we use is in this file."""

import math
import multiprocessing
import sys
import time
from collections.abc import Callable
from functools import partial
from typing import Any

from granian.log import logger
from granian.server import Server

from ..runtime.processes import stops_blocked
from .sockets import OwnListener, ServeError, is_answering
from .worker import AppFactory, start_worker

_POLL_SECONDS = 0.05
_POLL_SECONDS_WHILE_STARTING = 0.005
_SECONDS_BETWEEN_REPLACEMENTS = 5.5


class Supervisor(Server):  # type: ignore[valid-type,misc]
    def __init__(self, make_app: AppFactory, on_ready: Callable[[], None], **options: Any) -> None:
        super().__init__("quantik", **options)
        self._make_app, self._on_ready = make_app, on_ready
        # A queue would need writable shared memory.
        self._from_workers, self._to_supervisor = multiprocessing.Pipe(duplex=False)
        self._workers_started = 0
        self._is_ready = False

    def run(self) -> None:
        """Serve until a signal comes. Raises `ServeError`. No worker is left, however this ends."""
        try:
            self.serve(target_loader=self._loader(), wrap_loader=False)
        except OSError as error:
            raise ServeError(f"cannot start a worker: {error}") from None
        finally:
            self._stop_workers()

    def _loader(self) -> Callable[[], object]:
        return partial(start_worker, self._to_supervisor, self._make_app)

    def signal_handler_interrupt(self, *arguments: Any) -> None:
        """granian also takes a lock here, and hangs if the code that the signal interrupts holds it."""
        self.interrupt_signal = True

    def _serve_loop(self, spawn_target: Any, first_loader: Any) -> None:
        """Replace the workers that die, until the server is stopped."""
        while True:
            dead = [worker.idx for worker in self.wrks if not worker.is_alive()]
            # A service manager stops the workers too, and one of them may end before our signal comes.
            time.sleep(_POLL_SECONDS if self._is_ready else _POLL_SECONDS_WHILE_STARTING)
            if self.interrupt_signal:
                return
            self._hear_from_workers()
            if dead:
                self._replace(dead[0], spawn_target)
            if not self._is_ready and self._workers_started >= self.workers:
                self._is_ready = is_answering(self.bind_addr, self.bind_port)
                if self._is_ready:
                    self._on_ready()

    def _hear_from_workers(self) -> None:
        while self._from_workers.poll():
            report: AppFactory | str = self._from_workers.recv()
            if isinstance(report, str):
                raise ServeError(
                    f"a worker died, and cannot be replaced: {report}" if self._is_ready else report
                )
            self._make_app = report
            self._workers_started += 1

    def _replace(self, index: int, spawn_target: Any) -> None:
        last_replaced = self.respawned_wrks.get(index, -math.inf)
        if time.monotonic() - last_replaced < _SECONDS_BETWEEN_REPLACEMENTS:
            raise ServeError("a worker died, and so did the worker that replaced it")
        logger.error("Worker %d died, and is being replaced", index + 1)
        with stops_blocked():
            self._respawn_workers([index], spawn_target, self._loader())

    def _init_shared_socket(self) -> None:
        """granian cannot drop a client that never reads, nor free what it has buffered for it. Linux can."""
        super()._init_shared_socket()
        if sys.platform == "linux":
            self._ssp, self._shd = None, OwnListener((self.bind_addr, self.bind_port, self.backlog))

    def _spawn_workers(self, *arguments: Any) -> None:
        with stops_blocked():
            super()._spawn_workers(*arguments)

    def _spawn_worker(self, **options: Any) -> Any:
        worker = super()._spawn_worker(**options)
        worker.interrupt_by_parent = True  # Then granian does not report its end, which our loop judges.
        return worker
