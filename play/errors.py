"""Requests that the opponents and the coach cannot meet."""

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
