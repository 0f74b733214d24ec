"""Timing the command line, as whole processes."""

import json
import os
import subprocess
import sys
import tempfile
from collections.abc import Iterable
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from itertools import cycle, islice
from pathlib import Path

from .report import Baseline, Report, Timer, timing
from .workload import Workload

QUANTIK = str(Path(sys.executable).with_name("quantik"))

_COPY_CSV = "import csv, sys; csv.writer(sys.stdout).writerows(csv.reader(sys.stdin))"
_PEAK_KILOBYTES = """
import resource, subprocess, sys
subprocess.run(sys.argv[1:], stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL, check=True)
print(resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss // (1024 if sys.platform == "darwin" else 1))
"""


def empty_caches(folder: Path) -> dict[str, str]:
    """The environment after an install: no table and no kernels."""
    empty = tempfile.mkdtemp(dir=folder)
    return {"NUMBA_CACHE_DIR": empty, "XDG_CACHE_HOME": empty}


def _run(*command: object, stdin: Path = Path(os.devnull), **variables: str) -> None:
    with stdin.open() as file:
        done = subprocess.run(
            list(map(str, command)),
            stdin=file,
            stdout=subprocess.DEVNULL,
            stderr=subprocess.PIPE,
            env=os.environ | variables,
        )
    if done.returncode:
        sys.exit(done.stderr.decode())


def _process(*command: object, stdin: Path = Path(os.devnull), rows: int = 1) -> Timer:
    return timing(lambda: _run(*command, stdin=stdin), rows)


_import_numba = _process(sys.executable, "-c", "import numba")
IMPORTING_NUMBA = Baseline("`import numba`", _import_numba)


def _import_numba_twice() -> None:
    with ThreadPoolExecutor(2) as threads:
        list(threads.map(lambda timer: timer(), [_import_numba] * 2))


IMPORTING_ON_TWO_CORES = Baseline("`import numba` twice at once", timing(_import_numba_twice))
"""For a job that uses both cores, so that a core that is busy elsewhere slows the baseline too."""


def _compare_with_copying(
    report: Report, work: Workload, job: str, lines: Iterable[str], rows: int, guard: float, *command: str
) -> None:
    file = work.folder / "rows"
    file.write_text("\n".join(lines))
    copying = Baseline(
        "copying the file with `csv`",
        _process(sys.executable, "-c", _COPY_CSV, stdin=file, rows=rows),
        is_shown=True,
    )
    report.compare(job, _process(*command, stdin=file, rows=rows), copying, guard, "rows", rounds=3)


def _time_labelling(report: Report, work: Workload) -> None:
    compare = partial(_compare_with_copying, report, work)
    compare("`label`, 3 million plain lines", work.many(3_000_000), 3_000_000, 0.38, QUANTIK, "label", "-")
    best_moves = QUANTIK, "label", "-", "--best-moves"
    compare("`label --best-moves`, 1 million plain lines", work.many(1_000_000), 1_000_000, 0.15, *best_moves)
    qfens, to_csv = work.many(1_000_000), (QUANTIK, "label", "-", "--format", "csv")
    table = ["id,qfen", *(f"{row},{qfen}" for row, qfen in enumerate(qfens))]
    compare("`label`, 1 million rows, CSV to CSV", table, len(qfens), 0.18, *to_csv)
    objects = [json.dumps({"id": row, "qfen": qfen}) for row, qfen in enumerate(qfens)]
    compare("`label`, the same as JSON Lines, to CSV", objects, len(qfens), 0.19, *to_csv)
    compare("`quantik-oracle`, 300,000 lines", work.many(300_000), 300_000, 0.053, f"{QUANTIK}-oracle")


def _peak_megabytes(*command: object) -> float:
    """A small process starts the command, because a child's peak begins at the size of its parent."""
    output = subprocess.check_output([sys.executable, "-c", _PEAK_KILOBYTES, *map(str, command)])
    return int(output) * 1024 / 1e6


def _time_reviewing(report: Report, work: Workload) -> None:
    def log_of(count: int) -> list[str]:
        return ["id,moves", *(f"{row},{game}" for row, game in enumerate(islice(cycle(work.games), count)))]

    command = QUANTIK, "review", "--format", "csv", "--file"
    job = "`review --file`, 100,000 games, CSV to CSV"
    _compare_with_copying(report, work, job, log_of(100_000), 100_000, 0.024, *command, "-")
    for count in 100_000, 400_000:
        (file := work.folder / "games.csv").write_text("\n".join(log_of(count)))
        report.add_memory(f"Its peak memory, for {count:,} games", _peak_megabytes(*command, file), 230)


def _time_exporting(report: Report, work: Workload) -> None:
    for suffix, guard in ("npz", 0.022), ("csv", 0.024), ("parquet", 0.02):
        command = QUANTIK, "export", work.folder / f"export.{suffix}", "--force"
        report.compare(
            f"`export`, everything, as `.{suffix}`", _process(*command), IMPORTING_NUMBA, guard, rounds=3
        )
    report.add_memory("Its peak memory, as `.parquet`", _peak_megabytes(*command), 600)


def time_commands(report: Report, work: Workload) -> None:
    report.start_table("Command line")
    probe = QUANTIK, "probe", work.qfens[0]
    first_probe = timing(lambda: _run(*probe, **empty_caches(work.folder)))
    report.compare(
        "The first `probe`: it compiles, and solves the game",
        first_probe,
        IMPORTING_ON_TWO_CORES,
        0.054,
        rounds=3,
    )
    report.compare("`probe`", _process(*probe), IMPORTING_NUMBA, 0.52)
    report.compare("`picture`", _process(QUANTIK, "picture", work.qfens[0]), IMPORTING_NUMBA, 0.66)
    report.compare("`verify`", _process(QUANTIK, "verify"), IMPORTING_ON_TWO_CORES, 0.058, rounds=3)
    for job, arguments, guard in (
        ("`puzzle --count 365`", ["puzzle", "--count", 365, "--json"], 0.1),
        ("`grade elo-1500`", ["grade", "elo-1500", "--seed", work.seed], 0.096),
        ("`audit perfect`", ["audit", "perfect"], 0.066),
    ):
        report.compare(job, _process(QUANTIK, *arguments), IMPORTING_NUMBA, guard, rounds=3)
    _time_exporting(report, work)
    _time_labelling(report, work)
    _time_reviewing(report, work)
