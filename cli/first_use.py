"""Building the default tables on their first use."""

import os
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, nullcontext

from ..builder import build_table
from ..constants import Rules
from ..db.location import table_path
from ..game.rules import rules_named
from ..runtime.processes import running_apart
from .progress import progress_bars
from .streams import warn


def _compile_on_an_idle_core() -> None:
    """Fill the cache of kernels on whatever a build leaves idle: a process compiles on one core only."""
    if hasattr(os, "nice"):
        os.nice(19)
    from ..play import compile_ahead

    compile_ahead()


@contextmanager
def default_tables(games: Iterable[Rules | None]) -> Iterator[None]:
    """Build these games' default tables if they are missing.

    A table that the user names is never built in this way, because its name may be mistyped.
    """
    missing = [rules for rules in map(rules_named, games) if not os.path.exists(table_path(None, rules))]
    with running_apart(_compile_on_an_idle_core) if missing else nullcontext():
        for rules in missing:
            warn(
                f"Solving Quantik under the {rules} rules. This is done once, into {table_path(None, rules)}"
            )
            with progress_bars() as progress:
                build_table(rules=rules, progress=progress)
        yield
