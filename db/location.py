"""Where the table lives."""

import os
from pathlib import Path

from ..runtime import PathLike, cache_folder
from .errors import TableError
from .format import FORMAT_VERSION

TABLE_VARIABLE = "QUANTIK_TABLE"


def table_path(path: PathLike | None = None) -> Path:
    """The given path, else $QUANTIK_TABLE, else a file in the user's cache folder."""
    if path is None:
        path = os.environ.get(TABLE_VARIABLE) or _cache_folder() / f"quantik-v{FORMAT_VERSION}.lmdb"
    return Path(os.path.expanduser(path)).absolute()


def _cache_folder() -> Path:
    if folder := cache_folder():
        return folder
    raise TableError(
        f"there is no home folder to keep the table in; name a file with --table or ${TABLE_VARIABLE}"
    )
