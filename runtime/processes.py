"""Child processes that only their parent stops, and that never outlive it."""

import signal
import sys
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from multiprocessing import parent_process, resource_tracker


@contextmanager
def stops_blocked() -> Iterator[None]:
    """A child that is spawned here starts with the stop signals blocked, so none breaks into its imports."""
    if sys.platform == "win32":
        yield
        return
    resource_tracker.ensure_running()  # The first spawn would start this process, and unblock the signals.
    before = signal.pthread_sigmask(signal.SIG_BLOCK, {signal.SIGINT, signal.SIGHUP, signal.SIGTERM})
    try:
        yield
    finally:
        signal.pthread_sigmask(signal.SIG_SETMASK, before)


def heed_only_sigterm() -> None:
    """For a child that started with the stop signals blocked. The terminal's signals are for its parent."""
    if sys.platform == "win32":
        signal.signal(signal.SIGINT, signal.SIG_IGN)
    else:
        signal.pthread_sigmask(signal.SIG_UNBLOCK, {signal.SIGTERM})


def when_parent_ends(action: Callable[[], object]) -> None:
    """In a process that multiprocessing started, call `action` if the parent ends, even by being killed."""

    def wait() -> None:
        if parent := parent_process():
            parent.join()
            action()

    threading.Thread(target=wait, daemon=True).start()
