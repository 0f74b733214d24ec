"""The opponents, by name."""

from dataclasses import dataclass
from typing import Annotated, Literal

import numpy as np
from msgspec import Meta
from numpy.typing import NDArray

from ...game import GameOverError
from ...game.kernels.rules import ACTION_COUNT, States
from ...game.position import PositionLike, position_at, state_of
from ...lookup import RankedMove, Tablebase
from ...lookup.values import RANKED_MOVES
from ...runtime.errors import quoted
from ..dice import Dice
from ..errors import UnknownEngineError
from .styles import WHOLE_GAME, choose_action, choose_actions, pick_action, traps

Certainty = Literal["proof", "estimate"]

RATED_RULES = "standard"
"""The ratings were measured under these rules. Under others, the engines are only steps of strength."""

_LONG_LOSSES = range(4, WHOLE_GAME + 1, 2)

# How many plies ahead each rating sees. `python -m benchmarks.ladder --fit` finds these.
SIGHT_BY_RATING = {
    400: 0.00,
    500: 0.23,
    600: 0.52,
    700: 0.89,
    800: 1.37,
    900: 1.72,
    1000: 1.98,
    1100: 2.36,
    1200: 2.85,
    1300: 3.39,
    1400: 3.80,
    1500: 4.23,
    1600: 4.69,
    1700: 5.21,
    1800: 5.62,
    1900: 6.00,
    2000: 6.46,
    2100: 7.00,
    2200: 7.45,
    2300: 7.87,
    2400: 8.29,
    2500: 8.70,
}


@dataclass(frozen=True, slots=True)
class Engine:
    """An opponent. `kind` is its name, and `rating` is its rating under the standard rules, or None.

    An engine whose `certainty` is "proof" never gives up a win.
    """

    kind: str
    description: str
    certainty: Certainty
    sight: float = float(WHOLE_GAME)
    rating: int | None = None
    sets_traps: bool = False

    def choose(self, table: Tablebase, position: PositionLike, seed: int | None = None) -> RankedMove:
        """Return the engine's move with its true value. The same `seed` and position give the same move.

        Raises `GameOverError` if the game is over.
        """
        state = state_of(position, table.rules)
        options, luck = table.reader.move_distances(state), _luck_of(seed) ^ state
        action = choose_action(options, self.sight, luck)
        if not options[action]:
            raise GameOverError("the game is over, so there is no move to make")
        if self.sets_traps and options[action] in _LONG_LOSSES:
            action = pick_action(traps(table, state, options), luck)
        return RANKED_MOVES[ACTION_COUNT * options[action] + action]

    def actions_on(self, table: Tablebase, states: States, seed: int) -> NDArray[np.uint8]:
        """What `choose` plays on each of the kernels' states, all unfinished and of the same rules."""
        state_of(position_at(int(states[0])), table.rules)  # This raises if the table has other rules.
        options, actions = table.reader.move_distances_of(states), np.empty(len(states), np.uint8)
        choose_actions(options, self.sight, _luck_of(seed) ^ states, actions)
        if self.sets_traps:
            for row in np.flatnonzero(np.isin(options[np.arange(len(states)), actions], _LONG_LOSSES)):
                actions[row] = self.choose(table, position_at(int(states[row])), seed).move.action_index
        return actions


def _luck_of(seed: int | None) -> int:
    return Dice(seed, "engines").below(1 << 63)


def rated_engine(rating: int, sight: float) -> Engine:
    description = f"Sees results about {sight:.1f} plies ahead." if sight else "Plays at random."
    return Engine(f"elo-{rating}", description, "estimate", float(sight), rating)


ENGINES = {
    engine.kind: engine
    for engine in (
        *(rated_engine(rating, sight) for rating, sight in SIGHT_BY_RATING.items()),
        Engine("perfect", "Wins as fast, or loses as slowly, as possible.", "proof"),
        Engine("trapper", "Wins as fast as possible and, when lost, sets traps.", "proof", sets_traps=True),
    )
}
"""By kind, the weakest first."""

EngineKind = Annotated[str, Meta(extra_json_schema={"enum": list(ENGINES)})]


def get_engine(kind: str) -> Engine:
    """Return the engine with this name, such as "perfect" or "elo-1500". Raises `UnknownEngineError`."""
    if kind not in ENGINES:
        raise UnknownEngineError(
            f"there is no engine {quoted(kind)}; choose perfect, trapper, or "
            f"elo-{min(SIGHT_BY_RATING)} to elo-{max(SIGHT_BY_RATING)} in steps of 100"
        )
    return ENGINES[kind]
