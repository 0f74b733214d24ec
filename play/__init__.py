"""Opponents and coaching, on top of a `Tablebase`."""

from .audit import Audit, Strategy, audit_strategy
from .commentary import PERSONALITIES, commentary, latest_remark
from .engines import ENGINES, Engine, get_engine
from .errors import NoPuzzleError, SeatError, UnknownEngineError, UnknownPersonalityError
from .puzzles import Puzzle, find_puzzle
from .review import Review, ReviewedMove, review_game
from .strategies import get_strategy

__all__ = [
    "ENGINES",
    "PERSONALITIES",
    "Audit",
    "Engine",
    "NoPuzzleError",
    "Puzzle",
    "Review",
    "ReviewedMove",
    "SeatError",
    "Strategy",
    "UnknownEngineError",
    "UnknownPersonalityError",
    "audit_strategy",
    "commentary",
    "find_puzzle",
    "get_engine",
    "get_strategy",
    "latest_remark",
    "review_game",
]
