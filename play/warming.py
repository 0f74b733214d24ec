"""Compiling ahead of use."""

from collections.abc import Callable

import numpy as np

from ..db.queries import load_query_kernels
from ..game import Game
from ..game.batch import read_standard_texts
from ..game.kernels.many import try_actions
from .coaching.five_rules import card
from .opponents.styles import load_style_kernels


def load_kernels(backwards: bool = False) -> None:
    """Compile or load all that answering needs, the likeliest first or last. That takes no table."""
    game = Game("Aa1")
    position = game.position
    steps: list[Callable[[], object]] = [
        lambda: (position.qfen, position.ply),
        *(position.canonical, position.legal_moves, position.completing_moves, position.completed_zones),
        lambda: read_standard_texts(game.qfens(), None),
        load_query_kernels,
        load_style_kernels,
        lambda: try_actions(np.array(game.states), np.zeros(2, np.uint8)),
        lambda: card(position),
    ]
    for step in steps[:: -1 if backwards else 1]:
        step()
