"""Timing the command line, as whole processes."""

import json
import os
import statistics
import subprocess
import sys
import tempfile
import threading
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

from quantik_tablebase.db.location import table_path

from .report import Report
from .workload import Workload, by_colour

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


def empty_caches(folder: Path) -> dict[str, str]:
    """The environment after an install: no table and no kernels."""
    empty = tempfile.mkdtemp(dir=folder)
    return {"NUMBA_CACHE_DIR": empty, "XDG_CACHE_HOME": empty}


def _measure(
    *command: object, runs: int = 5, empty_caches_in: Path | None = None, stdin: Path = Path(os.devnull)
) -> tuple[float, float]:
    """The median seconds and the greatest peak memory in MB."""
    results = []
    for _ in range(runs):
        cache = empty_caches(empty_caches_in) if empty_caches_in else {}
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
    add("the same with best moves", qfens, 400_000, "--best-moves")
    add("as many JSON lines", [f'{{"id":{row},"qfen":"{qfen}"}}' for row, qfen in enumerate(qfens)], 420_000)
    rows = ["id,qfen", *(f"{row},{qfen}" for row, qfen in enumerate(qfens))]
    add("as many rows, CSV to CSV", rows, 420_000, "--format", "csv")
    boards = ["board,to_move", *map(",".join, map(by_colour, qfens))]
    add("the same by colour", boards, 300_000, "--format", "csv")
    report.add("`label`, 100 rows", measure(rows[:101], QUANTIK, "label", str(file))[0], target=0.8)
    cells = ",".join(map(str, range(999)))
    wide = [f"{qfen},{cells}" for qfen in ["qfen", *qfens[:9000]]]
    peak = max(measure(wide, QUANTIK, "label", str(file), "--format", kind)[1] for kind in ("csv", "jsonl"))
    report.add("peak memory, 9,000 rows of 1,000 columns", peak, "MB", target=300)
    seconds, _ = measure(qfens, f"{QUANTIK}-oracle")
    report.add("`quantik-oracle`, 1,000,000 lines", len(qfens) / seconds, "rows/s", target=150_000)


@contextmanager
def _plain_engine() -> Iterator[str]:
    """What most people write first: it keeps connections open, and writes its headers and body apart."""

    class Handler(BaseHTTPRequestHandler):
        protocol_version = "HTTP/1.1"

        def do_POST(self) -> None:
            asked = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
            answer = json.dumps({"action_index": asked["legal_action_indices"][0]}).encode()
            self.send_response_only(200)
            self.send_header("Content-Length", str(len(answer)))
            self.end_headers()
            self.wfile.write(answer)

    with ThreadingHTTPServer(("127.0.0.1", 0), Handler) as engine:
        threading.Thread(target=engine.serve_forever, daemon=True).start()
        yield f"http://127.0.0.1:{engine.server_port}"
        engine.shutdown()


def time_commands(report: Report, work: Workload) -> None:
    report.start_table("Command line")
    add = report.add
    seconds, peak = _measure(QUANTIK, "build", runs=3, empty_caches_in=work.folder)
    add("`build`, compiling included", seconds, target=6)
    add("its peak memory", peak, "MB", target=500)
    add("`build` again", _measure(QUANTIK, "build")[0], target=3)
    add("The table file", table_path().stat().st_size / 1e6, "MB", target=5)
    other = "--rules", "no-repeats"
    add("`build --rules no-repeats` again", _measure(QUANTIK, "build", *other)[0], target=1)
    add("its table file", table_path(rules="no-repeats").stat().st_size / 1e6, "MB", target=1)
    add("`verify`", _measure(QUANTIK, "verify", runs=3)[0], target=20)

    bare_python = "bare Python", _measure(sys.executable, "-c", "")[0]
    add("`--help`", _measure(QUANTIK, "--help")[0], baseline=bare_python, target=0.15)
    floor = "`import numba`", _measure(sys.executable, "-c", "import numba")[0]
    add("`probe`", _measure(QUANTIK, "probe", work.qfens["opening"][0])[0], baseline=floor, target=0.8)
    first = _measure(QUANTIK, "probe", work.qfens["opening"][0], empty_caches_in=work.folder)[0]
    add("the first `probe`, with no table and no kernels", first, target=4.5)
    add("`puzzle`", _measure(QUANTIK, "puzzle", "--plies", 5, "--seed", work.seed)[0], baseline=floor)

    for name, target in ("card", 30), ("perfect", 4):
        add(f"`audit {name}`", _measure(QUANTIK, "audit", name, runs=3)[0], target=target)
    add("`audit mirror --rules no-repeats`", _measure(QUANTIK, "audit", "mirror", *other, runs=3)[0])
    own = "quantik_tablebase.play:card"
    add("`audit`, the card as a `module:function`", _measure(QUANTIK, "audit", own, runs=3)[0], target=8)
    with _plain_engine() as url:
        seconds = _measure(QUANTIK, "grade", url, "--budget", 1000, runs=3)[0]
    add("`grade`, 1,000 moves of an engine on `http.server`", seconds, target=5)
    add("`grade elo-1500`", _measure(QUANTIK, "grade", "elo-1500", "--seed", work.seed, runs=3)[0], target=10)
    add("`bundle`", _measure(QUANTIK, "bundle", work.folder / "bundle", runs=3)[0])
    seconds, peak = _measure(QUANTIK, "export", work.folder / "export.npz", runs=3)
    add("`export`, everything", seconds, target=60)
    add("its peak memory", peak, "MB", target=400)
    _time_labelling(report, work)
