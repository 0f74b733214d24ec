"""The Flask app.

Its functions import what they need, as the server's supervisor loads this package and has no use for Numba.
"""

from collections.abc import Callable
from functools import partial
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from flask import Flask

    from ..lookup import Tablebase
    from ..runtime import PathLike

__all__ = ["create_app", "prepare_app"]


def create_app(table_path: "PathLike | None" = None) -> "Flask":
    """A Flask app that answers from the given table, else $QUANTIK_TABLE, else the default one.

    The table is loaded before this returns. Raises `TableError`.
    """
    from ..lookup import Tablebase

    return _app_from(partial(Tablebase.open, table_path))


def prepare_app(table: "Tablebase") -> Callable[[], "Flask"]:
    """Check the table and compile the kernels, once for all workers.

    Returns a function that makes the app in any process, whatever has become of the table's file.
    """
    from .app import load_kernels

    snapshot = table.snapshot()
    load_kernels(table)
    return partial(_app_from, snapshot)


def _app_from(open_table: Callable[[], "Tablebase"]) -> "Flask":
    from .app import build_app

    return build_app(open_table())
