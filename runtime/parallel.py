"""Long jobs on all cores.

Threads last for one call, so there is no pool for a fork or the interpreter's shutdown to break.
"""

import sys
import threading
from collections.abc import Callable, Iterator, Sequence
from queue import Empty, SimpleQueue
from typing import TypeVar

from .cores import core_count

Task = TypeVar("Task")
Result = TypeVar("Result")

ROWS_PER_TASK = 32_768

_most_threads = sys.maxsize


def limit_threads(count: int | None) -> None:
    """From now on, let no job of this process use more threads. None or 0 means no limit."""
    global _most_threads
    _most_threads = count or sys.maxsize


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


def _taken_from(waiting: SimpleQueue[int]) -> Iterator[int]:
    """Each thread needs an iterator of its own, because a shared one is safe only under the GIL."""
    while True:
        try:
            yield waiting.get_nowait()
        except Empty:
            return


def on_all_cores(
    work: Callable[[Task], Result],
    tasks: Sequence[Task],
    report: Callable[[int, int], None] = lambda done, total: None,
) -> list[Result]:
    """Like `map`, shared among one thread per core. The caller's is one, and the only one to `report`."""
    # The caller does the first task alone, so that it compiles the kernels. On another thread, the compiler
    # could overflow a small stack, or collect a Tk variable and wait for the main thread for ever.
    results = {0: work(tasks[0])} if tasks else {}
    waiting: SimpleQueue[int] = SimpleQueue()
    for number in range(1, len(tasks)):
        waiting.put(number)
    failures: list[BaseException] = []

    def take_tasks(is_caller: bool = False) -> None:
        try:
            for number in _taken_from(waiting):
                results[number] = work(tasks[number])
                if failures:
                    return
                if is_caller:
                    report(len(results), len(tasks))
        except BaseException as failure:
            failures.append(failure)

    threads = min(waiting.qsize(), core_count(), _most_threads)
    helpers = [_start_thread(take_tasks) for _ in range(threads - 1)]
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


def for_all_rows(work: Callable[[slice], object], count: int, rows_per_task: int = ROWS_PER_TASK) -> None:
    """Call `work` on slices that cover `count` rows, on all cores if there are enough of them."""
    if count > rows_per_task:
        head = rows_per_task // 16  # The first task runs alone, so it is short.
        rest = [slice(start, start + rows_per_task) for start in range(head, count, rows_per_task)]
        on_all_cores(work, [slice(0, head), *rest])
    elif count:
        work(slice(count))
