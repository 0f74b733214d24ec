"""Where the table lives."""

import os
from pathlib import Path

from ..constants import TABLE_VARIABLE, Rules
from ..game.rules import rules_named
from ..runtime.atomic import PathLike
from ..runtime.home import cache_folder
from .errors import TableError

_DEFAULT_NAMES: dict[Rules, str] = {"standard": "quantik-v1.lmdb", "no-repeats": "quantik-no-repeats-v2.lmdb"}


def table_path(path: PathLike | None = None, rules: Rules | None = None) -> Path:
    """The given path, else $QUANTIK_TABLE, else the file for those rules in the user's cache folder."""
    name = _DEFAULT_NAMES[rules_named(rules)]
    if path is None:
        path = os.environ.get(TABLE_VARIABLE) or _cache_folder() / name
    return Path(os.path.expanduser(path)).absolute()


def rules_by_name(path: Path) -> Rules | None:
    """The rules whose default table has this file's name."""
    return next((rules for rules, name in _DEFAULT_NAMES.items() if name == path.name), None)


def required_rules(path: Path, rules: Rules | None) -> Rules | None:
    """The rules that a table must have: the named rules, or else the rules whose default table it is."""
    return rules or (rules_by_name(path) if path.parent == cache_folder() else None)


def _cache_folder() -> Path:
    if folder := cache_folder():
        return folder
    raise TableError(
        f"there is no home folder to keep the table in; name a file with --table or ${TABLE_VARIABLE}"
    )
