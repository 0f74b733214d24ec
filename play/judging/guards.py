"""Other people's agents as strategies, which say where and why they fail."""

import os
import pkgutil
import signal
import sys
import threading
import time
import traceback
from collections.abc import Iterator
from importlib.util import module_from_spec, spec_from_file_location
from itertools import repeat
from numbers import Real
from operator import attrgetter, index
from pathlib import Path

from ...constants import DEFAULT_TIMEOUT
from ...game import Move, Position
from ...game.move import MoveLike
from ...lookup import Tablebase
from ...runtime.errors import quoted
from ..errors import AgentError
from .asking import Strategy
from .strategies import get_strategy

_PYTHONS_OWN = os.path.dirname(os.__file__), "<frozen"
_OUR_PACKAGE = __name__.partition(".")[0]


class _OutOfTime(BaseException):
    """Not an Exception, so that an agent's own `except` does not swallow it."""


def _interrupt(*signal_and_frame: object) -> None:
    raise _OutOfTime


def _described(error: BaseException) -> str:
    """With the deepest line of the agent's own code that it passed, or else of an installed package."""
    frames = traceback.walk_tb(error.__traceback__)
    lines = [
        f"{frame.f_code.co_filename}, line {line}"
        for frame, line in frames
        if not frame.f_globals.get("__name__", "").startswith(_OUR_PACKAGE)
    ]
    installed = [line for line in lines if "site-packages" in line]
    own = [line for line in lines if line not in installed and not line.startswith(_PYTHONS_OWN)] or installed
    return f"{type(error).__name__}: {error}{f' (at {own[-1]})' if own else ''}"


def too_late(position: Position, timeout: float) -> AgentError:
    return AgentError(f"in {position}, the agent gave no move within {timeout:g} s")


def checked(agent: Strategy, timeout: float) -> Strategy:
    """The agent, raising `AgentError` with the position if it fails or answers late."""

    def strategy(position: Position, last_move: Move | None) -> MoveLike:
        deadline = time.monotonic() + timeout
        try:
            choice = agent(position, last_move)
        except KeyboardInterrupt:
            raise
        except BaseException as error:
            if time.monotonic() >= deadline or isinstance(error, _OutOfTime):
                raise too_late(position, timeout) from None
            cause = error if isinstance(error, AgentError) else f"the agent raised {_described(error)}"
            raise AgentError(f"in {position}, {cause}") from error
        if time.monotonic() >= deadline:
            raise too_late(position, timeout)
        return choice

    return strategy


def seconds_of(timeout: object) -> float:
    if not (isinstance(timeout, Real) and 0 < float(timeout) <= 86_400):
        raise AgentError(f"a timeout is more than 0 seconds and at most a day, not {quoted(timeout)}")
    return float(timeout)


def guarded(agent: Strategy, timeout: float) -> Strategy:
    """`checked`, and interrupted when its time is up, where Python can: in the main thread, off Windows."""
    seconds = seconds_of(timeout)

    def interruptible(position: Position, last_move: Move | None) -> MoveLike:
        if not hasattr(signal, "setitimer") or threading.current_thread() is not threading.main_thread():
            return agent(position, last_move)
        handler = signal.signal(signal.SIGALRM, _interrupt)
        timer = signal.setitimer(signal.ITIMER_REAL, seconds)
        try:
            return agent(position, last_move)
        finally:
            signal.setitimer(signal.ITIMER_REAL, *timer)
            signal.signal(signal.SIGALRM, handler)

    return checked(interruptible, seconds)


def _run_file(path: Path) -> object:
    """As a module that can import its neighbours, and whose name may be that of another."""
    spec = spec_from_file_location(path.stem, path)
    assert spec and spec.loader  # as for any .py file
    module = module_from_spec(spec)
    sys.modules.setdefault(path.stem, module)
    sys.path.insert(0, str(path.parent))
    spec.loader.exec_module(module)
    return module


def is_function_name(name: str) -> bool:
    return ":" in name and not name.startswith(("http://", "https://"))


def imported(name: str) -> Strategy:
    """The function of `module:function` or `path/file.py:function`."""
    place, _, attribute = name.rpartition(":")
    if not all(map(str.isidentifier, attribute.split("."))):
        raise AgentError(f"{quoted(name)} is neither like package.module:function nor a URL with http://")
    if os.getcwd() not in sys.path:
        sys.path.insert(0, os.getcwd())
    try:
        module = (
            _run_file(Path(place).absolute()) if place.endswith(".py") else pkgutil.resolve_name(f"{place}:")
        )
        function: Strategy = attrgetter(attribute)(module)
    except (Exception, SystemExit) as error:
        raise AgentError(f"cannot load {quoted(name)}: {_described(error)}") from error
    if not callable(function):
        raise AgentError(f"{quoted(name)} is not a function of a position and the last move")
    return function


def url_agent(url: str, seeds: Iterator[int], timeout: float) -> Strategy:
    from .remote import remote_agent  # http.client is slow to import

    return guarded(remote_agent(url, seeds, seconds_of(timeout)), timeout)


def load_agent(table: Tablebase, name: str, seed: int = 0, timeout: float = DEFAULT_TIMEOUT) -> Strategy:
    """One of our strategies or engines, `module:function` (found from the current folder too), or a URL.

    Raises `UnknownEngineError` or `AgentError`.
    """
    if ":" not in name:
        return get_strategy(table, name, seed)
    if is_function_name(name):
        return guarded(imported(name), timeout)
    return url_agent(name, repeat(index(seed)), timeout)
