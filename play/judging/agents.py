"""Other people's agents as strategies: a Python function, or a server that speaks the engine protocol."""

import os
import pkgutil
import re
import signal
import sys
import threading
import weakref
from numbers import Real
from operator import index
from urllib.parse import urlsplit

import msgspec
from msgspec import Struct

from ...constants import DEFAULT_TIMEOUT
from ...game import Move, MoveLike, Position
from ...lookup import Tablebase
from ...runtime import quoted
from ..errors import AgentError
from ..opponents import EngineConfig, EngineRequest
from .audit import Strategy
from .strategies import get_strategy

_LARGEST_ANSWER = 1 << 20


class _EngineAnswer(Struct):
    action_index: int


class _OutOfTime(BaseException):
    """Not an Exception, so that an agent's own `except` does not swallow it."""


def _interrupt(*signal_and_frame: object) -> None:
    raise _OutOfTime


def _within(seconds: float, agent: Strategy, position: Position, last_move: Move | None) -> MoveLike:
    """Python can interrupt a call only in the main thread, and not on Windows: elsewhere it waits."""
    if not hasattr(signal, "setitimer") or threading.current_thread() is not threading.main_thread():
        return agent(position, last_move)
    handler = signal.signal(signal.SIGALRM, _interrupt)
    timer = signal.setitimer(signal.ITIMER_REAL, seconds)
    try:
        return agent(position, last_move)
    finally:
        signal.setitimer(signal.ITIMER_REAL, *timer)
        signal.signal(signal.SIGALRM, handler)


def guarded(agent: Strategy, timeout: float = DEFAULT_TIMEOUT) -> Strategy:
    """The agent, raising `AgentError` with the position if it fails or takes too long."""
    if not (isinstance(timeout, Real) and 0 < timeout <= 86_400):
        raise AgentError(f"a timeout is more than 0 seconds and at most a day, not {quoted(timeout)}")

    def strategy(position: Position, last_move: Move | None) -> MoveLike:
        try:
            return _within(float(timeout), agent, position, last_move)
        except _OutOfTime:
            raise AgentError(f"in {position}, the agent gave no move within {timeout:g} s") from None
        except AgentError as error:
            raise AgentError(f"in {position}, {error}") from error
        except KeyboardInterrupt:
            raise
        except BaseException as error:
            raise AgentError(f"in {position}, the agent raised {type(error).__name__}: {error}") from error

    return strategy


def _imported(name: str) -> Strategy:
    module, _, attribute = name.rpartition(":")
    if not re.fullmatch(r"[\w.]+:[\w.]+", name):
        raise AgentError(f"{quoted(name)} is neither like package.module:function nor a URL with http://")
    if os.getcwd() not in sys.path:
        sys.path.insert(0, os.getcwd())
    try:
        function: Strategy = pkgutil.resolve_name(f"{module.removesuffix('.py')}:{attribute}")
    except (Exception, SystemExit) as error:
        raise AgentError(f"cannot load {quoted(name)}: {type(error).__name__}: {error}") from error
    if not callable(function):
        raise AgentError(f"{quoted(name)} is not a function of a position and the last move")
    return function


def _remote(url: str, seed: int, timeout: float) -> Strategy:
    from http.client import HTTPConnection, HTTPException, HTTPSConnection  # few runs need it

    try:
        parts = urlsplit(url)
        connect = HTTPSConnection if parts.scheme == "https" else HTTPConnection
        connection = connect(parts.netloc, timeout=timeout)
    except (ValueError, HTTPException) as error:
        raise AgentError(f"{quoted(url)} is not a usable URL: {error}") from None
    target = parts._replace(scheme="", netloc="", fragment="").geturl()

    def post(body: bytes) -> tuple[int, bytes]:
        connection.request("POST", target, body, {"Content-Type": "application/json"})
        response = connection.getresponse()
        return response.status, response.read(_LARGEST_ANSWER)

    def strategy(position: Position, last_move: Move | None) -> int:
        legal = [move.action_index for move in position.legal_moves()]
        request = EngineRequest(
            "quantik.engine-request.v1", position.qfen, position.side_to_move, legal, EngineConfig(seed)
        )
        try:
            try:
                status, content = post(msgspec.json.encode(request))
            except ConnectionError:  # a server may close a connection that we kept open
                connection.close()
                status, content = post(msgspec.json.encode(request))
            if status != 200:
                raise AgentError(
                    f"{url} answered {status}: {content[:300].decode(errors='replace').strip()!r}"
                )
            return msgspec.json.decode(content, type=_EngineAnswer).action_index
        except (OSError, HTTPException, msgspec.DecodeError) as error:
            raise AgentError(f"{url} gave no move: {error}") from None

    weakref.finalize(strategy, connection.close)
    return strategy


def load_agent(table: Tablebase, name: str, seed: int = 0, timeout: float = DEFAULT_TIMEOUT) -> Strategy:
    """One of our strategies or engines, `module:function` (found from the current folder too), or a URL.

    Raises `UnknownEngineError` or `AgentError`.
    """
    if name.startswith(("http://", "https://")):
        return guarded(_remote(name, index(seed), float(timeout)), timeout)
    return guarded(_imported(name), timeout) if ":" in name else get_strategy(table, name, seed)
