"""A user's agent in a process of its own, because only a process can be stopped whatever it is doing."""

import ctypes
import gc
import multiprocessing
import os
import signal
import sys
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from multiprocessing.connection import Connection

from ...game import Move, Position
from ...game.move import MoveLike
from ...game.position import position_at, state_of
from ...runtime.errors import QuantikError
from ...runtime.processes import when_parent_ends
from ..errors import AgentError
from .agents import outside_agent
from .asking import BulkStrategy, LastActions, ask_each
from .guards import failed, too_late

_SPAWN = multiprocessing.get_context("spawn")
_LOOK_SECONDS = 0.05
_EXIT_SECONDS = 2

Seeds = Callable[[], Iterator[int]]
"""It makes the seeds in the agent's process, because an iterator cannot be pickled."""


class _Activity(ctypes.Structure):
    """In shared memory: how many moves the agent has begun, and the state of the last."""

    _fields_ = ("moves_begun", ctypes.c_int64), ("state", ctypes.c_int64)


def _kill_with_subprocesses(process_id: int) -> None:
    with suppress(OSError):  # They may all have ended.
        if hasattr(os, "killpg"):
            os.killpg(process_id, signal.SIGKILL)
        else:
            os.kill(process_id, signal.SIGTERM)


def _work(name: str, seeds: Seeds, timeout: float, pipe: Connection, activity: _Activity) -> None:
    gc.freeze()  # Or each full collection, and the exit, would walk all of Numba's objects.
    if hasattr(os, "setsid"):
        os.setsid()  # so that whatever it starts can be killed with it
    when_parent_ends(lambda: _kill_with_subprocesses(os.getpid()))
    multiprocessing.set_start_method(None, force=True)  # The agent gets its platform's default, not ours.
    os.environ.pop("PYTHONSAFEPATH", None)  # which the command line set for us, not for the agent's scripts
    os.dup2(2, 1)  # whatever it prints stays out of the report
    sys.stdout = sys.stderr
    own_id = os.getpid()

    def end_if_forked(status: int) -> None:
        """A child that the agent has forked may come back here too, and must not answer for it."""
        if os.getpid() != own_id:
            os._exit(status)

    def watched(position: Position, last_move: Move | None) -> MoveLike:
        activity.moves_begun += 1
        activity.state = state_of(position)
        try:
            choice = agent(position, last_move)
        except (AgentError, SystemExit):
            raise
        except BaseException as error:  # This process has no host, so even a cancelled task is the agent's.
            raise failed(position, error) from error
        end_if_forked(0)
        return choice

    with suppress(EOFError, ConnectionError):
        try:
            agent = outside_agent(name, seeds(), timeout)
            end_if_forked(0)
            pipe.send(b"")
            while True:
                pipe.send(ask_each(watched, *pipe.recv()))
        except QuantikError as error:
            end_if_forked(1)
            pipe.send(error)


class _Isolated(BulkStrategy):
    def __init__(self, name: str, seeds: Seeds, timeout: float) -> None:
        self._name, self._timeout = name, timeout
        self._activity = _SPAWN.RawValue(_Activity)
        self.pipe, theirs = _SPAWN.Pipe()
        self.process = _SPAWN.Process(target=_work, args=(name, seeds, timeout, theirs, self._activity))
        self.process.start()
        theirs.close()

    def _wait_for_answer(self) -> None:
        begun, since = None, 0.0
        while not self.pipe.poll(_LOOK_SECONDS) and self.process.is_alive():
            if self._activity.moves_begun != begun:
                begun, since = self._activity.moves_begun, time.monotonic()
            elif begun and time.monotonic() - since > self._timeout:  # loading may take any time
                raise too_late(position_at(self._activity.state), self._timeout)

    def receive(self) -> bytes:
        with suppress(EOFError, ConnectionError):  # On Windows, even polling a dead agent's pipe raises.
            self._wait_for_answer()
            if self.process.is_alive() or self.pipe.poll():
                answer: bytes | QuantikError = self.pipe.recv()
                if isinstance(answer, QuantikError):
                    raise answer
                return answer
        self.process.join(_EXIT_SECONDS)
        when = f"while loading {self._name}"
        if self._activity.moves_begun:
            when = f"in {position_at(self._activity.state)}"
        raise AgentError(f"{when}, the agent's process ended with status {self.process.exitcode}")

    def decide(self, states: list[int], last_actions: LastActions) -> bytes:
        with suppress(ConnectionError):  # receiving tells why
            self.pipe.send((states, last_actions))
        return self.receive()


@contextmanager
def isolated(name: str, seeds: Seeds, timeout: float) -> Iterator[BulkStrategy]:
    """`module:function` or a URL as a strategy that raises `AgentError`. Its process ends with the block."""
    agent = _Isolated(name, seeds, timeout)
    try:
        agent.receive()
        yield agent
        agent.pipe.close()
        agent.process.join(_EXIT_SECONDS)
    finally:
        if agent.process.pid:
            _kill_with_subprocesses(agent.process.pid)
        agent.process.kill()
        agent.process.join()
