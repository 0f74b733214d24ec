"""Timing the HTTP API with wrk on loopback, beside an empty Flask route."""

import json
import statistics
import subprocess
import sys
import time
import urllib.request
from collections.abc import Iterator
from contextlib import contextmanager
from functools import partial
from pathlib import Path
from typing import NamedTuple

from quantik_tablebase.api.server import claim_address
from quantik_tablebase.game.parallel import core_count
from quantik_tablebase.lookup import Tablebase

from .commands import QUANTIK
from .report import Report, median_seconds
from .workload import Workload

_SERVE = QUANTIK, "serve", "--port", "0"
_SOAK_REQUESTS = 1_000_000


class Load(NamedTuple):
    requests: float
    seconds: float
    p99: float
    failures: float


@contextmanager
def _running(*command: str) -> Iterator[subprocess.Popen[str]]:
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as process:
        try:
            yield process
        finally:
            process.terminate()


def _announced_url(server: subprocess.Popen[str]) -> str:
    return server.stdout.readline().split()[-1]


def _seconds_to_ready() -> float:
    start = time.perf_counter()
    with _running(*_SERVE) as server:
        _announced_url(server)
        return time.perf_counter() - start


def _worker_megabytes(server: subprocess.Popen[str]) -> float:
    """The largest worker's peak so far."""
    children = Path(f"/proc/{server.pid}/task/{server.pid}/children").read_text().split()
    peaks = (Path(f"/proc/{child}/status").read_text().split("VmHWM:")[1].split()[0] for child in children)
    return max(map(int, peaks)) * 1024 / 1e6


def _load(work: Workload, url: str, paths: list[str], connections: int = 64, seconds: int = 2) -> Load:
    (file := work.folder / "paths").write_text("\n".join(paths))
    script = Path(__file__).with_name("requests.lua")
    command = ["wrk", "-t1", f"-c{connections}", f"-d{seconds}s", "-s", script, url, "--", file]
    load = Load(*map(float, subprocess.check_output(command, text=True).splitlines()[-1].split()))
    if load.failures:
        sys.exit(f"{load.failures:.0f} wrong or failed answers to requests such as {paths[0]}")
    return load


def _paths(route: str, qfens: list[str]) -> list[str]:
    return [f"{route}qfen={qfen}" for qfen in qfens[:20_000]]


def _add_rate(
    report: Report,
    work: Workload,
    url: str,
    baseline: tuple[str, str],
    job: str,
    paths: list[str],
    share: float = 0,
) -> None:
    """Alternate between the two servers, so that noise falls on both."""
    name, baseline_url = baseline
    plain = _paths("/v1/position?", work.qfens["whole games"])
    rounds = [(_load(work, url, paths), _load(work, baseline_url, plain)) for _ in range(3)]
    ours, theirs = (
        statistics.median(load.requests / load.seconds for load in side) for side in zip(*rounds, strict=True)
    )
    report.add("HTTP", job, ours, "requests/s", (name, theirs), share * theirs or None)


def _other_routes(work: Workload) -> dict[str, list[str]]:
    qfens, games = work.qfens["whole games"], [",".join(map(str, game.moves)) for game in work.games]
    return {
        "`/v1/position` by moves": [f"/v1/position?moves={moves[:23]}" for moves in games],
        "`/v1/mainline`": _paths("/v1/mainline?", qfens),
        "`/v1/move/elo-1200`": _paths("/v1/move/elo-1200?", qfens),
        "`/v1/move/perfect`": _paths("/v1/move/perfect?", qfens),
        "`/v1/move/trapper`": _paths("/v1/move/trapper?", qfens),
        "`/v1/remark`": [f"/v1/remark?moves={moves}&personality=coach&seat=0" for moves in games],
        "`/v1/review`": [f"/v1/review?moves={moves}" for moves in games],
        "`/v1/puzzle`": [f"/v1/puzzle?plies=5&seed={work.seed + step}" for step in range(5000)],
        "`/v1/engines`, `/v1/stats` and `/health`": ["/v1/engines", "/v1/stats", "/health"],
    }


