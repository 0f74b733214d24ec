"""The game of Quantik: positions, moves, their notation and their errors."""

from ..runtime.errors import QuantikError
from .batch import random_symmetries, to_boards, to_qfens
from .errors import (
    GameError,
    GameOverError,
    IllegalMoveError,
    IllegalPositionError,
    NotationError,
    RulesError,
)
from .move import Move
from .position import Position
from .record import Game
from .tensors import action_flags, board_planes

__all__ = [
    "Game",
    "GameError",
    "GameOverError",
    "IllegalMoveError",
    "IllegalPositionError",
    "Move",
    "NotationError",
    "Position",
    "QuantikError",
    "RulesError",
    "action_flags",
    "board_planes",
    "random_symmetries",
    "to_boards",
    "to_qfens",
]
