"""A wrapper around other people's agents, which times them and says where and why they fail."""

import os
import time
import traceback
from numbers import Real

from ...game import Move, Position
from ...game.move import MoveLike
from ...runtime.errors import quoted
from ..errors import AgentError
from .asking import Strategy

_PYTHONS_OWN = os.path.dirname(os.__file__), "<frozen"
_OUR_PACKAGE = __name__.partition(".")[0]


def described(error: BaseException) -> str:
    """The error, with the deepest line of the agent's own code that it passed, or else of another package."""
    own_line = installed_line = ""
    for frame, number in traceback.walk_tb(error.__traceback__):
        file = frame.f_code.co_filename
        if frame.f_globals.get("__name__", "").startswith(_OUR_PACKAGE):
            continue
        if "site-packages" in file:
            installed_line = f" (at {file}, line {number})"
        elif not file.startswith(_PYTHONS_OWN):
            own_line = f" (at {file}, line {number})"
    return f"{type(error).__name__}: {error}{own_line or installed_line}"


def failed(position: Position, error: BaseException) -> AgentError:
    cause = error if isinstance(error, AgentError) else f"the agent raised {described(error)}"
    return AgentError(f"in {position}, {cause}")


def too_late(position: Position, timeout: float) -> AgentError:
    return AgentError(f"in {position}, the agent gave no move within {timeout:g} s")


def seconds_of(timeout: object) -> float:
    if not (isinstance(timeout, Real) and 0 < float(timeout) <= 86_400):
        raise AgentError(f"a timeout is more than 0 seconds and at most a day, not {quoted(timeout)}")
    return float(timeout)


def guarded(agent: Strategy, timeout: float) -> Strategy:
    """The agent, raising `AgentError` if it raises an `Exception` or answers late. Nothing interrupts it."""
    seconds = seconds_of(timeout)

    def strategy(position: Position, last_move: Move | None) -> MoveLike:
        deadline = time.monotonic() + seconds
        try:
            choice = agent(position, last_move)
        except Exception as error:
            raise failed(position, error) from error
        if time.monotonic() >= deadline:
            raise too_late(position, seconds)
        return choice

    return strategy
