"""Building the table file."""

import os
from pathlib import Path

from ..constants import RULES, Rules
from ..db import TableError
from ..db.container import is_lmdb_file, looks_like_table
from ..db.errors import build_command
from ..db.file import TableFile
from ..db.location import CACHE_ADVICE, choose_table, is_in_the_cache, rules_by_name
from ..db.writer import write_table
from ..game import RulesError
from ..game.rules import RULES_NUMBER
from ..runtime.atomic import PathLike, prepare_target
from ..runtime.progress import Progress, no_progress
from .solve import solve


def _rules_to_keep(path: Path, rules: Rules | None) -> Rules | None:
    """The rules of the table that is about to be replaced. Raises `RulesError` unless they are `rules`."""
    try:
        return TableFile(path, rules).header.rules
    except TableError:
        rules = rules or rules_by_name(path)
    if rules is None and path.exists() and is_lmdb_file(path):
        raise RulesError(
            f"the rules of the table {path} cannot be read; rebuild it with {build_command(path, None)}"
        )
    return rules


def build_table(
    path: PathLike | None = None,
    *,
    rules: Rules | None = None,
    force: bool = False,
    progress: Progress = no_progress,
) -> Path:
    """Solve the game, write the table and return its path. This takes a few seconds.

    The default `path` is as for `Tablebase.open`. If `rules` is None, an existing table keeps its rules. The
    old file is replaced only when the new file is complete. A file that is not a table for these rules is
    replaced only with `force`. Raises `RulesError` or `WriteError`, the latter also if this machine computes
    a wrong result.
    """
    target, rules, _ = choose_table(path, rules)
    advice = CACHE_ADVICE if is_in_the_cache(target) else "name another path with --table or $QUANTIK_TABLE"
    prepare_target(target, "a Quantik table", looks_like_table, force=force, advice=f"; {advice}")
    if not (force and rules):
        rules = _rules_to_keep(target, rules)
    number = RULES_NUMBER[rules]
    progress("Enumerating", 0, 1)
    blocks, census = solve(number, progress)
    progress("Writing", 0, 1)
    write_table(target, blocks, census, RULES[number])
    progress("Writing", 1, 1)
    return target


def ensure_table(path: PathLike | None = None, *, rules: Rules | None = None) -> Path:
    """Return the table's path, and build the table first if there is no file at that path.

    Raises `RulesError` if the file has other rules than `rules`, and `WriteError` if it cannot be built.
    """
    target, rules, _ = choose_table(path, rules)
    if not os.path.exists(target):
        return build_table(target, rules=rules)
    if rules:
        TableFile(target, rules)  # This raises if the file holds the other game.
    return target
