"""The game of Quantik. The modules here are positions and games, and each folder has another job."""

from ..runtime.errors import QuantikError
from .batches.conversions import random_symmetries, to_boards, to_qfens
from .batches.tensors import action_flags, board_planes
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
