"""Timing the command line, as whole processes."""

import os
import statistics
import subprocess
import sys
from collections.abc import Iterable
from pathlib import Path

from quantik_tablebase.db import table_path

from .report import Report
from .workload import Workload

QUANTIK = str(Path(sys.executable).with_name("quantik"))

# A process inherits its parent's peak memory, so a small one of its own does the measuring.
_MEASURE = """
import resource, subprocess, sys, time
start = time.perf_counter()
done = subprocess.run(sys.argv[1:], stdout=subprocess.DEVNULL, stderr=subprocess.PIPE)
if done.returncode:
    sys.exit(done.stderr.decode())
print(time.perf_counter() - start, resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss)
"""
_BYTES_PER_RSS_UNIT = 1 if sys.platform == "darwin" else 1024


def _measure(
    *command: object, runs: int = 5, empty_caches_in: Path | None = None, stdin: Path = Path(os.devnull)
) -> tuple[float, float]:
    """The median seconds and the greatest peak memory in MB."""
    results = []
    for run in range(runs):
        cache = {"NUMBA_CACHE_DIR": str(empty_caches_in / f"kernels-{run}")} if empty_caches_in else {}
        measuring = [sys.executable, "-c", _MEASURE, *map(str, command)]
        with stdin.open() as file:
            output = subprocess.check_output(measuring, env=os.environ | cache, stdin=file)
        results.append(list(map(float, output.split())))
    seconds, peaks = zip(*results, strict=True)
    return statistics.median(seconds), max(peaks) * _BYTES_PER_RSS_UNIT / 1e6


def _time_labelling(report: Report, work: Workload) -> None:
    file = work.folder / "positions"

    def measure(lines: Iterable[str], *command: str) -> tuple[float, float]:
        with file.open("w") as text:
            text.writelines(f"{line}\n" for line in lines)
        return _measure(*command, runs=3, stdin=file)

    def add(job: str, lines: list[str], target: float, *options: str) -> float:
        seconds, peak = measure(lines, QUANTIK, "label", str(file), *options)
        report.add(f"`label`, {job}", len(lines) / seconds, "rows/s", target=target)
        return peak

    peak = add("10,000,000 plain lines", work.many(10_000_000), 500_000)
    report.add("its peak memory", peak, "MB", target=300)
    qfens = work.many(1_000_000)
    add("1,000,000 plain lines", qfens, 500_000)
    add("the same with best moves", qfens, 420_000, "--best-moves")
    add("as many JSON lines", [f'{{"id":{row},"qfen":"{qfen}"}}' for row, qfen in enumerate(qfens)], 450_000)
    rows = ["id,qfen", *(f"{row},{qfen}" for row, qfen in enumerate(qfens))]
    add("as many rows, CSV to CSV", rows, 320_000, "--format", "csv")
    cells = ",".join(map(str, range(999)))
    wide = [f"{qfen},{cells}" for qfen in ["qfen", *qfens[:9000]]]
    peak = max(measure(wide, QUANTIK, "label", str(file), "--format", kind)[1] for kind in ("csv", "jsonl"))
    report.add("peak memory, 9,000 rows of 1,000 columns", peak, "MB", target=300)
    seconds, _ = measure(qfens, f"{QUANTIK}-oracle")
    report.add("`quantik-oracle`, 1,000,000 lines", len(qfens) / seconds, "rows/s", target=150_000)


def time_commands(report: Report, work: Workload) -> None:
    report.start_table("Command line")
    add = report.add
    seconds, peak = _measure(QUANTIK, "build", runs=3, empty_caches_in=work.folder)
    add("`build`, compiling included", seconds, target=6)
    add("its peak memory", peak, "MB", target=500)
    add("`build` again", _measure(QUANTIK, "build")[0], target=3)
    add("The table file", table_path().stat().st_size / 1e6, "MB", target=5)
    add("`verify`", _measure(QUANTIK, "verify", runs=3)[0], target=20)

    bare_python = "bare Python", _measure(sys.executable, "-c", "")[0]
    add("`--help`", _measure(QUANTIK, "--help")[0], baseline=bare_python, target=0.15)
    floor = "`import numba`", _measure(sys.executable, "-c", "import numba")[0]
    add("`probe`", _measure(QUANTIK, "probe", work.qfens["opening"][0])[0], baseline=floor, target=0.8)
    add("`puzzle`", _measure(QUANTIK, "puzzle", "--plies", 5, "--seed", work.seed)[0], baseline=floor)

    for name, target in ("card", 30), ("perfect", 10):
        add(f"`audit {name}`", _measure(QUANTIK, "audit", name, runs=3)[0], target=target)
    add("`grade elo-1500`", _measure(QUANTIK, "grade", "elo-1500", "--seed", work.seed, runs=3)[0], target=10)
    add("`bundle`", _measure(QUANTIK, "bundle", work.folder / "bundle", runs=3)[0])
    seconds, peak = _measure(QUANTIK, "export", work.folder / "export.npz", runs=3)
    add("`export`, everything", seconds, target=60)
    add("its peak memory", peak, "MB", target=400)
    _time_labelling(report, work)
