"""Where the table lives."""

import os
from contextlib import suppress
from pathlib import Path

import platformdirs

from ..runtime import PathLike
from .errors import TableError
from .format import FORMAT_VERSION

TABLE_VARIABLE = "QUANTIK_TABLE"


def table_path(path: PathLike | None = None) -> Path:
    """The given path, else $QUANTIK_TABLE, else a file in the user's cache folder."""
    if path is None:
        path = os.environ.get(TABLE_VARIABLE) or _cache_folder() / f"quantik-v{FORMAT_VERSION}.lmdb"
    return Path(os.path.expanduser(path)).absolute()


def _cache_folder() -> Path:
    with suppress(RuntimeError):
        folder = platformdirs.user_cache_path("quantik-tablebase", appauthor=False)
        if folder.is_absolute():  # else it starts with a ~ that stands for nothing
            return folder
    raise TableError(
        f"there is no home folder to keep the table in; name a file with --table or ${TABLE_VARIABLE}"
    )
