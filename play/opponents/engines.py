"""The opponents, by name."""

from dataclasses import dataclass
from typing import Literal

from ...game import GameOverError, PositionLike, as_position, board_at
from ...lookup import RankedMove, Tablebase
from ...runtime import quoted
from ..dice import Dice
from ..errors import UnknownEngineError
from . import styles

Certainty = Literal["proof", "estimate"]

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
    """An opponent. One whose `certainty` is "proof" never gives up a win. For `rating`, see `has_ratings`."""

    kind: str
    description: str
    certainty: Certainty
    style: styles.Style
    rating: int | None = None

    def choose(self, table: Tablebase, position: PositionLike, seed: int | None = None) -> RankedMove:
        """A move, with its true value. The same seed and position give the same move.

        Raises `GameOverError` if there is none.
        """
        current = as_position(position, table.rules)
        dice = Dice(seed, board_at(current))
        if moves := self.style(table, current, dice):
            return dice.pick(moves)
        raise GameOverError("the game is over, so there is no move to make")


def rated_engine(rating: int, sight: float) -> Engine:
    description = f"Sees results about {sight:.1f} plies ahead." if sight else "Plays at random."
    return Engine(f"elo-{rating}", description, "estimate", styles.short_sighted(sight), rating)


ENGINES = {
    engine.kind: engine
    for engine in (
        *(rated_engine(rating, sight) for rating, sight in SIGHT_BY_RATING.items()),
        Engine("perfect", "Wins as fast, or loses as slowly, as possible.", "proof", styles.perfect),
        Engine("trapper", "Wins as fast as possible and, when lost, sets traps.", "proof", styles.trapper),
    )
}
"""By kind, the weakest first."""


def get_engine(kind: str) -> Engine:
    """Raises `UnknownEngineError`."""
    if kind not in ENGINES:
        raise UnknownEngineError(
            f"there is no engine {quoted(kind)}; choose perfect, trapper, or "
            f"elo-{min(SIGHT_BY_RATING)} to elo-{max(SIGHT_BY_RATING)} in steps of 100"
        )
    return ENGINES[kind]


def has_ratings(table: Tablebase) -> bool:
    """The ladder was measured under the standard rules. Under others it is only steps of strength."""
    return table.rules == "standard"
