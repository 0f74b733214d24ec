"""The answers that a table gives. There are few distinct ones, so each is made once and shared."""

from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray

from ..game import Move
from ..game.kernels.distance import MAX_DISTANCE, Outcome, outcome_of
from ..game.move import MOVES


@dataclass(frozen=True, slots=True)
class Value:
    """The result of perfect play for the player to move.

    `outcome` is "win" or "loss", and `plies` is the number of single moves to the end. A finished game is a
    loss in 0.
    """

    outcome: Outcome
    plies: int


@dataclass(frozen=True, slots=True)
class RankedMove:
    """A move and its value for the player who makes it. `plies` counts the move itself.

    It prints as its move, and you can use it wherever a `Move` is accepted.
    """

    move: Move
    outcome: Outcome
    plies: int

    def __index__(self) -> int:
        return self.move.action_index

    def __str__(self) -> str:
        return str(self.move)


VALUES = tuple(Value(outcome_of(distance), distance) for distance in range(MAX_DISTANCE + 1))
"""By distance."""

RANKED_MOVES = tuple(
    RankedMove(move, outcome_of(distance), distance) for distance in range(MAX_DISTANCE + 2) for move in MOVES
)
"""By 64 * distance + action."""


def keeps_outcome(plies: NDArray[np.int8] | NDArray[np.uint8]) -> NDArray[np.bool_]:
    """For rows of `moves_many`: the winning actions, or every legal one where none wins."""
    wins = (plies & 1).view(np.bool_)
    return wins | (plies > 0) & ~wins.any(axis=1, keepdims=True)


def is_best_move(plies: NDArray[Any], best_plies: NDArray[Any]) -> NDArray[np.bool_]:
    """For rows of `moves_many`, and each row's own plies: the actions that are as good as any other."""
    is_best: NDArray[np.bool_] = (plies == best_plies[:, None]) & (plies > 0)
    return is_best
