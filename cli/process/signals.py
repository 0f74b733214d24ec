"""The signals that stop a program: Ctrl-C, a closed terminal and a request to terminate.

Only the commands set handlers. The library leaves those of its host alone.
"""

import signal
import sys
from collections.abc import Iterator
from contextlib import contextmanager

_TERMINATIONS = [getattr(signal, name) for name in ("SIGTERM", "SIGHUP") if hasattr(signal, name)]


def _exit(number: int, frame: object) -> None:
    if number != signal.SIGTERM:
        # A closing terminal sends its signal twice, and the second must not interrupt the cleanup.
        signal.signal(number, signal.SIG_IGN)
    sys.exit(128 + number)


def unwind_on_termination() -> None:
    """Let SIGTERM and SIGHUP raise `SystemExit`, so that scratch files and child processes are cleaned up.

    A container's process 1 also needs this, because it ignores every signal that has no handler.
    """
    for number in _TERMINATIONS:
        if signal.getsignal(number) != signal.SIG_IGN:  # Under nohup, SIGHUP stays ignored.
            signal.signal(number, _exit)


@contextmanager
def stops_deferred() -> Iterator[None]:
    """Hold those signals back until the block ends, for code that cannot survive an exception."""
    arrived: list[int] = []
    handlers = {}
    for number in signal.SIGINT, *_TERMINATIONS:
        if callable(signal.getsignal(number)):
            handlers[number] = signal.signal(number, lambda number, frame: arrived.append(number))
    try:
        yield
    finally:
        for number, handler in handlers.items():
            signal.signal(number, handler)
        for number in arrived:
            signal.raise_signal(number)