def _post_seconds(url: str, body: object, runs: int) -> float:
    request = urllib.request.Request(url, json.dumps(body).encode())
    return median_seconds(lambda: urllib.request.urlopen(request).read(), runs)


def _time_posts(report: Report, work: Workload, url: str, empty_url: str) -> None:
    position = work.games[0].positions[3]
    legal = [move.action_index for move in position.legal_moves()]
    asking = {
        "schema": "engine-request.v1",
        "qfen": position.qfen,
        "side_to_move": 1,
        "legal_action_indices": legal,
    }
    ours, theirs = (
        _post_seconds(to, asking, 500) for to in (f"{url}/v1/move/perfect", f"{empty_url}/v1/positions")
    )
    report.add("HTTP", "`POST /v1/move/perfect`, one client", ours, baseline=("empty route", theirs))
    for count in 100, 10_000, 100_000:
        body = {"qfens": work.many(count)}
        ours, theirs = (count / _post_seconds(f"{to}/v1/positions", body, 15) for to in (url, empty_url))
        target = 500_000 if count == 100_000 else None
        report.add(
            "HTTP", f"`POST /v1/positions`, {count:,}", ours, "positions/s", ("empty route", theirs), target
        )


def _soak(report: Report, work: Workload, url: str, server: subprocess.Popen[str]) -> None:
    qfens = work.qfens["whole games"]
    answers = zip(qfens, Tablebase.open().probe_many(qfens), strict=True)
    checked = [f"/v1/position?qfen={qfen} {plies}" for qfen, plies in answers]
    report.add("HTTP", "worker's peak memory so far", _worker_megabytes(server), "MB")
    requests = 0.0
    for _ in range(30):
        if requests < _SOAK_REQUESTS:
            requests += _load(work, url, checked, seconds=10).requests
    job = f"and after {requests:,.0f} more requests, each answer checked"
    report.add("HTTP", job, _worker_megabytes(server), "MB", target=300)


def time_serving(report: Report, work: Workload) -> None:
    report.add(
        "CLI", "`serve`, until ready", statistics.median(_seconds_to_ready() for _ in range(3)), target=3
    )
    _, port = claim_address("127.0.0.1", 0)
    wsgi_options = (
        f"--interface wsgi --workers {core_count()} --blocking-threads 4 --no-log --port {port} --factory"
    )
    with (
        _running(*_SERVE) as server,
        _running(sys.executable, "-m", "benchmarks.empty_route") as empty_server,
        _running(sys.executable, "-m", "granian", *wsgi_options.split(), "benchmarks.empty_route:empty_app"),
    ):
        url, empty_url = _announced_url(server), _announced_url(empty_server)
        paths = _paths("/v1/position?", work.qfens["whole games"])
        ours, theirs = (_load(work, to, paths, connections=1).p99 for to in (url, empty_url))
        report.add(
            "HTTP",
            "`/v1/position`, one client's p99 from the first request",
            ours,
            "s",
            ("empty route", theirs),
            2e-3,
        )
        add_rate = partial(_add_rate, report, work, url, ("empty route", empty_url))
        for phase, qfens in work.qfens.items():
            add_rate(f"`/v1/position`, {phase}", _paths("/v1/position?", qfens), share=0.65)
        in_wsgi_mode = "empty route in granian's WSGI mode", f"http://127.0.0.1:{port}"
        _add_rate(report, work, url, in_wsgi_mode, "`/v1/position`, whole games", paths, share=0.65)
        for job, other_paths in _other_routes(work).items():
            add_rate(job, other_paths)
        _soak(report, work, url, server)
        _time_posts(report, work, url, empty_url)
        report.add(
            "HTTP", "worker's peak memory after those batches", _worker_megabytes(server), "MB", target=300
        )
        _post_seconds(f"{url}/v1/positions", {"qfens": ["x" * 70] * 100_000}, runs=5)
        report.add(
            "HTTP", "and after 7 MB batches of 100,000 errors", _worker_megabytes(server), "MB", target=300
        )
