"""Distances: the plies left in a game when the winner hurries and the loser stalls.

The last mover always wins, so an odd distance is a win for the side to move and an even one a loss.
"""

from typing import Literal

import numpy as np

from ...runtime.compiling.decorators import helper

Outcome = Literal["win", "loss"]

MAX_DISTANCE = 11
UNSEEN = MAX_DISTANCE + 1
"""Stands for a distance that does not show on the board."""

BEST_FIRST = np.array([*range(1, MAX_DISTANCE + 1, 2), *range(MAX_DISTANCE + 1, 0, -2)])
"""A move's distances as the mover prefers them: the fastest win first, then the slowest loss."""

_RANK = np.array([[*BEST_FIRST, 0].index(distance) for distance in range(UNSEEN + 1)])


@helper
def better(distance: int, other: int) -> int:
    """The distance that the mover prefers. Any move is better than 0, which is having none."""
    return distance if _RANK[distance] <= _RANK[other] else other


def outcome_of(distance: int) -> Outcome:
    return "win" if distance % 2 else "loss"


def plies_text(distance: int) -> str:
    return "1 ply" if distance == 1 else f"{distance} plies"
