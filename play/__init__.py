"""Opponents, coaching and judging, on top of a `Tablebase`."""

from .advice import CardAdvice, consult_card
from .agents import load_agent
from .audit import Audit, Strategy, audit_strategy
from .card import card
from .commentary import PERSONALITIES, commentary, latest_remark
from .dice import Dice
from .engines import ENGINES, SIGHT_BY_RATING, Certainty, Engine, get_engine
from .errors import AgentError, NoPuzzleError, SeatError, UnknownEngineError, UnknownPersonalityError
from .grading import AgentReport, grade_agent
from .puzzles import DEFAULT_PUZZLE_PLIES, Puzzle, find_puzzle
from .rating import STRONGEST, WEAKEST
from .review import Review, ReviewedMove, review_game
from .strategies import get_strategy

__all__ = [
    "DEFAULT_PUZZLE_PLIES",
    "ENGINES",
    "PERSONALITIES",
    "SIGHT_BY_RATING",
    "STRONGEST",
    "WEAKEST",
    "AgentError",
    "AgentReport",
    "Audit",
    "CardAdvice",
    "Certainty",
    "Dice",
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
    "card",
    "commentary",
    "consult_card",
    "find_puzzle",
    "get_engine",
    "get_strategy",
    "grade_agent",
    "latest_remark",
    "load_agent",
    "review_game",
]
