"""The answers that a table gives. There are few distinct ones, so each is made once and shared."""

from dataclasses import dataclass

from ..game import Move, Outcome
from ..game.distance import MAX_DISTANCE, outcome_of, rank_of
from ..game.move import MOVES
from ..game.rules import ACTION_COUNT


@dataclass(frozen=True, slots=True)
class Value:
    """The result of perfect play for the side to move, and the plies to it. A finished game is lost in 0."""

    outcome: Outcome
    plies: int


@dataclass(frozen=True, slots=True)
class RankedMove:
    """A move and its value for the player who makes it, counting the move itself.

    It prints as its move, and can be played wherever a move can.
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

RANKED_MOVES = {
    ACTION_COUNT * rank_of(distance) + move.action_index: RankedMove(move, outcome_of(distance), distance)
    for distance in range(1, MAX_DISTANCE + 2)
    for move in MOVES
}
"""By the keys of `Reader.ranking`."""
