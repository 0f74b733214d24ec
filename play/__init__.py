"""Opponents, coaching and judging, on top of a `Tablebase`."""

from .coaching import (
    PERSONALITIES,
    CardAdvice,
    Puzzle,
    Review,
    card,
    commentary,
    consult_card,
    find_puzzle,
    latest_remark,
    review_game,
)
from .dice import Dice
from .errors import AgentError, NoPuzzleError, SeatError, UnknownEngineError, UnknownPersonalityError, side_of
from .judging import (
    STRONGEST,
    WEAKEST,
    AgentReport,
    Audit,
    Strategy,
    audit_strategy,
    get_strategy,
    grade_agent,
    is_function_name,
    isolated,
    load_agent,
)
from .opponents import ENGINES, SIGHT_BY_RATING, Certainty, Engine, get_engine, has_ratings
from .warming import load_kernels

__all__ = [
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
    "has_ratings",
    "is_function_name",
    "isolated",
    "latest_remark",
    "load_agent",
    "load_kernels",
    "review_game",
    "side_of",
]
