"""Compiling ahead of use."""

import numpy as np

from ..db.queries import load_query_kernels
from ..game import Game, Position, to_boards, to_qfens
from ..game.kernels.many import try_actions
from .coaching.five_rules import card
from .opponents.styles import load_style_kernels


def compile_ahead() -> None:
    """Compile the functions that answering needs, or load them from the cache, so that no move waits later.

    This takes a few seconds the first time after an install, and a fraction of a second afterwards.
    """
    # No result is used. The calls are here for the kernels that they reach.
    game = Game("Aa1")
    position = game.position
    position.canonical()
    position.legal_moves()
    position.completing_moves()
    position.completed_zones()
    position.diagram()
    boards = to_boards(game.qfens())
    to_qfens(boards)
    card(Position(boards[position.ply]))
    try_actions(np.array(game.states), np.zeros(2, np.uint8))
    load_query_kernels()
    load_style_kernels()
