"""Work on other threads: long jobs on all cores, and jobs that a signal must not break into.

Threads last for one call, so there is no pool for a fork or the interpreter's shutdown to break.
"""

import os
import sys
import threading
from collections.abc import Callable, Sequence
from queue import SimpleQueue
from typing import Any, TypeVar

from .cores import core_count

Task = TypeVar("Task")
Result = TypeVar("Result")

Progress = Callable[[str, int, int], None]
"""Called with the name of a stage, the work done in it, and its total."""

_most_threads = sys.maxsize


def no_progress(stage: str, done: int, total: int) -> None:
    """The default `Progress`, which reports nothing."""


def limit_threads(count: int | None) -> None:
    """From now on, let no job of this process use more threads. None or 0 means no limit."""
    global _most_threads
    _most_threads = count or sys.maxsize


def hold_during_forks(lock: Any) -> None:
    """Make every fork wait for a lock, so that no child inherits it held."""
    if hasattr(os, "register_at_fork"):
        os.register_at_fork(before=lock.acquire, after_in_parent=lock.release, after_in_child=lock.release)


def fork_safe_lock() -> threading.Lock:
    """A lock that lives as long as the process."""
    lock = threading.Lock()
    hold_during_forks(lock)
    return lock


def _start_thread(work: Callable[[], object]) -> threading.Thread | None:
    """None if no thread may start, as under a tight limit or when Python is exiting."""
    thread = threading.Thread(target=work)
    try:
        thread.start()
    except RuntimeError as error:
        if "new thread" not in str(error):  # It came from a signal handler.
            raise
        return None
    return thread


def away_from_signals(work: Callable[[], Result]) -> Result:
    """Call `work` where no signal handler can break into it, and wait for its result.

    Python runs handlers only in the main thread. If one raises, the wait ends, and the work goes on alone.
    """
    if threading.current_thread() is not threading.main_thread():
        return work()
    results: list[Result] = []
    # Before Python 3.13, an interrupted `join` marks its thread as ended, and the exit would not wait for it.
    ending: SimpleQueue[BaseException | None] = SimpleQueue()

    def run() -> None:
        try:
            results.append(work())
            ending.put(None)
        except BaseException as failure:
            ending.put(failure)

    if not _start_thread(run):
        return work()
    failure = ending.get()
    if failure is not None:
        raise failure
    return results[0]


def on_all_cores(
    work: Callable[[Task], Result],
    tasks: Sequence[Task],
    report: Callable[[int, int], None] = lambda done, total: None,
) -> list[Result]:
    """Like `map`, shared among one thread per core. The caller's is one, and the only one to `report`."""
    waiting = iter(enumerate(tasks))
    results: dict[int, Result] = {}
    failures: list[BaseException] = []

    def take_tasks(is_caller: bool = False) -> None:
        try:
            for number, task in waiting:
                results[number] = work(task)
                if failures:
                    return
                if is_caller:
                    report(len(results), len(tasks))
        except BaseException as failure:
            failures.append(failure)

    helpers = [_start_thread(take_tasks) for _ in range(min(len(tasks), core_count(), _most_threads) - 1)]
    take_tasks(is_caller=True)
    for thread in filter(None, helpers):
        thread.join()
    if failures:
        raise failures[0]
    report(len(tasks), len(tasks))
    return [results[number] for number in range(len(tasks))]


def slices(count: int, size: int) -> list[slice]:
    """Consecutive slices of at most `size` items that cover `count` items."""
    return [slice(start, start + size) for start in range(0, count, size)]


def for_all_rows(work: Callable[[slice], object], count: int, rows_per_task: int = 32_768) -> None:
    """Call `work` on slices that cover `count` rows, on all cores if there are enough of them."""
    if count > rows_per_task:
        on_all_cores(work, slices(count, rows_per_task))
    elif count:
        work(slice(count))
