"""The record of a game: where it started and what was played."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from ..constants import Rules
from .batches.texts import qfens_of
from .errors import GameError
from .faults import explain_move
from .kernels.rules import NO_STATE, try_action
from .move import Move, MoveLike
from .notation.movelist import read_moves, refuse_later_beginning
from .notation.qfen import EMPTY_QFEN
from .pictures.picture import Marks, Values
from .position import Position, PositionLike, picture_of, position_at, state_of


def _after(played: Sequence[Move], error: GameError) -> GameError:
    """The error, as that of the move which follows the `played` moves."""
    number = len(played) + 1
    return error.at(f"move {number}", move_number=number, played=list(map(str, played)))


@dataclass(frozen=True, init=False, repr=False)
class Game:
    """An immutable record of legal moves, played from a `start` position.

    Write `Game("1. Aa1 Bb2")` or `Game(["Aa1", 21], start=qfen)`. If `start` is a `Position`, the game has
    that position's rules. Otherwise the default `rules` are "standard". A bad move raises `NotationError` or
    `IllegalMoveError`, and the error has its `move_number`.
    """

    start: Position
    moves: tuple[Move, ...]

    def __init__(
        self,
        moves: str | Iterable[MoveLike] = (),
        start: PositionLike = EMPTY_QFEN,
        rules: Rules | None = None,
    ) -> None:
        first = Position(start, rules)
        played: list[Move] = []
        states = [state_of(first)]
        try:
            if isinstance(moves, str) and first.ply == 0:
                refuse_later_beginning(moves)
            for move in read_moves(moves):
                state = try_action(states[-1], move.action_index)
                if state == NO_STATE:
                    raise explain_move(states[-1], move, first.players)
                states.append(state)
                played.append(move)
        except GameError as error:
            raise _after(played, error) from None
        self.states: tuple[int, ...]
        vars(self).update(start=first, moves=tuple(played), states=tuple(states))  # The class is frozen.

    @cached_property
    def positions(self) -> tuple[Position, ...]:
        """The start, and then the position after each move."""
        return tuple(position_at(state, self.start.players) for state in self.states)

    def qfens(self) -> list[str]:
        """Return the QFEN of each of the `positions`."""
        return qfens_of(np.array(self.states))

    @property
    def position(self) -> Position:
        """The position after the last move."""
        return position_at(self.states[-1], self.start.players)

    @property
    def rules(self) -> Rules:
        """The rules of this game."""
        return self.start.rules

    @property
    def last_move(self) -> Move | None:
        """The last move, or None if there is no move yet."""
        return self.moves[-1] if self.moves else None

    def play(self, move: MoveLike) -> "Game":
        """Return this game with one more move. Raises `NotationError` or `IllegalMoveError`."""
        try:
            last = Move.parse(move)
        except GameError as error:
            raise _after(self.moves, error) from None
        return Game([*self.moves, last], self.start)

    def svg(self, marks: Marks = (), values: Values = ()) -> str:
        """Return a picture of the `position` as SVG, with a ring on the last move. See `Position.svg`."""
        return picture_of(self.position, self.last_move, marks, values)

    def _repr_svg_(self) -> str:
        """For notebooks."""
        return self.svg()

    def __str__(self) -> str:
        return " ".join(map(str, self.moves))

    def __repr__(self) -> str:
        return f"Game({str(self)!r}, start={repr(self.start).removeprefix('Position(')}"


GameLike = Game | str | Iterable[MoveLike]
"""A `Game`, or the moves of a game from the empty board."""


def as_game(game: GameLike, rules: Rules) -> Game:
    """Raises `RulesError` for a `Game` that has other rules."""
    if not isinstance(game, Game):
        return Game(game, rules=rules)
    state_of(game.start, rules)
    return game
