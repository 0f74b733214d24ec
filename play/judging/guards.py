"""Wrappers around other people's agents, which limit their time and say where and why they fail."""

import os
import signal
import threading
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
_AT_ONCE = 1e-6  # A delay of 0 would turn the alarm off.


class _OutOfTime(BaseException):
    """Not an Exception, so that an agent's own `except` does not swallow it."""


def _interrupt(*signal_and_frame: object) -> None:
    raise _OutOfTime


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


def _is_from_a_signal_handler(error: BaseException) -> bool:
    """Whether the host program raised the error, from a handler that happened to interrupt the agent."""
    handlers = {getattr(signal.getsignal(number), "__code__", None) for number in signal.valid_signals()}
    return any(frame.f_code in handlers for frame, _ in traceback.walk_tb(error.__traceback__))


def too_late(position: Position, timeout: float) -> AgentError:
    return AgentError(f"in {position}, the agent gave no move within {timeout:g} s")


def checked(agent: Strategy, timeout: float) -> Strategy:
    """The agent, raising `AgentError` if it fails or answers late. An exit passes through."""

    def strategy(position: Position, last_move: Move | None) -> MoveLike:
        deadline = time.monotonic() + timeout
        try:
            choice = agent(position, last_move)
        except BaseException as error:
            if isinstance(error, KeyboardInterrupt | SystemExit) or _is_from_a_signal_handler(error):
                raise
            if time.monotonic() >= deadline or isinstance(error, _OutOfTime):
                raise too_late(position, timeout) from None
            cause = error if isinstance(error, AgentError) else f"the agent raised {described(error)}"
            raise AgentError(f"in {position}, {cause}") from error
        if time.monotonic() >= deadline:
            raise too_late(position, timeout)
        return choice

    return strategy


def seconds_of(timeout: object) -> float:
    if not (isinstance(timeout, Real) and 0 < float(timeout) <= 86_400):
        raise AgentError(f"a timeout is more than 0 seconds and at most a day, not {quoted(timeout)}")
    return float(timeout)


def _may_use_the_alarm(seconds: float) -> bool:
    """Only the main thread has an alarm, and not on Windows. If the host's is due sooner, it must ring."""
    if not hasattr(signal, "setitimer") or threading.current_thread() is not threading.main_thread():
        return False
    hosts_delay, _ = signal.getitimer(signal.ITIMER_REAL)
    return hosts_delay == 0 or hosts_delay > seconds


def guarded(agent: Strategy, timeout: float) -> Strategy:
    """`checked`, and interrupted when its time is up, where Python can do that."""
    seconds = seconds_of(timeout)

    def interruptible(position: Position, last_move: Move | None) -> MoveLike:
        if not _may_use_the_alarm(seconds):
            return agent(position, last_move)
        started = time.monotonic()
        hosts_handler = signal.signal(signal.SIGALRM, _interrupt)
        hosts_delay, hosts_interval = signal.setitimer(signal.ITIMER_REAL, seconds)
        try:
            return agent(position, last_move)
        finally:
            signal.setitimer(signal.ITIMER_REAL, 0)
            signal.signal(signal.SIGALRM, hosts_handler)
            if hosts_delay:
                delay_left = max(hosts_delay - (time.monotonic() - started), _AT_ONCE)
                signal.setitimer(signal.ITIMER_REAL, delay_left, hosts_interval)

    return checked(interruptible, seconds)
