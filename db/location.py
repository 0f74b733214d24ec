"""Which tables a user means. The server's supervisor asks this too, so it must not import Numba."""

import os
from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

from ..constants import RULES, Rules
from ..runtime.atomic import PathLike
from ..runtime.home import cache_folder
from .errors import TableError

TABLE_VARIABLE = "QUANTIK_TABLE"
CACHE_ADVICE = (
    "set XDG_CACHE_HOME to a writable folder, which will keep the tables and the compiled functions"
)
_DEFAULT_NAMES: dict[Rules, str] = {"standard": "quantik-v1.lmdb", "no-repeats": "quantik-no-repeats-v2.lmdb"}


class TableChoice(NamedTuple):
    """A table's file, and the `rules` that it must have. None allows either game.

    Only a table that `is_default` is built without being asked for, because a name may be mistyped.
    """

    path: Path
    rules: Rules | None
    is_default: bool


def rules_by_name(path: Path) -> Rules | None:
    """The rules whose default table has this file's name."""
    return next((rules for rules, name in _DEFAULT_NAMES.items() if name == path.name), None)


def is_in_the_cache(path: Path) -> bool:
    return path.parent == cache_folder()


def _default_table(rules: Rules) -> TableChoice:
    folder = cache_folder()
    if folder is None:
        raise TableError(f"there is no home folder; {CACHE_ADVICE}")
    return TableChoice(folder / _DEFAULT_NAMES[rules], rules, is_default=True)


def _named_table(name: PathLike, rules: Rules | None) -> TableChoice:
    path = Path(os.path.expanduser(name)).absolute()
    if rules is None and is_in_the_cache(path):
        rules = rules_by_name(path)  # A default table must keep its game, however it is named.
    return TableChoice(path, rules, is_default=False)


def choose_tables(
    paths: PathLike | Sequence[PathLike] | None, rules: Rules | None, *, every_game: bool = False
) -> list[TableChoice]:
    """The tables at `paths`, or else at $QUANTIK_TABLE, or else the default table for `rules`.

    With `every_game`, the default is each game's table. `rules` are required only of a table that is alone.
    Raises `RulesError` or `TableError`.
    """
    if rules is not None and rules not in RULES:
        from ..game.rules import no_such_rules  # This imports Numba.

        raise no_such_rules(rules)
    if isinstance(paths, str | os.PathLike):
        paths = [paths]
    if not paths and (variable := os.environ.get(TABLE_VARIABLE)):
        paths = [variable]
    if paths:
        return [_named_table(path, rules if len(paths) == 1 else None) for path in paths]
    games: Sequence[Rules] = RULES if every_game else [rules or "standard"]
    return [_default_table(game) for game in games]


def choose_table(path: PathLike | None, rules: Rules | None) -> TableChoice:
    (choice,) = choose_tables(path, rules)
    return choice
