"""The tournament behind the opponents' ratings.

python -m benchmarks.ladder          measure every step, and the trapper, on a fresh seed
python -m benchmarks.ladder --fit    find the sight that puts each rating 100 points above the last
"""

import math
import random
from itertools import pairwise

import click

from quantik_tablebase.builder import ensure_table
from quantik_tablebase.game import Position
from quantik_tablebase.game.kernels.distance import MAX_DISTANCE
from quantik_tablebase.lookup import Tablebase
from quantik_tablebase.play import ENGINES, Engine
from quantik_tablebase.play.opponents.engines import rated_engine

STEP = 100
TOLERANCE = 30


def first_player_wins(table: Tablebase, players: tuple[Engine, Engine], seed: int) -> bool:
    position = Position()
    while not position.is_over:
        position = position.play(players[position.side_to_move].choose(table, position, seed).move)
    return position.side_to_move == 1


def share_won_as_first(
    table: Tablebase, players: tuple[Engine, Engine], games: int, rng: random.Random
) -> float:
    return sum(first_player_wins(table, players, rng.getrandbits(63)) for _ in range(games)) / games


def rating_gap(table: Tablebase, stronger: Engine, weaker: Engine, games: int, rng: random.Random) -> float:
    """The Elo difference over `games` games, half from each seat."""
    as_first = share_won_as_first(table, (stronger, weaker), games // 2, rng)
    as_second = 1 - share_won_as_first(table, (weaker, stronger), games // 2, rng)
    score = (as_first + as_second) / 2
    return 400 * math.log10(score / (1 - score))


def fit(table: Tablebase, games: int, rng: random.Random) -> None:
    rating, sight = 400, 0.0
    while True:
        print(f"{rating}: {sight:.2f},", flush=True)
        weaker = rated_engine(rating, sight)
        if sight > 5 and rating_gap(table, ENGINES["perfect"], weaker, games, rng) < STEP:
            return
        low, high = sight, min(sight + 4, MAX_DISTANCE)
        for _ in range(8):
            sight = (low + high) / 2
            too_weak = rating_gap(table, rated_engine(rating + STEP, sight), weaker, games, rng) < STEP
            low, high = (sight, high) if too_weak else (low, sight)
        rating, sight = rating + STEP, round((low + high) / 2, 2)


def measure(table: Tablebase, games: int, rng: random.Random) -> bool:
    """Print a row per rating, and say whether every step between ratings is within tolerance."""
    ladder = [engine for engine in ENGINES.values() if engine.rating]
    print(
        "| Engine | Points below the next | `perfect` wins as first player | `trapper` wins as first player |"
    )
    print("|---|--:|--:|--:|")
    gaps = []
    for weaker, stronger in pairwise([*ladder, ENGINES["perfect"]]):
        gaps.append(rating_gap(table, stronger, weaker, games, rng))
        perfect, trapper = (
            share_won_as_first(table, (ENGINES[kind], weaker), games // 4, rng)
            for kind in ("perfect", "trapper")
        )
        print(f"| `{weaker.kind}` | {gaps[-1]:.0f} | {perfect:.1%} | {trapper:.1%} |", flush=True)
    return all(abs(gap - STEP) <= TOLERANCE for gap in gaps[:-1])


@click.command(help=__doc__)
@click.option("--fit", "fitting", is_flag=True)
@click.option("--games", default=8000, show_default=True, help="Games per pairing.")
@click.option("--seed", default=random.getrandbits(32), help="Fresh by default.")
def main(fitting: bool, games: int, seed: int) -> None:
    print(f"Seed {seed}, {games:,} games per pairing\n")
    with Tablebase.open(ensure_table()) as table:
        if fitting:
            fit(table, games, random.Random(seed))
        elif not measure(table, games, random.Random(seed)):
            raise click.ClickException(f"a step is outside {STEP} ± {TOLERANCE}")


if __name__ == "__main__":
    main()
