"""The built-in strategies that can be audited."""

from ...game import Move, Position
from ...lookup import Tablebase
from ...runtime import quoted
from ..coaching import card, mirror
from ..errors import UnknownEngineError
from ..opponents import ENGINES
from .asking import Strategy


def mirror_repaired(table: Tablebase) -> Strategy:
    """The mirror rule wherever it keeps the win, and the table's best move elsewhere."""

    def strategy(position: Position, last_move: Move | None) -> Move:
        by_rule = mirror(position, last_move)
        return by_rule if table.action_plies(position)[by_rule] % 2 else table.best_moves(position)[0].move

    return strategy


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
    choose = ENGINES[name].choose
    return lambda position, last_move: choose(table, position, seed).move
