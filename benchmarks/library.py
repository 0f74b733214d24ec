"""Timing the Python library."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import Any

import numpy as np

from quantik_tablebase.builder import build_table, verify_table
from quantik_tablebase.game.batch import board_array_of, read_positions
from quantik_tablebase.lookup import Tablebase, export_training_data, label_qfens
from quantik_tablebase.play import ENGINES, audit_strategy, commentary, find_puzzle, get_strategy, review_game

from .peer import solving_baseline
from .report import Report, median_seconds
from .workload import Workload


def _seconds_each(job: Callable[[Any], object], inputs: Sequence[Any]) -> float:
    def run_all() -> None:
        for item in inputs:
            job(item)

    return median_seconds(run_all) / len(inputs)


def _single_positions(add: Callable[..., None], table: Tablebase, work: Workload) -> None:
    baselines = {
        "opening": solving_baseline(work.qfens["opening"][:1]),
        "late": solving_baseline(work.qfens["late"][:10]),
    }
    for method, target in (
        (table.probe, 4e-6),
        (table.moves, 25e-6),
        (table.best_move, None),
        (table.mainline, None),
    ):
        for phase, qfens in work.qfens.items():
            seconds = _seconds_each(method, qfens[:20_000])
            add(f"`{method.__name__}`, {phase}", seconds, baseline=baselines.get(phase), target=target)


def _batches(add: Callable[..., None], table: Tablebase, work: Workload) -> None:
    def add_rate(
        job: str, function: Callable[[Any], object], batch: Any, target: float | None = None
    ) -> None:
        rate = len(batch) / median_seconds(lambda: function(batch))
        add(f"{job}, {len(batch):,}", rate, "positions/s", target=target)

    export = work.folder / "all.npz"
    add("`export_training_data`, everything", median_seconds(lambda: export_training_data(table, export), 1))
    # Uniform over the table and never repeating: the worst case for the CPU's caches.
    uniform = np.random.default_rng(work.seed).permutation(np.load(export)["boards"])
    for count in 1_000, 100_000, 1_000_000, 10_000_000:
        add_rate(
            "`probe_many`, array from all the table",
            table.probe_many,
            uniform[:count],
            6e6 if count > 1000 else None,
        )
    add_rate(
        "`probe_many`, array from games",
        table.probe_many,
        board_array_of(read_positions(work.many(100_000))),
        6e6,
    )
    for count in 1_000, 100_000, 1_000_000:
        add_rate("`probe_many`, QFENs from games", table.probe_many, work.many(count), 2e6)
    add_rate("`label_qfens`", partial(label_qfens, table), work.many(100_000))


def _playing(add: Callable[..., None], table: Tablebase, work: Workload) -> None:
    for kind in "elo-1200", "perfect", "trapper":
        choose = partial(ENGINES[kind].choose, table, seed=work.seed)
        for phase in "opening", "late":
            add(f"`{kind}` move, {phase}", _seconds_each(choose, work.qfens[phase][:1000]))
    games = work.games[:1000]
    add("`review_game`", _seconds_each(partial(review_game, table), games))
    add("`commentary`, a whole game", _seconds_each(lambda game: commentary(table, game, "coach", 0), games))
    for plies in 1, 5, 11:
        seeds = range(work.seed, work.seed + 100)
        add(f"`find_puzzle`, win in {plies}", _seconds_each(partial(find_puzzle, table, plies), seeds))
    add(
        "`audit_strategy`, mirror",
        median_seconds(lambda: audit_strategy(get_strategy(table, "mirror"), 1), 3),
    )


def time_library(report: Report, work: Workload) -> None:
    add = partial(report.add, "library")
    add("`build_table`", median_seconds(build_table, 3))
    add("`verify_table`", median_seconds(verify_table, 3))
    add("`open` and a first `probe`", median_seconds(lambda: Tablebase.open().probe(work.qfens["late"][0])))
    add("`open` and `load`", median_seconds(lambda: Tablebase.open().load()))
    with Tablebase.open() as table:
        table.load()
        for section in _single_positions, _batches, _playing:
            section(add, table, work)
