"""Where the table lives."""

import os
from pathlib import Path

from ..constants import Rules
from ..game.rules import RULES_NUMBER
from ..runtime.atomic import PathLike
from ..runtime.home import cache_folder
from .errors import TableError

TABLE_VARIABLE = "QUANTIK_TABLE"

_DEFAULT_NAMES = "quantik-v1.lmdb", "quantik-no-repeats-v2.lmdb"


def table_path(path: PathLike | None = None, rules: Rules | None = None) -> Path:
    """The given path, else $QUANTIK_TABLE, else the file for those rules in the user's cache folder."""
    name = _DEFAULT_NAMES[RULES_NUMBER[rules]]
    if path is None:
        path = os.environ.get(TABLE_VARIABLE) or _cache_folder() / name
    return Path(os.path.expanduser(path)).absolute()


def _cache_folder() -> Path:
    if folder := cache_folder():
        return folder
    raise TableError(
        f"there is no home folder to keep the table in; name a file with --table or ${TABLE_VARIABLE}"
    )
