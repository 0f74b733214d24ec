"""An agent's rating on our ladder, from games in both seats against the engines nearest to it."""

import math
from typing import Literal, NamedTuple

import numpy as np

from ..opponents.engines import ENGINES, Engine

LADDER = {engine.rating: engine for engine in ENGINES.values() if engine.rating}
WEAKEST, STRONGEST = min(LADDER), max(LADDER)

_STEP = 100
_LONGEST_STRIDE = 400
_POINTS_PER_LOGIT = 400 / math.log(10)

# How far past an end a rating must be to count as off the ladder. Perfect play is about 75 past the top.
_LEAST_EXCESS = 40


class Rating(NamedTuple):
    """`margin` is the half-width of a 95% interval. Off the ladder there is no number."""

    rating: int | None
    margin: int | None
    off_ladder: Literal["below", "above"] | None


class Staircase:
    """Picks each opponent by the results so far: up after two wins, down after two losses.

    The games thus gather where the agent scores half, and it is there that the ladder's steps were measured.
    """

    def __init__(self) -> None:
        self._level = (WEAKEST + STRONGEST) / 2
        self._results: list[tuple[int, int]] = []

    @property
    def opponent(self) -> Engine:
        return LADDER[self._rung]

    @property
    def _rung(self) -> int:
        return _STEP * round(self._level / _STEP)

    def record_pair(self, wins: int) -> None:
        """The agent's wins in two games against `opponent`, one from each seat."""
        self._results.append((self._rung, wins))
        stride = max(_LONGEST_STRIDE / math.sqrt(len(self._results)), _STEP / 4)
        self._level = min(max(self._level + stride * (wins - 1), WEAKEST), STRONGEST)

    def rating(self) -> Rating:
        """The rating whose expected score is the real one. The first games, a search, do not count."""
        rungs, wins = np.array(self._results[len(self._results) // 10 :]).T
        ratings = np.arange(WEAKEST - 1000, STRONGEST + 1000)
        levels, pairs = np.unique(rungs, return_counts=True)
        chances = 1 / (1 + np.exp((levels - ratings[:, None]) / _POINTS_PER_LOGIT))
        # Half a win and half a loss keep a clean sweep finite.
        score = (wins.sum() + 0.5) / (2 * len(wins) + 1)
        fit = np.abs(chances @ pairs / len(wins) - score).argmin()
        rating, information = int(ratings[fit]), 2 * pairs @ (chances[fit] * (1 - chances[fit]))
        margin = math.ceil(1.96 * _POINTS_PER_LOGIT / math.sqrt(information))
        if max(WEAKEST - rating, rating - STRONGEST) > max(_LEAST_EXCESS, margin):
            return Rating(None, None, "below" if rating < WEAKEST else "above")
        return Rating(min(max(rating, WEAKEST), STRONGEST), margin, None)
