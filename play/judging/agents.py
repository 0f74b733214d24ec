"""The built-in strategies that can be audited."""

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


def mirror_repaired(table: Tablebase) -> Strategy:
    """The mirror rule wherever it keeps the win, and the table's best move elsewhere."""

    def strategy(position: Position, last_move: Move | None) -> Move:
        by_rule = mirror(position, last_move)
        return by_rule if table.action_plies(position)[by_rule] % 2 else table.best_moves(position)[0].move

    return strategy


@dataclass
class _Seeded(BulkStrategy):
    table: Tablebase
    engine: Engine
    seed: int

    def decide(self, states: list[int], last_actions: LastActions) -> bytes:
        return self.engine.actions_on(self.table, np.array(states), self.seed).tobytes()

    def __call__(self, position: Position, last_move: Move | None) -> Move:
        return self.engine.choose(self.table, position, self.seed).move


def get_strategy(table: Tablebase, name: str, seed: int = 0) -> Strategy:
    """By name: card, mirror, mirror-repaired, or an engine with a fixed seed. Raises `UnknownEngineError`."""
    by_rule: dict[str, Strategy] = {"card": card, "mirror": mirror, "mirror-repaired": mirror_repaired(table)}
    if name in by_rule:
        return by_rule[name]
    if name not in ENGINES:
        raise UnknownEngineError(
            f"there is no strategy {quoted(name)}; choose {', '.join(by_rule)}, an engine such as perfect or "
            "elo-2000, your own module:function, or a URL"
        )
    return _Seeded(table, ENGINES[name], seed)
