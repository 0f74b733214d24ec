"""quantik audit and quantik grade"""

from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager
from functools import partial
from itertools import repeat

import click

from ..game.kernels.distance import plies_text
from ..game.kernels.geometry import SIDE_NAMES
from ..lookup import Tablebase
from ..play import AgentReport, audit_strategy, card, grade_agent
from ..play.judging.agents import is_outside, is_url
from ..play.judging.asking import Strategy
from ..play.judging.grading import seeds_for_a_grade
from ..play.judging.isolation import Seeds, isolated
from ..play.judging.rating import STRONGEST, WEAKEST
from .display import board_text, print_json
from .process.progress import progress_bars
from .process.streams import warn

_BAR_WIDTH = 30


@contextmanager
def _agent(name: str, seeds: Seeds, timeout: float) -> Iterator[Strategy | str]:
    """A user's agent runs in a process that is stopped however this one ends. Other names pass through."""
    if not is_outside(name):
        yield name
        return
    if not is_url(name):
        warn(f"Waiting for {name} to load")  # Loading has no time limit, because a model may take minutes.
    with isolated(name, seeds, timeout) as strategy:
        yield strategy


def run_audit(table: Tablebase, name: str, side: int, seed: int, timeout: float) -> bool:
    """Print the result, and return whether the agent is proven."""
    tally: Counter[int] = Counter()
    with _agent(name, partial(repeat, seed), timeout) as agent, progress_bars() as progress:
        audit = audit_strategy(
            partial(card, tally=tally) if name == "card" else agent,
            side,
            table=table,
            seed=seed,
            timeout=timeout,
            recheck=is_outside(name),  # The built-in agents are deterministic.
            progress=progress,
        )
    subject = f"{name} as the {SIDE_NAMES[side]}, under the {table.rules} rules,"
    if audit.wavering:
        asked, first, second = audit.wavering
        click.echo(f"Not proven: {subject} lost no game, but it is not deterministic.")
        click.echo(f"After '{asked}' it played {first}, but when it was asked again it played {second}.")
        return False
    if game := audit.refutation:
        click.echo(f"Refuted: {subject} can lose in {plies_text(len(game.moves))}.")
        click.echo(f"A shortest game that it loses: {game}\n\n{board_text(game.position)}")
        return False
    click.echo(f"Proven: {subject} wins against every reply.")
    click.echo(f"The audit checked {audit.decisions:,} decisions.")
    for rule, count in sorted(tally.items()):
        click.echo(f"Rule {rule} decides {count:7,} of them, {count / audit.decisions:5.1%}.")
    return True


def _bar(kept: float, by_chance: float) -> str:
    cells = list(("#" * round(kept * _BAR_WIDTH)).ljust(_BAR_WIDTH, "."))
    cells[min(round(by_chance * _BAR_WIDTH), _BAR_WIDTH - 1)] = "|"
    return "".join(cells)


def _rating_text(report: AgentReport) -> str:
    ends = {"above": f"above elo-{STRONGEST}, the top", "below": f"below elo-{WEAKEST}, the bottom"}
    rating = (
        f"{ends[report.off_ladder]} of the ladder"
        if report.off_ladder
        else f"{report.rating} +/- {report.margin}"
    )
    return f"Rating: {rating}, from {report.games:,} games as the first and as the second player."


def report_text(report: AgentReport) -> str:
    easy = report.wins_in_one
    lines = [
        f"Graded under the {report.rules} rules.",
        *([_rating_text(report), ""] if report.rating or report.off_ladder else []),
        "How often the agent keeps a win, in positions that have a losing move and no win in 1.",
        f"Each row tests {report.by_ply[0].positions:,} positions. The | in a bar marks random play.",
        "pieces   agent  random",
        *(
            f"{row.ply:6}  {row.kept:6.1%}  {row.random:6.1%}  {_bar(row.kept, row.random)}"
            for row in report.by_ply
        ),
        "",
        f"It missed {easy.missed:.1%} of {easy.positions:,} wins in 1. Random play misses {easy.random:.1%}.",
        f"As the second player, it lost this game: {' '.join(report.refutation)}"
        if report.refutation
        else "As the second player, it lost no game here. `quantik audit` tries every game.",
    ]
    if report.blunders:
        lines += ["", "The worst blunders. Open the links while `quantik serve` runs:"]
    for blunder in report.blunders:
        lines += [
            f"{blunder.move} loses in {blunder.plies}, but {blunder.better} wins in {blunder.best_plies}: "
            f"http://127.0.0.1:8000{blunder.explorer}"
        ]
    return "\n".join(lines)


def run_grade(table: Tablebase, name: str, budget: int, seed: int, timeout: float, as_json: bool) -> None:
    with _agent(name, partial(seeds_for_a_grade, seed), timeout) as agent, progress_bars() as progress:
        report = grade_agent(table, agent, seed=seed, budget=budget, timeout=timeout, progress=progress)
    if as_json:
        print_json(report)
    else:
        click.echo(report_text(report))
