"""Distances: the plies left in a game when the winner hurries and the loser stalls.

The last mover always wins, so an odd distance is a win for the side to move and an even one a loss.
"""

from typing import Literal

from .compiled import helper

Outcome = Literal["win", "loss"]

MAX_DISTANCE = 11
WORST_RANK = 32


def outcome_of(distance: int) -> Outcome:
    return "win" if distance % 2 else "loss"


def plies_text(distance: int) -> str:
    return "1 ply" if distance == 1 else f"{distance} plies"


@helper
def rank_of(distance: int) -> int:
    """Lower is better for the mover: the fastest win first, then the slowest loss."""
    return distance if distance & 1 else WORST_RANK - distance


@helper
def better(distance: int, other: int) -> int:
    """The distance that the mover prefers. Any move is better than 0, which is having none."""
    return distance if rank_of(distance) <= rank_of(other) else other
