"""Building the default tables on their first use."""

import os
import subprocess
import sys
from collections.abc import Iterator
from contextlib import contextmanager

from ..db.location import TableChoice
from .process.compiling import load_the_library
from .process.progress import progress_bars
from .process.streams import warn

_FILL_THE_CACHE = """
import os
if hasattr(os, "nice"):
    os.nice(19)
from {package} import play
play.compile_ahead()
"""


def missing_tables(choices: list[TableChoice]) -> list[TableChoice]:
    return [choice for choice in choices if choice.is_default and not os.path.exists(choice.path)]


@contextmanager
def _compiling_on_an_idle_core() -> Iterator[None]:
    """A process compiles on one core only, so another fills the cache of kernels. Nothing waits for it."""
    script = _FILL_THE_CACHE.format(package=__name__.partition(".")[0])
    nowhere = subprocess.DEVNULL
    with subprocess.Popen(
        [sys.executable, "-c", script], stdin=nowhere, stdout=nowhere, stderr=nowhere
    ) as filler:
        try:
            yield
        finally:
            filler.kill()


def build_missing_tables(choices: list[TableChoice]) -> None:
    missing = missing_tables(choices)
    if not missing:
        return
    with _compiling_on_an_idle_core():
        load_the_library()
        from ..builder import build_table

        for path, rules, _ in missing:
            warn(f"Solving Quantik under the {rules} rules. This is done once, into {path}")
            with progress_bars() as progress:
                build_table(path, rules=rules, progress=progress)
