"""Requests that the opponents and the coach cannot meet."""

from ..game import Position
from ..runtime.errors import QuantikError


class UnknownEngineError(QuantikError, ValueError):
    """No opponent or strategy has that name."""

    code = "unknown_engine"


class UnknownPersonalityError(QuantikError, ValueError):
    """No commentator has that name."""

    code = "unknown_personality"


class NoPuzzleError(QuantikError, ValueError):
    """No position is a puzzle of that length."""

    code = "no_puzzle"


class SeatError(QuantikError, ValueError):
    """The seat does not exist, or the strategy is not meant for it."""

    code = "bad_seat"


class AgentError(QuantikError):
    """An agent cannot be loaded, or it raised, took too long or played a move that it cannot."""

    code = "agent_error"


def side_of(seat: int | str, start: Position | None = None) -> int:
    """0 or 1, for a seat that is one of those or, from a board by colour, a colour. Raises `SeatError`."""
    seats: tuple[object, ...] = 0, 1, *((start and start.colours) or ())
    if seat not in seats:
        raise SeatError(
            "a seat is 0 for the first player or 1 for the second, or with a board by colour upper or lower, "
            f"not {seat!r}"
        )
    return seats.index(seat) % 2
