"""The game of Quantik: its rules, notation and symmetries."""

from .distance import Outcome
from .errors import GameOverError, IllegalMoveError, IllegalPositionError, NotationError, QuantikError
from .move import Move, MoveLike
from .position import Position, PositionLike, Status
from .record import Game

__all__ = [
    "Game",
    "GameOverError",
    "IllegalMoveError",
    "IllegalPositionError",
    "Move",
    "MoveLike",
    "NotationError",
    "Outcome",
    "Position",
    "PositionLike",
    "QuantikError",
    "Status",
]
