"""A Python agent in a process of its own, because only a process can be stopped whatever it is doing."""

import multiprocessing
import os
import signal
import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from multiprocessing.connection import Connection
from typing import Any

from ...game import Move, MoveLike, Position, board_at, position_at
from ...runtime import QuantikError, exit_with_parent
from ..errors import AgentError
from .agents import checked, imported, too_late
from .asking import BulkStrategy, LastActions, ask_each

_SPAWN = multiprocessing.get_context("spawn")
_LOOK_SECONDS = 0.05
_EXIT_SECONDS = 2


def _work(name: str, timeout: float, pipe: Connection, shared: Any) -> None:
    exit_with_parent()
    if hasattr(os, "setsid"):
        os.setsid()  # so that whatever it starts can be killed with it
    os.environ.pop("PYTHONSAFEPATH", None)  # which the command line set for us, not for the agent's scripts
    os.dup2(2, 1)  # whatever it prints stays out of the report
    sys.stdout = sys.stderr
    at = memoryview(shared).cast("B").cast("q")

    def watched(position: Position, last_move: Move | None) -> MoveLike:
        at[0] += 1
        at[1] = board_at(position)
        return agent(position, last_move)

    with suppress(EOFError, ConnectionError):
        try:
            agent = checked(imported(name), timeout)
            pipe.send(b"")
            while True:
                pipe.send(ask_each(watched, *pipe.recv()))
        except QuantikError as error:
            pipe.send(error)


class _Isolated(BulkStrategy):
    def __init__(self, name: str, timeout: float) -> None:
        self._name, self._timeout = name, timeout
        self._at = _SPAWN.RawArray("q", 2)
        """How many moves the agent has begun, and the board of the last."""
        self.pipe, theirs = _SPAWN.Pipe()
        self.process = _SPAWN.Process(target=_work, args=(name, timeout, theirs, self._at))
        self.process.start()
        theirs.close()

    def receive(self) -> bytes:
        begun, since = None, 0.0
        while not self.pipe.poll(_LOOK_SECONDS) and self.process.is_alive():
            if self._at[0] != begun:
                begun, since = self._at[0], time.monotonic()
            elif begun and time.monotonic() - since > self._timeout:  # loading may take any time
                raise too_late(position_at(self._at[1]), self._timeout)
        with suppress(EOFError, ConnectionError):
            if self.process.is_alive() or self.pipe.poll():
                answer: bytes | QuantikError = self.pipe.recv()
                if isinstance(answer, QuantikError):
                    raise answer
                return answer
        self.process.join(_EXIT_SECONDS)
        when = f"in {position_at(self._at[1])}" if self._at[0] else f"while loading {self._name}"
        raise AgentError(f"{when}, the agent's process ended with status {self.process.exitcode}")

    def decide(self, boards: list[int], last_actions: LastActions) -> bytes:
        with suppress(ConnectionError):  # receiving tells why
            self.pipe.send((boards, last_actions))
        return self.receive()


@contextmanager
def isolated(name: str, timeout: float) -> Iterator[BulkStrategy]:
    """`module:function` as a strategy that raises `AgentError`. Its process ends with the block."""
    agent = _Isolated(name, timeout)
    try:
        agent.receive()
        yield agent
        agent.pipe.close()
        agent.process.join(_EXIT_SECONDS)
    finally:
        if hasattr(os, "killpg") and agent.process.pid:
            with suppress(OSError):  # all have ended
                os.killpg(agent.process.pid, signal.SIGKILL)
        agent.process.kill()
        agent.process.join()
