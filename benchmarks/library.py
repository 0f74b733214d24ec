"""Timing the Python library."""

import sys
from collections.abc import Callable, Sequence
from functools import partial
from typing import Any

import numpy as np
from numpy.typing import NDArray

from quantik_tablebase.builder import build_table
from quantik_tablebase.game import to_boards, to_qfens
from quantik_tablebase.game.kernels.geometry import ZONES
from quantik_tablebase.lookup import Tablebase, label_boards, label_qfens
from quantik_tablebase.lookup.scan import UNFINISHED, select_positions
from quantik_tablebase.play import ENGINES, consult_card, find_puzzle, review_game

from .peer import solving_baseline
from .report import Report, median_seconds
from .workload import Workload, by_colour


def _seconds_each(job: Callable[[Any], object], inputs: Sequence[Any]) -> float:
    def run_all() -> None:
        for item in inputs:
            job(item)

    return median_seconds(run_all) / len(inputs)


def _single_positions(report: Report, table: Tablebase, work: Workload) -> None:
    late = work.qfens["late"][:10]
    report.add(
        "`probe`, ten late positions", _seconds_each(table.probe, late * 100), baseline=solving_baseline(late)
    )
    qfens = work.qfens["whole games"][:20_000]
    for method, target in (
        (table.probe, 4e-6),
        (table.moves, 25e-6),
        (table.best_move, None),
        (table.mainline, None),
    ):
        report.add(f"`{method.__name__}`", _seconds_each(method, qfens), target=target)
    report.add("`moves`, opening", _seconds_each(table.moves, work.qfens["opening"][:20_000]), target=25e-6)


def _expand_and_probe(table: Tablebase, boards: NDArray[np.uint16]) -> NDArray[np.uint8]:
    """What `moves_many` gives, by making the children in NumPy, for boards that are not finished."""
    side = np.bitwise_count(boards).sum(axis=1) % 2 == 1
    own = np.where(side[:, None], boards[:, 4:], boards[:, :4])
    opponents = np.where(side[:, None], boards[:, :4], boards[:, 4:])
    barred = np.bitwise_or.reduce(boards, axis=1)[:, None] | (np.bitwise_count(own) == 2) * np.uint16(0xFFFF)
    for zone in np.array(list(ZONES.values()), np.uint16):
        barred |= (opponents & zone != 0) * zone
    is_legal = np.unpackbits((~barred).view(np.uint8), axis=1, bitorder="little")
    rows, actions = np.nonzero(is_legal)
    children = boards[rows]
    children[np.arange(len(rows)), 4 * side[rows] + (actions >> 4)] |= (1 << (actions & 15)).astype(np.uint16)
    is_legal[rows, actions] = table.probe_many(children) + 1
    return is_legal


def _batches(report: Report, table: Tablebase, work: Workload) -> None:
    def rate(function: Callable[[Any], object], batch: Any) -> float:
        return len(batch) / median_seconds(lambda: function(batch))

    def add(job: str, function: Callable[[Any], object], batch: Any, target: float | None = None) -> None:
        report.add(job.format(f"{len(batch):,}"), rate(function, batch), "positions/s", target=target)

    # Uniform over the table and never repeating: the worst case for the CPU's caches.
    uniform = np.random.default_rng(work.seed).permutation(select_positions(table, range(16), UNFINISHED))
    qfens = work.many(1_000_000)
    for count in 1_000, 10_000_000:
        add("`probe_many`, {} from the table", table.probe_many, uniform[:count], 6e6)
    add("`probe_many`, {} QFENs", table.probe_many, qfens, 2e6)
    add("`label_qfens`, {}", partial(label_qfens, table), qfens[:100_000])
    to_move = [by_colour(qfen)[1] for qfen in qfens[:100_000]]
    add(
        "`label_boards`, {}",
        partial(label_boards, table, to_move=to_move),
        list(map(str.swapcase, qfens[:100_000])),
    )
    add("`to_boards`, {}", to_boards, qfens, 2e6)
    add("`to_qfens`, {}", to_qfens, uniform[:1_000_000], 2e6)
    for source, boards in ("the table", uniform[:1_000_000]), ("games", to_boards(qfens)):
        plies = table.moves_many(boards)
        if not np.array_equal(plies, _expand_and_probe(table, boards)):
            sys.exit("moves_many and its baseline disagree")
        ours, theirs = rate(table.moves_many, boards), rate(partial(_expand_and_probe, table), boards)
        job = f"`moves_many`, {len(boards):,} from {source}"
        report.add(job, ours, "positions/s", ("children made in NumPy", theirs), 3 * theirs)
        probing = rate(table.probe_many, boards)
        moves = ours * np.count_nonzero(plies) / len(boards)
        report.add("the same, in moves", moves, "values/s", ("`probe_many`", probing), probing)


def _playing(report: Report, table: Tablebase, work: Workload) -> None:
    qfens, games = work.qfens["whole games"][:5000], work.games[:1000]
    for kind in "perfect", "elo-1200", "trapper":
        report.add(
            f"A move by `{kind}`", _seconds_each(partial(ENGINES[kind].choose, table, seed=work.seed), qfens)
        )
    report.add("`consult_card`", _seconds_each(partial(consult_card, table), work.second_to_move[:5000]))
    report.add("`review_game`", _seconds_each(partial(review_game, table), games))
    report.add(
        "`find_puzzle`", _seconds_each(partial(find_puzzle, table, 5), range(work.seed, work.seed + 500))
    )


def time_library(report: Report, work: Workload) -> None:
    report.start_table("Library")
    report.add(
        "`open` and a first `probe`", median_seconds(lambda: Tablebase.open().probe(work.qfens["late"][0]))
    )
    report.add("`open` and `load`", median_seconds(lambda: Tablebase.open().load()))
    report.add(
        "`build_table`, no-repeats", median_seconds(partial(build_table, rules="no-repeats")), target=0.5
    )
    with Tablebase.open(rules="no-repeats") as table:
        table.load()
        qfens = [label.qfen for label in label_qfens(table, work.many(40_000)) if hasattr(label, "plies")]
        report.add("`moves`, no-repeats", _seconds_each(table.moves, qfens), target=25e-6)
    with Tablebase.open() as table:
        table.load()
        for section in _single_positions, _batches, _playing:
            section(report, table, work)
