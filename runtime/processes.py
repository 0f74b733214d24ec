"""Child processes that never outlive their parent."""

import gc
import os
import signal
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Any, TypeVar

from .errors import QuantikError

Result = TypeVar("Result")


def exit_with_parent() -> None:
    """In a process that multiprocessing started: end it if its parent ends, even by being killed outright."""
    from multiprocessing import parent_process

    def wait() -> None:
        if parent := parent_process():
            parent.join()
            os._exit(1)

    threading.Thread(target=wait, daemon=True).start()


def start_as_helper() -> None:
    """Leave the terminal's signals to the parent, and collect no garbage: starting up makes little."""
    exit_with_parent()
    gc.disable()
    for name in "SIGINT", "SIGHUP":
        if hasattr(signal, name):
            signal.signal(getattr(signal, name), signal.SIG_IGN)


def _report(job: Callable[[], object], sender: Any) -> None:
    start_as_helper()
    try:
        sender.send(job())
    except (QuantikError, OSError) as error:
        sender.send(error)


@contextmanager
def running_apart(job: Callable[[], Result]) -> Iterator[Callable[[], Result]]:
    """Start a job in a process that ends with the block. Yields a function that waits for its result."""
    from multiprocessing import get_context

    receiver, sender = get_context("spawn").Pipe(duplex=False)
    process = get_context("spawn").Process(target=_report, args=(job, sender))
    process.start()
    sender.close()

    def result() -> Result:
        try:
            outcome: Result = receiver.recv()
        except EOFError:
            raise QuantikError("a helper process died") from None
        if isinstance(outcome, Exception):
            raise outcome
        return outcome

    try:
        yield result
    finally:
        process.kill()  # sooner than tidying up after Numba
        process.join()
