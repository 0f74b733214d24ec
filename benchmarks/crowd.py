"""Many clients with large batches at once, on loopback, some of which never read their answer."""

import hashlib
import http.client
import sys
import time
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


def crowd_in(url: str, body: bytes, readers: int, others: int) -> None:
    """Send the body from many clients at once, and check the answers of those that read."""
    expected = _digest_of_answer(url, body)
    with ThreadPoolExecutor(readers + others) as pool:
        unread = [pool.submit(_post, url, body) for _ in range(others)]
        answers = [pool.submit(_digest_of_answer, url, body) for _ in range(readers)]
        if {answer.result() for answer in answers} != {expected}:
            sys.exit("a client in the crowd got a wrong answer")
        for each in unread:
            if not each.exception():
                each.result().close()
