"""Timing the HTTP API with wrk on loopback, beside an empty Flask route."""

import json
import statistics
import subprocess
import sys
import time
import urllib.request
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import NamedTuple

from quantik_tablebase.lookup import Tablebase

from .commands import QUANTIK
from .crowd import crowd_in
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


def _megabytes(pid: int | str) -> float:
    """A process's peak so far."""
    return int(Path(f"/proc/{pid}/status").read_text().split("VmHWM:")[1].split()[0]) * 1024 / 1e6


def _children_megabytes(server: subprocess.Popen[str]) -> list[float]:
    children = Path(f"/proc/{server.pid}/task/{server.pid}/children").read_text().split()
    return list(map(_megabytes, children))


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


def _add_rate(report: Report, work: Workload, urls: tuple[str, str], job: str, paths: list[str]) -> None:
    """Alternate between the two servers, so that noise falls on both."""
    plain = _paths("/v1/position?", work.qfens["whole games"])
    rounds = [(_load(work, urls[0], paths), _load(work, urls[1], plain)) for _ in range(3)]
    ours, theirs = (
        statistics.median(load.requests / load.seconds for load in side) for side in zip(*rounds, strict=True)
    )
    share = 0.65 if paths[0].startswith(("/v1/position", "/v1/move/")) else 0.5
    report.add(job, ours, "requests/s", ("empty route", theirs), share * theirs)


def _routes(work: Workload) -> dict[str, list[str]]:
    qfens, games = work.qfens["whole games"], [",".join(map(str, game.moves)) for game in work.games]
    by_colour = [
        f"board={qfen.swapcase()}&to_move={'upper' if qfen.count('.') % 2 else 'lower'}" for qfen in qfens
    ]
    return {
        "`/v1/position`": _paths("/v1/position?", qfens),
        "`/v1/position`, by `board`": [f"/v1/position?{query}" for query in by_colour[:20_000]],
        "`/v1/position`, opening": _paths("/v1/position?", work.qfens["opening"]),
        "`/v1/move/perfect`": _paths("/v1/move/perfect?", qfens),
        "`/v1/move/elo-1200`, by `board`": [f"/v1/move/elo-1200?{query}" for query in by_colour[:20_000]],
        "`/v1/move/trapper`": _paths("/v1/move/trapper?", qfens),
        "`/v1/mainline`": _paths("/v1/mainline?", qfens),
        "`/v1/card`": _paths("/v1/card?", work.second_to_move),
        "`/v1/review`, whole games": [f"/v1/review?moves={moves}" for moves in games],
        "`/v1/remark`, whole games": [
            f"/v1/remark?moves={moves}&personality=coach&seat=0" for moves in games
        ],
        "`/v1/puzzle`": [f"/v1/puzzle?plies=5&seed={work.seed + step}" for step in range(5000)],
        "The other GETs, mixed": ["/v1/engines", "/v1/stats", "/health", "/openapi.json", "/"],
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
    report.add("`POST /v1/move/perfect`, one client", ours, baseline=("empty route", theirs))
    for count in 100, 100_000:
        body = {"qfens": work.many(count)}
        ours, theirs = (count / _post_seconds(f"{to}/v1/positions", body, 15) for to in (url, empty_url))
        target = 500_000 if count == 100_000 else None
        report.add(f"`POST /v1/positions`, {count:,}", ours, "positions/s", ("empty route", theirs), target)


def _soak(report: Report, work: Workload, url: str, server: subprocess.Popen[str]) -> None:
    qfens = work.qfens["whole games"]
    answers = zip(qfens, Tablebase.open().probe_many(qfens), strict=True)
    checked = [f"/v1/position?qfen={qfen} {plies}" for qfen, plies in answers]
    requests = 0.0
    for _ in range(30):
        if requests < _SOAK_REQUESTS:
            requests += _load(work, url, checked, seconds=10).requests
    job = f"A worker's peak memory, after {_SOAK_REQUESTS:,} checked answers"
    report.add(job, max(_children_megabytes(server)), "MB", target=300)


def _time_crowds(report: Report, work: Workload) -> None:
    for readers in 100, 10:
        with _running(*_SERVE, "--workers", "2") as server:
            slowest = crowd_in(_announced_url(server), work.many(100_000), readers, 100 - readers)
            job = f"100 batches of 7 MB at once, {100 - readers} never read: a worker's peak"
            report.add(job, max(_children_megabytes(server)), "MB", target=350)
            report.add("the slowest small request meanwhile", slowest, target=0.1)
            whole = _megabytes(server.pid) + sum(_children_megabytes(server))
    report.add("all the server's processes together", whole, "MB")


def time_serving(report: Report, work: Workload) -> None:
    report.start_table("HTTP")
    report.add("`serve`, until ready", statistics.median(_seconds_to_ready() for _ in range(3)), target=3)
    with (
        _running(*_SERVE) as server,
        _running(sys.executable, "-m", "benchmarks.empty_route") as empty_server,
    ):
        urls = _announced_url(server), _announced_url(empty_server)
        paths = _paths("/v1/position?", work.qfens["whole games"])
        ours, theirs = (_load(work, url, paths, connections=1).p99 for url in urls)
        report.add("`/v1/position`, one client's p99", ours, "s", ("empty route", theirs), 2e-3)
        for job, paths in _routes(work).items():
            _add_rate(report, work, urls, job, paths)
        _time_posts(report, work, *urls)
        report.start_table("Server memory")
        report.add("The supervisor", _megabytes(server.pid), "MB", target=80)
        _soak(report, work, urls[0], server)
    _time_crowds(report, work)
