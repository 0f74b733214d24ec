"""Compiling ahead of use."""

from collections.abc import Callable

import numpy as np

from ..db.queries import load_query_kernels
from ..game import Game, Position, to_boards, to_qfens
from ..game.batch import read_standard_texts
from ..game.kernels.many import try_actions
from .coaching.five_rules import card
from .opponents.styles import load_style_kernels


def compile_ahead() -> None:
    """Compile the functions that answering needs, or load them from the cache, so that no move waits later.

    This takes a few seconds the first time after an install, and a fraction of a second afterwards.
    """
    load_kernels()


def load_kernels(backwards: bool = False) -> None:
    """The most used kernels come first, or last with `backwards`. No table is needed."""
    game = Game("Aa1")
    position = game.position
    steps: list[Callable[[], object]] = [
        lambda: (position.qfen, position.ply),
        *(position.canonical, position.legal_moves, position.completing_moves, position.completed_zones),
        lambda: read_standard_texts(game.qfens(), None),
        lambda: (Position(to_boards([position])[0]), to_qfens(to_boards([position]))),
        load_query_kernels,
        load_style_kernels,
        lambda: try_actions(np.array(game.states), np.zeros(2, np.uint8)),
        lambda: card(position),
    ]
    for step in steps[:: -1 if backwards else 1]:
        step()
