"""Agents by name: the built-in strategies, the engines, a user's function or a URL."""

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np

from ...game import Move, Position
from ...lookup import Tablebase
from ...runtime.errors import quoted
from ..coaching.five_rules import card
from ..coaching.mirroring import mirror
from ..errors import UnknownEngineError
from ..opponents.engines import ENGINES, Engine
from .asking import BulkStrategy, LastActions, Strategy
from .guards import guarded, seconds_of
from .importing import imported


def _mirror_repaired(table: Tablebase) -> Strategy:
    """The mirror rule wherever it keeps the win, and the table's best move elsewhere."""

    def strategy(position: Position, last_move: Move | None) -> Move:
        by_rule = mirror(position, last_move)
        return by_rule if table.action_plies(position)[by_rule] % 2 else table.best_moves(position)[0].move

    return strategy


@dataclass
class _SeededEngine(BulkStrategy):
    table: Tablebase
    engine: Engine
    seeds: Iterator[int]

    def decide(self, states: list[int], last_actions: LastActions) -> bytes:
        return self.engine.actions_on(self.table, np.array(states), next(self.seeds)).tobytes()

    def __call__(self, position: Position, last_move: Move | None) -> Move:
        return self.engine.choose(self.table, position, next(self.seeds)).move


def is_outside(name: str) -> bool:
    """Whether the name is that of a user's function or of a URL."""
    return ":" in name


def is_url(name: str) -> bool:
    return name.startswith(("http://", "https://"))


def outside_agent(name: str, seeds: Iterator[int], timeout: float) -> Strategy:
    if not is_url(name):
        return guarded(imported(name), timeout)
    from .remote import remote_agent  # http.client is slow to import.

    return guarded(remote_agent(name, seeds, seconds_of(timeout)), timeout)


def load_agent(table: Tablebase, name: str, seeds: Iterator[int], timeout: float) -> Strategy:
    """The agent that has this name. An engine or a URL takes the next of the `seeds` each time it is asked.

    Raises `UnknownEngineError` or `AgentError`.
    """
    if is_outside(name):
        return outside_agent(name, seeds, timeout)
    if name in ENGINES:
        return _SeededEngine(table, ENGINES[name], seeds)
    built_in: dict[str, Strategy] = {
        "card": card,
        "mirror": mirror,
        "mirror-repaired": _mirror_repaired(table),
    }
    if name not in built_in:
        raise UnknownEngineError(
            f"there is no strategy {quoted(name)}; choose {', '.join(built_in)}, an engine such as "
            "perfect or elo-2000, your own module:function, or a URL"
        )
    return built_in[name]
