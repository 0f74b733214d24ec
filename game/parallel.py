"""Spreading batch kernels over all cores.

Threads last for one call, so there is no pool for a fork to break.
"""

import os
import threading
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from typing import TypeVar

Task = TypeVar("Task")
Result = TypeVar("Result")


def core_count() -> int:
    """The cores that this process may run on."""
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


def fork_safe_lock() -> threading.Lock:
    """A lock that lives as long as the process. A fork waits for it, so no child inherits it held."""
    lock = threading.Lock()
    if hasattr(os, "register_at_fork"):
        os.register_at_fork(before=lock.acquire, after_in_parent=lock.release, after_in_child=lock.release)
    return lock


def on_all_cores(work: Callable[[Task], Result], tasks: Sequence[Task]) -> Iterator[Result]:
    """Like `map`, with the tasks shared among one thread per core."""
    if len(tasks) < 2:
        yield from map(work, tasks)
        return
    with ThreadPoolExecutor(core_count()) as pool:
        yield from pool.map(work, tasks)


def slices(count: int, size: int) -> list[slice]:
    """Consecutive slices of at most `size` items that cover `count` items."""
    return [slice(start, start + size) for start in range(0, count, size)]


def for_all_rows(work: Callable[[slice], object], count: int, rows_per_task: int = 32_768) -> None:
    """Call `work` on slices that cover `count` rows, on all cores if there are enough of them."""
    for _ in on_all_cores(work, slices(count, rows_per_task)):
        pass
