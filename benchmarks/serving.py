"""Timing the HTTP API with wrk on loopback, beside an empty Flask route."""

import json
import os
import subprocess
import sys
import time
import urllib.request
from collections.abc import Iterator
from contextlib import contextmanager
from functools import partial
from pathlib import Path

from quantik_tablebase.lookup import Tablebase
from tests.nginx import caching_proxy

from .commands import IMPORTING_ON_TWO_CORES, QUANTIK, empty_caches
from .crowd import crowd_in
from .report import Baseline, Report, timing
from .workload import Workload, by_colour

_SERVE = QUANTIK, "serve", "--port", "0", "--workers", "2"


@contextmanager
def _running(*command: str, **variables: str) -> Iterator[tuple[str, int]]:
    """Yield a server's URL and its process id."""
    quiet = {"stdout": subprocess.PIPE, "stderr": subprocess.DEVNULL}
    with subprocess.Popen(command, text=True, env=os.environ | variables, **quiet) as process:
        try:
            yield process.stdout.readline().split()[-1], process.pid
        finally:
            process.terminate()


def _seconds_to_first_answer(variables: dict[str, str]) -> float:
    start = time.perf_counter()
    with _running(*_SERVE, **variables) as (url, _):
        urllib.request.urlopen(f"{url}/v1/position").read()
        return time.perf_counter() - start


def _peak_megabytes_of_a_worker(server: int) -> float:
    children = Path(f"/proc/{server}/task/{server}/children").read_text().split()
    statuses = [Path(f"/proc/{child}/status").read_text() for child in children]
    return max(int(status.split("VmHWM:")[1].split()[0]) for status in statuses) * 1024 / 1e6


def _seconds_per_request(work: Workload, url: str, paths: list[str], seconds: int = 1) -> float:
    (file := work.folder / "paths").write_text("\n".join(paths))
    script = Path(__file__).with_name("requests.lua")
    command = ["wrk", "-t1", "-c64", f"-d{seconds}s", "-s", script, url, "--", file]
    requests, duration, failures = map(
        float, subprocess.check_output(command, text=True).splitlines()[-1].split()
    )
    if failures:
        sys.exit(f"{failures:.0f} wrong or failed answers to requests such as {paths[0]}")
    return duration / requests


def _time_gets(report: Report, work: Workload, url: str, empty_url: str) -> None:
    qfens = work.qfens[:20_000]
    by_qfen = [f"/v1/position?rules=standard&qfen={qfen}" for qfen in qfens]
    boards = [f"rules=standard&board={board}&to_move={to_move}" for board, to_move in map(by_colour, qfens)]
    games = [f"rules=standard&moves={','.join(map(str, game.moves))}" for game in work.games]
    puzzles = [f"/v1/puzzle?rules=standard&plies=5&seed={work.seed + day}" for day in range(5000)]

    # This run checks the answers under load, while the workers finish decoding their tables.
    answers = zip(by_qfen, Tablebase.open().probe_many(qfens), strict=True)
    _seconds_per_request(work, url, [f"{path} {plies}" for path, plies in answers], seconds=3)

    empty = Baseline("an empty route", partial(_seconds_per_request, work, empty_url, by_qfen), is_shown=True)
    for job, paths, guard in (
        ("`/v1/position` by `qfen`", by_qfen, 0.41),
        ("`/v1/position` by `board`", [f"/v1/position?{query}" for query in boards], 0.36),
        ("`/v1/move/elo-1200` by `board`", [f"/v1/move/elo-1200?{query}" for query in boards], 0.43),
        ("`/v1/review`, whole games", [f"/v1/review?{query}" for query in games], 0.33),
        ("`/v1/puzzle`", puzzles, 0.46),
        ("`/v1/picture`, whole games", [f"/v1/picture?{query}" for query in games], 0.36),
    ):
        report.compare(job, partial(_seconds_per_request, work, url, paths), empty, guard, "requests")
    with caching_proxy(url) as proxy_url:
        cached = partial(_seconds_per_request, work, proxy_url, by_qfen[:2000])
        cached()
        report.compare("`/v1/position` from nginx's cache", cached, empty, 2.9, "requests", rounds=3)


def _time_batch(report: Report, work: Workload, url: str, empty_url: str) -> None:
    body = json.dumps({"qfens": work.many(100_000)}).encode()

    def post(to: str) -> None:
        urllib.request.urlopen(f"{to}/v1/positions", body).read()

    empty = Baseline("an empty route", timing(partial(post, empty_url), 100_000), is_shown=True)
    job = "`POST /v1/positions`, 100,000"
    report.compare(job, timing(partial(post, url), 100_000), empty, 0.071, "positions", rounds=15)


def time_serving(report: Report, work: Workload) -> None:
    report.start_table("HTTP")
    job = "The first `serve`, to its first answer: it compiles, and solves both games"
    report.compare(
        job,
        lambda: _seconds_to_first_answer(empty_caches(work.folder)),
        IMPORTING_ON_TWO_CORES,
        0.032,
        rounds=3,
    )
    report.compare("`serve` again", partial(_seconds_to_first_answer, {}), IMPORTING_ON_TWO_CORES, 0.23)
    with (
        _running(*_SERVE) as (url, server),
        _running(sys.executable, "-m", "benchmarks.empty_route") as (empty_url, _),
    ):
        _time_gets(report, work, url, empty_url)
        _time_batch(report, work, url, empty_url)
        # With best moves, the answers are large enough to fill a socket that nobody reads.
        body = json.dumps({"best_moves": True, "qfens": work.many(100_000)}).ljust(7_000_000).encode()
        crowd_in(url, body, readers=90, others=10)
        job = "A worker's peak memory, after 100 batches of 7 MB at once"
        report.add_memory(job, _peak_megabytes_of_a_worker(server), 375)
