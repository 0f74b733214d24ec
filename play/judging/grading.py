"""How good an agent really is."""

import itertools
import math
from collections.abc import Iterator
from itertools import chain
from operator import index
from typing import Literal

from msgspec import Struct

from ...constants import DEFAULT_BUDGET, DEFAULT_TIMEOUT, Rules
from ...lookup import Tablebase
from ...runtime.progress import Progress, no_progress
from ..errors import AgentError
from ..opponents.engines import ENGINES, RATED_RULES
from .accuracy import (
    Blunder,
    PlyScore,
    Trial,
    WinsInOne,
    hard_positions,
    hard_trial,
    score_ply,
    score_wins_in_one,
    win_in_one_trial,
    worst_blunders,
)
from .agents import load_agent
from .asking import BulkStrategy, Strategy
from .examinee import Examinee
from .guards import guarded
from .rating import Rating, Staircase

LEAST_BUDGET = 200

# Shares of the budget. The rest goes on games against the two engines that punish every blunder.
_HARD_POSITIONS, _WINS_IN_ONE, _RATED_GAMES = 0.25, 0.03, 0.62
_BLUNDERS_SHOWN = 5


class AgentReport(Struct, frozen=True):
    """The result of `grade_agent`.

    `rating` and its 95% `margin` are None if the agent is `off_ladder`, and under the no-repeats rules.
    `refutation` is the shortest game found in which the agent moves second and loses.
    """

    by_ply: list[PlyScore]
    wins_in_one: WinsInOne
    rating: int | None
    margin: int | None
    off_ladder: Literal["below", "above"] | None
    games: int
    refutation: list[str] | None
    blunders: list[Blunder]
    moves_asked: int
    rules: Rules


def seeds_for_a_grade(seed: int) -> Iterator[int]:
    """With one seed, an engine would make the same few opening mistakes in every game."""
    return itertools.count(seed * 1_000_003)


def _strategy_of(table: Tablebase, agent: Strategy | str, seed: int, timeout: float) -> Strategy:
    if not isinstance(agent, str):
        return agent if isinstance(agent, BulkStrategy) else guarded(agent, timeout)
    if agent in ("mirror", "mirror-repaired"):
        raise AgentError(f"{agent} only answers as the second player, so it has no grade; audit it instead")
    return load_agent(table, agent, seeds_for_a_grade(seed), timeout)


def grade_agent(
    table: Tablebase,
    agent: Strategy | str,
    *,
    seed: int = 0,
    budget: int = DEFAULT_BUDGET,
    timeout: float = DEFAULT_TIMEOUT,
    progress: Progress = no_progress,
) -> AgentReport:
    """Ask an agent for about `budget` moves, and return its accuracy, rating and worst blunders.

    `agent` is a function from a position and the last move to a move. It may also be a name: an engine,
    "card", "module:function" or a URL. The same `seed` asks the same questions. Raises `AgentError` if the
    agent raises, plays an illegal move or answers after more than `timeout` seconds. Nothing interrupts it.
    """
    seed, budget = index(seed), index(budget)
    if budget < LEAST_BUDGET:
        raise AgentError(f"a grade needs a budget of at least {LEAST_BUDGET} moves, not {budget}")
    examinee = Examinee(table, _strategy_of(table, agent, seed, timeout), seed)

    def spending(stage: str, moves: float) -> Iterator[int]:
        """Counts rounds until the agent has been asked for so many more moves."""
        start, total = examinee.moves_asked, math.ceil(moves)
        for round_number in itertools.count():
            progress(stage, spent := min(examinee.moves_asked - start, total), total)
            if spent == total:
                return
            yield round_number

    hard = hard_positions(table)
    trials: dict[int, list[Trial]] = {ply: [] for ply in hard}
    for _ in spending("Keeping wins", budget * _HARD_POSITIONS):
        for ply, rows in hard.items():
            trials[ply].append(hard_trial(examinee, rows))
    easy = [win_in_one_trial(examinee) for _ in spending("Taking wins in 1", budget * _WINS_IN_ONE)]

    staircase, as_second = Staircase(), []
    for _ in spending("Playing rated games", budget * _RATED_GAMES):
        first, second = (examinee.play(staircase.opponent, seat) for seat in (0, 1))
        won_as_first, won_as_second = len(first) % 2 == 1, len(second) % 2 == 0
        staircase.record_pair(won_as_first + won_as_second)
        as_second.append(second)
    games = 2 * len(as_second)
    for number in spending("Seeking a refutation", max(1, budget - examinee.moves_asked)):
        as_second.append(examinee.play(ENGINES[("trapper", "perfect")[number % 2]], 1))
    lost = min((moves for moves in as_second if len(moves) % 2), key=len, default=None)

    return AgentReport(
        [score_ply(ply, tried) for ply, tried in trials.items()],
        score_wins_in_one(easy),
        *(staircase.rating() if table.rules == RATED_RULES else Rating(None, None, None)),
        games,
        list(map(str, lost)) if lost else None,
        worst_blunders(chain(easy, *trials.values()), _BLUNDERS_SHOWN),
        examinee.moves_asked,
        table.rules,
    )
