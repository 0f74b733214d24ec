"""Where the table lives."""

import os
from pathlib import Path

import platformdirs

from .format import FORMAT_VERSION

PathLike = str | os.PathLike[str]

TABLE_VARIABLE = "QUANTIK_TABLE"


def table_path(path: PathLike | None = None) -> Path:
    """The given path, else $QUANTIK_TABLE, else a file in the user's cache folder."""
    if path is None:
        cached = platformdirs.user_cache_path("quantik-tablebase", appauthor=False)
        path = os.environ.get(TABLE_VARIABLE) or cached / f"quantik-v{FORMAT_VERSION}.lmdb"
    return Path(os.path.expanduser(path)).absolute()
