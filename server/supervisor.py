"""granian's supervisor, with our changes. Every private name of granian's that we use is in this file."""

import sys
import time
from typing import Any

from granian.server import Server

from ..runtime.processes import stops_blocked
from .sockets import OwnListener


class _Pause:
    """It takes the place of the event that wakes granian's main loop, so the loop polls its flags instead.

    granian sets that event in a signal handler, which hangs if the code that it interrupts holds the
    event's lock.
    """

    def wait(self) -> None:
        time.sleep(0.05)

    def set(self) -> None:
        pass

    def clear(self) -> None:
        pass


class Supervisor(Server):  # type: ignore[valid-type,misc]
    is_ready = False

    def __init__(self, *arguments: Any, **options: Any) -> None:
        super().__init__(*arguments, **options)
        self.main_loop_interrupt = _Pause()

    def _init_shared_socket(self) -> None:
        """granian cannot drop a client that never reads, nor free what it has buffered for it. Linux can."""
        super()._init_shared_socket()
        if sys.platform == "linux":
            self._ssp, self._shd = None, OwnListener((self.bind_addr, self.bind_port, self.backlog))

    def _spawn_workers(self, *arguments: Any) -> None:
        with stops_blocked():
            super()._spawn_workers(*arguments)

    def _respawn_workers(self, *arguments: Any) -> None:
        with stops_blocked():
            super()._respawn_workers(*arguments)

    def _stop_workers(self) -> None:
        if not self.is_ready:  # A worker that is starting heeds no signal, and has no request to finish.
            for worker in self.wrks:
                worker.kill()
        super()._stop_workers()
