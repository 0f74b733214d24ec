"""Timing the command line, as whole processes."""

import os
import statistics
import subprocess
import sys
from collections.abc import Iterable
from functools import partial
from pathlib import Path

from quantik_tablebase.db import table_path

from .report import Report
from .workload import Workload

QUANTIK = str(Path(sys.executable).with_name("quantik"))

# A process inherits its parent's peak memory, so a small one of its own does the measuring.
_MEASURE = """
import resource, subprocess, sys, time
start = time.perf_counter()
quiet = {"stdin": subprocess.DEVNULL, "stdout": subprocess.DEVNULL}
done = subprocess.run(sys.argv[1:], stderr=subprocess.PIPE, **quiet)
if done.returncode:
    sys.exit(done.stderr.decode())
print(time.perf_counter() - start, resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss)
"""
_BYTES_PER_RSS_UNIT = 1 if sys.platform == "darwin" else 1024


def _measure(*command: object, runs: int = 5, empty_caches_in: Path | None = None) -> tuple[float, float]:
    """The median seconds and the greatest peak memory in MB."""
    results = []
    for run in range(runs):
        cache = {"NUMBA_CACHE_DIR": str(empty_caches_in / f"kernels-{run}")} if empty_caches_in else {}
        measuring = [sys.executable, "-c", _MEASURE, *map(str, command)]
        results.append(list(map(float, subprocess.check_output(measuring, env=os.environ | cache).split())))
    seconds, peaks = zip(*results, strict=True)
    return statistics.median(seconds), max(peaks) * _BYTES_PER_RSS_UNIT / 1e6


def _time_labelling(report: Report, work: Workload) -> None:
    file = work.folder / "positions"

    def add(job: str, lines: Iterable[str], count: int, *options: str, target: float | None = None) -> float:
        with file.open("w") as text:
            text.writelines(f"{line}\n" for line in lines)
        seconds, peak = _measure(QUANTIK, "label", file, *options, runs=3)
        report.add("CLI", f"`label`, {count:,} {job}", count / seconds, "lines/s", target=target)
        return peak

    for count in 1_000_000, 10_000_000:
        peak = add("plain lines", work.many(count), count, target=500_000)
        report.add("CLI", "peak memory of that", peak, "MB")
    qfens = work.many(count := 1_000_000)
    add("plain lines to CSV", qfens, count, "--format", "csv")
    add("plain lines with best moves", qfens, count, "--best-moves")
    add(
        "CSV rows to CSV",
        ["id,qfen", *(f"{row},{qfen}" for row, qfen in enumerate(qfens))],
        count,
        "--format",
        "csv",
    )
    add("JSON lines", (f'{{"id":{row},"qfen":"{qfen}"}}' for row, qfen in enumerate(qfens)), count)


def time_commands(report: Report, work: Workload) -> None:
    add = partial(report.add, "CLI")
    seconds, peak = _measure(QUANTIK, "build", runs=3, empty_caches_in=work.folder)
    add("`build`, compiling included", seconds, target=6)
    add("peak memory of that", peak, "MB", target=500)
    add("`build` again", _measure(QUANTIK, "build")[0], target=3)
    add("table file", table_path().stat().st_size / 1e6, "MB", target=5)
    add("`verify`", _measure(QUANTIK, "verify", runs=3)[0], target=20)

    bare_python = "bare Python", _measure(sys.executable, "-c", "")[0]
    add("`--help`", _measure(QUANTIK, "--help")[0], baseline=bare_python, target=0.15)
    floor = "`import numba`", _measure(sys.executable, "-c", "import numba")[0]
    for phase in "opening", "late":
        add(
            f"`probe`, {phase}",
            _measure(QUANTIK, "probe", work.qfens[phase][0])[0],
            baseline=floor,
            target=0.8,
        )
    (one_line := work.folder / "one").write_text(work.qfens["late"][0])
    for job, *arguments in (
        ("`stats`", "stats"),
        ("`review`", "review", work.games[0]),
        ("`puzzle`", "puzzle", "--plies", 5, "--seed", work.seed),
        ("`play`, to the first prompt", "play"),
        ("`label`, one line", "label", one_line),
    ):
        add(job, _measure(QUANTIK, *arguments)[0], baseline=floor)

    for name in "mirror", "mirror-repaired", "perfect":
        add(f"`audit {name}`", _measure(QUANTIK, "audit", name, runs=1)[0])
    export = partial(_measure, QUANTIK, "export", work.folder / "export.npz", runs=3)
    add("`export`, a sample of 1,000", export("--sample", 1000, "--seed", work.seed)[0])
    seconds, peak = export()
    add("`export`, all 10,900,427", seconds, target=60)
    add("peak memory of that", peak, "MB")
    _time_labelling(report, work)
