"""The base of every error that the project raises, and the errors of the game itself."""


class QuantikError(Exception):
    """Base class. `code` names the kind of error for programs; the message is for people."""

    code = "error"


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


def quoted(text: object) -> str:
    """A user's input as it appears in a message: escaped, and cut short if it is long."""
    shown = repr(text)
    return shown if len(shown) <= 60 else f"{shown[:56]} ..."
