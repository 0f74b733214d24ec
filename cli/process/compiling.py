"""Stopping a command cleanly while Numba is imported, or compiles."""

import threading
from contextlib import ExitStack
from functools import cache

from .signals import stops_deferred


@cache
def load_the_library() -> None:
    """Import the library, and from now on let a stop wait for the end of any compile.

    The exception of a stop becomes a traceback inside the import of NumPy or Numba. Inside a callback from
    LLVM it is lost, or it crashes the process.
    """
    with stops_deferred():
        from numba.core import event

        from ...lookup import Tablebase  # noqa: F401

    class DeferStops(event.Listener):  # type: ignore[misc]
        """Numba takes its lock many times within one compile. Signal handlers run only in the main thread."""

        depth = 0
        deferral = ExitStack()

        def on_start(self, event: object) -> None:
            if threading.current_thread() is threading.main_thread():
                if self.depth == 0:
                    self.deferral.enter_context(stops_deferred())
                self.depth += 1

        def on_end(self, event: object) -> None:
            if threading.current_thread() is threading.main_thread():
                self.depth -= 1
                if self.depth == 0:
                    self.deferral.close()

    event.register("numba:compiler_lock", DeferStops())
