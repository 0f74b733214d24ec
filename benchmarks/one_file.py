"""Timing the bundle's two one-file readers, each in a fresh process."""

import json
import statistics
import subprocess
import sys
from collections.abc import Callable
from functools import partial
from pathlib import Path

import numpy as np

from quantik_tablebase.game import random_symmetries, to_qfens
from quantik_tablebase.lookup import Tablebase
from quantik_tablebase.lookup.scan import UNFINISHED, select_positions

from .report import Baseline, Report, timing_each
from .workload import Workload

_HERE = Path(__file__).parent
_JAVASCRIPT = "node", _HERE / "rank_moves.mjs"
_PYTHON = sys.executable, _HERE / "rank_moves.py"


def _seconds(command: tuple[object, ...], qfens: list[str], summary: Callable[[list[float]], float]) -> float:
    output = subprocess.check_output(list(map(str, command)), input="\n".join(qfens), text=True)
    return summary(json.loads(output))


def time_one_file_readers(report: Report, work: Workload) -> None:
    report.start_table("One-file readers")
    table, rng = Tablebase.open(), np.random.default_rng(0)
    table.load()
    library = Baseline("the library's `moves`", timing_each(table.moves, work.qfens[:20_000]))
    # The search starts at 7 pieces, so the positions with 6 pieces are the hardest. The slowest of a sample
    # varies widely, so a guard needs the same sample in every run.
    six_pieces = rng.choice(select_positions(table, [6], UNFINISHED), 500)
    hardest = to_qfens(random_symmetries(six_pieces, 0)[0])
    for job, command, qfens, summary, guard in (
        ("JavaScript `rankMoves`, median", _JAVASCRIPT, work.qfens[:10_000], statistics.median, 0.18),
        ("Python `rank_moves`, median", _PYTHON, work.qfens[:500], statistics.median, 0.0092),
        ("Python `rank_moves`, slowest of 500 with 6 pieces", _PYTHON, hardest, max, 9.3e-5),
    ):
        report.compare(job, partial(_seconds, command, qfens, summary), library, guard, rounds=3)
