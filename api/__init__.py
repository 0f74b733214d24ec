"""The HTTP API and the explorer page."""

from typing import TYPE_CHECKING

from ..db import PathLike
from ..lookup import Tablebase

if TYPE_CHECKING:
    from flask import Flask

__all__ = ["create_app"]


def create_app(table_path: PathLike | None = None) -> "Flask":
    """A WSGI app that answers from the given table, else $QUANTIK_TABLE, else the default one.

    The table is loaded before this returns. Raises `TableError`.
    """
    from .app import build_app  # the CLI prints this package's bodies, and should not wait for Flask

    return build_app(Tablebase.open(table_path))
