"""The record of a game: where it started and what was played."""

from collections.abc import Iterable

from .errors import IllegalMoveError, NotationError
from .move import Move, MoveLike
from .movelist import split_moves
from .position import Position, PositionLike, as_position
from .qfen import EMPTY_QFEN


class Game:
    """Legal moves played from a start, with every position on the way.

    `Game("1. Aa1 Bb2")` or `Game(["Aa1", 21], start=qfen)`. An unreadable or illegal move raises
    `NotationError` or `IllegalMoveError`, with its number in the list.
    """

    __slots__ = ("moves", "positions")

    def __init__(self, moves: str | Iterable[MoveLike] = (), start: PositionLike = EMPTY_QFEN) -> None:
        played: list[Move] = []
        positions = [as_position(start)]
        listed = split_moves(moves) if isinstance(moves, str) else moves
        try:
            for move in map(Move.parse, listed):
                positions.append(positions[-1].play(move))
                played.append(move)
        except (NotationError, IllegalMoveError) as error:
            raise type(error)(f"move {len(positions)}: {error}") from None
        self.moves = tuple(played)
        self.positions = tuple(positions)
        """The start, then the position after each move."""

    @property
    def position(self) -> Position:
        """Where the game stands."""
        return self.positions[-1]

    @property
    def last_move(self) -> Move | None:
        return self.moves[-1] if self.moves else None

    def play(self, move: MoveLike) -> "Game":
        """This game with one more move."""
        return Game((*self.moves, move), self.positions[0])

    def __str__(self) -> str:
        return " ".join(map(str, self.moves))

    def __repr__(self) -> str:
        return f"Game({str(self)!r}, start={self.positions[0].qfen!r})"
