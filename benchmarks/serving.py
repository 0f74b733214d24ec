"""Timing the HTTP API with wrk on loopback, beside an empty Flask route."""

import json
import os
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

from .commands import QUANTIK, empty_caches
from .crowd import crowd_in
from .report import Report, median_seconds
from .workload import Workload, by_colour

_SERVE = QUANTIK, "serve", "--port", "0"
_SOAK_REQUESTS = 1_000_000

# Of the empty route's rate. They stand a noisy run below what is reached, which docs/benchmarks.md gives.
_GUARDED_SHARES = {"/v1/position": 0.55, "/v1/move/trapper": 0.53, "/v1/move/": 0.6}


class Load(NamedTuple):
    requests: float
    seconds: float
    p99: float
    failures: float


@contextmanager
def _running(*command: str, **variables: str) -> Iterator[subprocess.Popen[str]]:
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True, env=os.environ | variables) as process:
        try:
            yield process
        finally:
            process.terminate()


def _announced_url(server: subprocess.Popen[str]) -> str:
    return server.stdout.readline().split()[-1]


def _seconds_to_first_answer(variables: dict[str, str]) -> float:
    start = time.perf_counter()
    with _running(*_SERVE, **variables) as server:
        urllib.request.urlopen(f"{_announced_url(server)}/v1/position").read()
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
    share = next((share for route, share in _GUARDED_SHARES.items() if paths[0].startswith(route)), 0.42)
    report.add(job, ours, "requests/s", ("empty route", theirs), share * theirs)


def _routes(work: Workload) -> dict[str, list[str]]:
    qfens, games = work.qfens["whole games"], [",".join(map(str, game.moves)) for game in work.games]
    boards = [f"board={board}&to_move={to_move}" for board, to_move in map(by_colour, qfens[:20_000])]
    return {
        "`/v1/position`": _paths("/v1/position?", qfens),
        "`/v1/position`, by `board`": [f"/v1/position?{query}" for query in boards],
        "`/v1/position`, opening": _paths("/v1/position?", work.qfens["opening"]),
        "`/v1/move/perfect`": _paths("/v1/move/perfect?", qfens),
        "`/v1/move/perfect`, by `board`": [f"/v1/move/perfect?{query}" for query in boards],
        "`/v1/move/elo-1200`, by `board`": [f"/v1/move/elo-1200?{query}" for query in boards],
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
    for count, runs in (100, 500), (100_000, 15):
        body = {"qfens": work.many(count)}
        ours, theirs = (count / _post_seconds(f"{to}/v1/positions", body, runs) for to in (url, empty_url))
        target = 500_000 if count == 100_000 else None
        report.add(f"`POST /v1/positions`, {count:,}", ours, "positions/s", ("empty route", theirs), target)
        boards = [{"board": board, "to_move": to_move} for board, to_move in map(by_colour, body["qfens"])]
        rate = count / _post_seconds(f"{url}/v1/positions", {"boards": boards}, runs)
        report.add("the same with `boards`", rate, "positions/s", ("`qfens`", ours), target and ours / 2)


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
    qfens = work.many(100_000)
    # With best moves the answers are large enough to fill a socket that nobody reads.
    entries = {
        "qfens": qfens,
        "boards": [{"board": b, "to_move": to_move} for b, to_move in map(by_colour, qfens)],
    }
    for name, readers in ("qfens", 100), ("boards", 100), ("qfens", 10):
        body = json.dumps({"best_moves": True, name: entries[name]}).ljust(7_000_000).encode()
        with _running(*_SERVE, "--workers", "2") as server:
            slowest = crowd_in(_announced_url(server), body, readers, 100 - readers)
            job = f"100 batches of 7 MB of `{name}` at once, {100 - readers} never read: a worker's peak"
            report.add(job, max(_children_megabytes(server)), "MB", target=350)
            report.add("the slowest small request meanwhile", slowest, target=0.1)
            whole = _megabytes(server.pid) + sum(_children_megabytes(server))
    report.add("all the server's processes together", whole, "MB")


def time_serving(report: Report, work: Workload) -> None:
    report.start_table("HTTP")
    first = statistics.median(_seconds_to_first_answer(empty_caches(work.folder)) for _ in range(3))
    report.add("`serve` to its first answer, with no table and no kernels", first, target=6.6)
    report.add(
        "the same again", statistics.median(_seconds_to_first_answer({}) for _ in range(5)), target=1.7
    )
    with (
        _running(*_SERVE) as server,
        _running(sys.executable, "-m", "benchmarks.empty_route") as empty_server,
    ):
        urls = _announced_url(server), _announced_url(empty_server)
        paths = _paths("/v1/position?", work.qfens["whole games"])
        _load(work, urls[0], paths)  # while the workers finish decoding the table
        ours, theirs = (_load(work, url, paths, connections=1).p99 for url in urls)
        report.add("`/v1/position`, one client's p99", ours, "s", ("empty route", theirs), 2e-3)
        for job, paths in _routes(work).items():
            _add_rate(report, work, urls, job, paths)
        _time_posts(report, work, *urls)
        report.start_table("Server memory")
        report.add("The supervisor", _megabytes(server.pid), "MB", target=80)
        _soak(report, work, urls[0], server)
    _time_crowds(report, work)
