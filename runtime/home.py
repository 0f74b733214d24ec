"""The user's cache folder."""

from contextlib import suppress
from pathlib import Path

import platformdirs


def cache_folder() -> Path | None:
    """None if the user has no home."""
    with suppress(RuntimeError):
        folder = platformdirs.user_cache_path("quantik-tablebase", appauthor=False)
        if folder.is_absolute():  # else it starts with a ~ that stands for nothing
            return folder
    return None
