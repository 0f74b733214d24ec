"""Building the table file."""

import os
from contextlib import suppress
from pathlib import Path

from ..constants import RULES, Rules
from ..db import TableError
from ..db.container import looks_like_table
from ..db.file import TableFile
from ..db.location import table_path
from ..db.writer import write_table
from ..game.rules import RULES_NUMBER
from ..runtime.atomic import PathLike, prepare_target
from ..runtime.parallel import Progress, no_progress
from .solve import solve


def build_table(
    path: PathLike | None = None,
    *,
    rules: Rules | None = None,
    force: bool = False,
    progress: Progress = no_progress,
) -> Path:
    """Solve the game and write the table, in a few seconds. Returns its path.

    An earlier table gives its rules, unless they are named, and is replaced only once the new one is
    complete. Any other file, or the other game's table, is replaced only with `force`. Raises `WriteError`
    or `RulesError`.
    """
    target = table_path(path, rules)
    prepare_target(
        target, looks_like_table, force=force, advice="; name another path with --table or $QUANTIK_TABLE"
    )
    if not (force and rules):
        with suppress(TableError):
            rules = TableFile(target, rules).header.rules
    number = RULES_NUMBER[rules]
    progress("Enumerating", 0, 1)
    blocks, census = solve(number, progress)
    progress("Writing", 0, 1)
    write_table(target, blocks, census, RULES[number])
    progress("Writing", 1, 1)
    return target


def ensure_table(path: PathLike | None = None, *, rules: Rules | None = None) -> Path:
    """The table's path, with the table built first if there is no file there. Raises `RulesError`."""
    target = table_path(path, rules)
    if not os.path.exists(target):
        return build_table(target, rules=rules)
    return TableFile(target, rules).path if rules else target
