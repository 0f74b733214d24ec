"""The complete solution of the board game Quantik.

The names here are imported on first use, so that the command line's `--help` does not wait for Numba.
"""

from importlib import import_module
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from .builder import ensure_table
    from .game import Game, Move, Position, QuantikError
    from .lookup import Tablebase
else:

    def __getattr__(name: str) -> object:
        if name not in __all__:
            raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
        package = {"Tablebase": "lookup", "ensure_table": "builder"}.get(name, "game")
        try:
            return getattr(import_module(f"{__name__}.{package}"), name)
        except AttributeError as error:  # Python would take it to mean that we have no such name.
            raise ImportError(f"importing {__name__}.{package} failed: {error}") from error

    def __dir__() -> list[str]:
        return [*globals(), *__all__]


__all__ = ["Game", "Move", "Position", "QuantikError", "Tablebase", "ensure_table"]
