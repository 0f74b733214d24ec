"""granian's supervisor, with our changes. Every private name of granian's that we use is in this file."""

import math
import sys
import time
from typing import Any

from granian.log import logger
from granian.server import Server

from ..runtime.processes import stops_blocked
from .sockets import OwnListener

_POLL_SECONDS = 0.05
_SECONDS_BETWEEN_REPLACEMENTS = 5.5


class Supervisor(Server):  # type: ignore[valid-type,misc]
    is_ready = False
    failure: str | None = None
    """Why the server stopped, unless a signal stopped it."""

    def signal_handler_interrupt(self, *arguments: Any) -> None:
        """granian also takes a lock here, and hangs if the code that the signal interrupts holds it."""
        self.interrupt_signal = True

    def fail(self, message: str) -> None:
        self.failure, self.interrupt_signal = message, True

    def _serve_loop(self, *how_to_spawn: Any) -> None:
        """Replace the workers that die, until the server is stopped."""
        while not self.interrupt_signal:
            dead = [worker.idx for worker in self.wrks if not worker.is_alive()]
            time.sleep(_POLL_SECONDS)
            # A service manager stops the workers too, and one of them may end before our signal comes.
            if dead and not self.interrupt_signal:
                self._replace(dead[0], *how_to_spawn)

    def _replace(self, index: int, *how_to_spawn: Any) -> None:
        last_replaced = self.respawned_wrks.get(index, -math.inf)
        if time.monotonic() - last_replaced < _SECONDS_BETWEEN_REPLACEMENTS:
            self.fail("a worker died, and so did the worker that replaced it")
            return
        logger.error("Worker %d died, and is being replaced", index + 1)
        with stops_blocked():
            self._respawn_workers([index], *how_to_spawn)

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

    def _stop_workers(self) -> None:
        if not self.is_ready:  # A worker that is starting heeds no signal, and has no request to finish.
            for worker in self.wrks:
                worker.kill()
        super()._stop_workers()
