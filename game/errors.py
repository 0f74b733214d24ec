"""The errors of the game itself."""

from ..runtime import QuantikError


class NotationError(QuantikError, ValueError):
    """Text or an array that cannot be read as a position or a move."""

    code = "bad_notation"


class IllegalPositionError(QuantikError, ValueError):
    """A readable board that no game reaches."""

    code = "illegal_position"


class IllegalMoveError(QuantikError, ValueError):
    """A readable move that the rules forbid."""

    code = "illegal_move"


class GameOverError(QuantikError, ValueError):
    """A move was asked of a finished game."""

    code = "game_over"
