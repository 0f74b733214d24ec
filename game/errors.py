"""The errors of the game itself."""

from typing import Any, Self

from ..runtime.errors import QuantikError


class GameError(QuantikError, ValueError):
    """The base of the errors about positions and moves.

    `cells`, `move_number`, `played` and `index` give the cause as data. Each is None where it does not apply.
    """

    move_number: int | None = None
    """In a list of moves, from 1."""

    played: list[str] | None = None
    """The moves before that one, which are legal."""

    index: object = None
    """In a batch: the entry's index, which for pandas is its label."""

    def __init__(self, message: str, cells: list[int] | None = None) -> None:
        super().__init__(message)
        self.cells = cells
        """The indices of the cells at fault."""

    def at(self, place: str, **data: Any) -> Self:
        """This error, with where it arose."""
        self.args = (f"{place}: {self}",)
        vars(self).update(data)
        return self


class NotationError(GameError):
    """Text or an array that cannot be read as a position or a move."""

    code = "bad_notation"


class SpellingError(GameError):
    """A question has both a QFEN and a board, or only one of a board and the colour to move."""


class IllegalPositionError(GameError):
    """A readable board that no game reaches."""

    code = "illegal_position"


class IllegalMoveError(GameError):
    """A readable move that the rules forbid."""

    code = "illegal_move"


class GameOverError(GameError):
    """A move was asked of a finished game."""

    code = "game_over"


class RulesError(GameError):
    """The rules do not exist, or a position or a table has other rules than the caller asked for."""

    code = "wrong_rules"
