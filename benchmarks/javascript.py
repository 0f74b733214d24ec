"""Timing the committed bundle in Node."""

import json
import statistics
import subprocess
from pathlib import Path

import numpy as np

from quantik_tablebase.game import to_qfens
from quantik_tablebase.lookup import Tablebase
from quantik_tablebase.lookup.scan import UNFINISHED, select_positions

from .report import Report
from .workload import Workload

_SCRIPT = Path(__file__).with_name("bundle.mjs")


def _seconds(qfens: list[str], function: str = "rankMoves") -> tuple[float, list[float]]:
    """In a fresh process: from import to a move in the first position, and for each position's call."""
    found = json.loads(
        subprocess.check_output(["node", _SCRIPT, function], input="\n".join(qfens), text=True)
    )
    return found["first"] / 1e3, [milliseconds / 1e3 for milliseconds in found["times"]]


def time_javascript(report: Report, work: Workload) -> None:
    report.start_table("JavaScript")
    for name, target in ("quantik.mjs", 45), ("no-repeats/quantik.mjs", 30):
        report.add(
            f"`{name}`", (_SCRIPT.parents[1] / "bundle" / name).stat().st_size / 1e3, "KB", target=target
        )
    qfens = work.qfens["whole games"][:20_000]
    report.add(
        "Import to first move", statistics.median(_seconds([qfen])[0] for qfen in qfens[:15]), target=0.05
    )
    report.add("`rankMoves`, median", statistics.median(_seconds(qfens)[1]), target=2e-4)
    report.add("`evaluate`, median", statistics.median(_seconds(qfens, "evaluate")[1]), target=2e-4)
    # Searching starts at 7 pieces, so the positions with 6 are the hardest.
    hardest = to_qfens(select_positions(Tablebase.open(), [6], UNFINISHED))
    worst = max(np.median([_seconds(hardest)[1] for _ in range(3)], axis=0))
    report.add(f"`rankMoves`, worst of all {len(hardest):,} positions with 6 pieces", worst, target=0.016)
