"""Proving or refuting a strategy by playing every possible game against it."""

from collections.abc import Callable
from dataclasses import dataclass

from ..game import Game, IllegalMoveError, Move, MoveLike, NotationError, Position
from .errors import check_seat

Strategy = Callable[[Position, Move | None], MoveLike]
"""A deterministic move from the position and the opponent's last move, which is None at the start."""

Line = tuple[Move, ...]


@dataclass(frozen=True, slots=True)
class Audit:
    """`refutation` is a shortest game that the strategy loses. `decisions` counts the moves asked of it."""

    refutation: Game | None
    decisions: int

    @property
    def proven(self) -> bool:
        """Whether the strategy wins against every reply."""
        return self.refutation is None


def _answer(strategy: Strategy, position: Position, line: Line) -> tuple[Position, Move]:
    choice = strategy(position, line[-1] if line else None)
    try:
        move = Move.parse(choice)
        return position.play(move), move
    except (NotationError, IllegalMoveError) as error:
        raise type(error)(f"the strategy's answer to '{Game(line)}' cannot be played: {error}") from None


def audit_strategy(strategy: Strategy, seat: int) -> Audit:
    """Try every line of play against a strategy in seat 0 (first player) or 1.

    Nothing is assumed of the strategy, not even symmetry. If it returns a move that cannot be played,
    raises `IllegalMoveError` or `NotationError` with the game that led there.
    """
    check_seat(seat)
    # Each position with the opponent to move, and one way there. All have the same ply: breadth first.
    frontier: dict[Position, Line] = {Position(): ()}
    decisions = 0
    if seat == 0:
        position, move = _answer(strategy, Position(), ())
        frontier, decisions = {position: (move,)}, 1
    while frontier:
        following: dict[Position, Line] = {}
        for position, line in frontier.items():
            for reply in position.legal_moves():
                faced, line_faced = position.play(reply), (*line, reply)
                if faced.is_over:
                    return Audit(Game(line_faced), decisions)
                answered, move = _answer(strategy, faced, line_faced)
                decisions += 1
                if not answered.is_over:
                    following.setdefault(answered, (*line_faced, move))
        frontier = following
    return Audit(None, decisions)
