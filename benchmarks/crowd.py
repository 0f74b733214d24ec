"""Many clients with large batches at once, on loopback, some of which never read their answer."""

import hashlib
import http.client
import select
import subprocess
import sys
import time
import urllib.request
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from urllib.parse import urlsplit

_PATIENCE_SECONDS = 120


def _post(url: str, body: bytes) -> http.client.HTTPConnection:
    connection = http.client.HTTPConnection(urlsplit(url).netloc, timeout=_PATIENCE_SECONDS)
    connection.request("POST", "/v1/positions", body)
    return connection


def _digest_of_answer(url: str, body: bytes) -> bytes:
    for _ in range(20):
        with closing(_post(url, body)) as connection:
            response = connection.getresponse()
            if response.status == 200:
                return hashlib.file_digest(response, "sha256").digest()
            time.sleep(int(response.headers["Retry-After"]))
    sys.exit("a client that retried got no answer")


def crowd_in(url: str, body: bytes, readers: int, others: int) -> float:
    """Checks the readers' answers, and returns the seconds of the slowest small request meanwhile."""
    expected = _digest_of_answer(url, body)
    # In a process of its own, so that these threads do not slow it.
    watching = [sys.executable, "-m", "benchmarks.crowd", url]
    with (
        subprocess.Popen(watching, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True) as watcher,
        ThreadPoolExecutor(readers + others) as pool,
    ):
        watcher.stdout.readline()
        unread = [pool.submit(_post, url, body) for _ in range(others)]
        answers = [pool.submit(_digest_of_answer, url, body) for _ in range(readers)]
        if {answer.result() for answer in answers} != {expected}:
            sys.exit("a client in the crowd got a wrong answer")
        connections = [each.result() for each in unread if not each.exception()]
        slowest = float(watcher.communicate()[0])
    for connection in connections:
        connection.close()
    return slowest


def _watch(url: str) -> None:
    """Time small requests until standard input ends, and print the slowest."""
    print(flush=True)
    slowest, deadline = 0.0, time.monotonic() + 600
    while time.monotonic() < deadline and not select.select([sys.stdin], [], [], 0.02)[0]:
        start = time.perf_counter()
        urllib.request.urlopen(f"{url}/v1/position?moves=Aa1").read()
        slowest = max(slowest, time.perf_counter() - start)
    print(slowest)


if __name__ == "__main__":
    _watch(sys.argv[1])
