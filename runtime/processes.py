"""Child processes that never outlive their parent."""

import gc
import os
import pickle
import subprocess
import sys
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import TypeVar

from .errors import QuantikError

Result = TypeVar("Result")


def when_parent_ends(action: Callable[[], object]) -> None:
    """In a process that multiprocessing started, call `action` if the parent ends, even by being killed."""
    from multiprocessing import parent_process

    def wait() -> None:
        if parent := parent_process():
            parent.join()
            action()

    threading.Thread(target=wait, daemon=True).start()


def _run_job() -> None:
    """In the child, run the job that its argument holds, and write the outcome to standard output."""

    def exit_with_parent() -> None:
        os.read(0, 1)  # This returns when the parent's end of the pipe closes.
        os._exit(1)

    gc.disable()  # The process is short-lived, and importing Numba makes many objects but little garbage.
    threading.Thread(target=exit_with_parent, daemon=True).start()
    try:
        outcome = pickle.loads(bytes.fromhex(sys.argv[1]))()
    except (QuantikError, OSError) as error:
        outcome = error
    with open(1, "wb", closefd=False) as pipe:
        pickle.dump(outcome, pipe)


@contextmanager
def running_apart(job: Callable[[], Result]) -> Iterator[Callable[[], Result]]:
    """Start a job in a process that ends with the block. Yields a function that waits for its result.

    The process has a group of its own, so the terminal's signals reach only the parent.
    """
    command = [
        sys.executable,
        "-P",
        "-c",
        f"from {__name__} import _run_job; _run_job()",
        pickle.dumps(job).hex(),
    ]
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, process_group=0) as child:

        def result() -> Result:
            assert child.stdout
            try:
                outcome: Result = pickle.load(child.stdout)
            except (EOFError, pickle.UnpicklingError):
                raise QuantikError("a helper process died") from None
            if isinstance(outcome, Exception):
                raise outcome
            return outcome

        try:
            yield result
        finally:
            child.kill()  # This is quicker than letting Python tidy up after Numba.
