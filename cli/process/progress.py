"""Progress on standard error: bars on a terminal, and a line per stage elsewhere."""

from collections.abc import Iterator
from contextlib import contextmanager

from ...runtime.progress import Progress


@contextmanager
def progress_bars() -> Iterator[Progress]:
    from rich import progress as bars
    from rich.console import Console

    columns = bars.TextColumn("{task.description:21}"), bars.BarColumn(), bars.TaskProgressColumn()
    stages: dict[str, bars.TaskID] = {}
    with bars.Progress(*columns, bars.TimeElapsedColumn(), console=Console(stderr=True)) as display:

        def report(stage: str, done: int, total: int) -> None:
            if stage not in stages:
                stages[stage] = display.add_task(stage)
            display.update(stages[stage], completed=done, total=total)

        yield report
