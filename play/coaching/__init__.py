"""Reviews, remarks, puzzles and the card."""

from .advice import CardAdvice, consult_card
from .five_rules import card
from .mirroring import mirror
from .puzzles import Puzzle, find_puzzle
from .remarks import PERSONALITIES, commentary, latest_remark
from .review import Review, review_game

__all__ = [
    "PERSONALITIES",
    "CardAdvice",
    "Puzzle",
    "Review",
    "card",
    "commentary",
    "consult_card",
    "find_puzzle",
    "latest_remark",
    "mirror",
    "review_game",
]
