"""Opponents, coaching and judging, on top of a `Tablebase`."""

from .coaching.advice import CardAdvice, consult_card
from .coaching.five_rules import card
from .coaching.puzzles import Puzzle, find_puzzle
from .coaching.remarks import commentary
from .coaching.review import Review, ReviewedMove, review_game
from .errors import AgentError, NoPuzzleError, SeatError, UnknownEngineError, UnknownPersonalityError
from .judging.audit import Audit, audit_strategy
from .judging.grading import AgentReport, grade_agent
from .opponents.engines import ENGINES, Engine, get_engine
from .warming import compile_ahead

__all__ = [
    "ENGINES",
    "AgentError",
    "AgentReport",
    "Audit",
    "CardAdvice",
    "Engine",
    "NoPuzzleError",
    "Puzzle",
    "Review",
    "ReviewedMove",
    "SeatError",
    "UnknownEngineError",
    "UnknownPersonalityError",
    "audit_strategy",
    "card",
    "commentary",
    "compile_ahead",
    "consult_card",
    "find_puzzle",
    "get_engine",
    "grade_agent",
    "review_game",
]
