"""Our gateway beside gunicorn, and with clients that stall, crowd in or never read."""

import http.client
import json
import socket
import sys
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager

import pytest
from support import EMPTY, OPENED, ROOT, announced, under_gunicorn, wait_until

APPS = ROOT / "tests" / "server" / "gateway_apps.py"
LARGE = json.dumps({"qfens": ["x" * 70] * 99_999 + [OPENED]}).encode()


@pytest.fixture(scope="module")
def hasty(table_path):
    with announced(sys.executable, APPS, "failing") as running:
        yield running


@contextmanager
def sending(server, content, length=None):
    """A client that has sent a batch, or the start of one, and read nothing."""
    with socket.create_connection(("127.0.0.1", server.port), timeout=30) as client:
        head = b"POST /v1/positions HTTP/1.1\r\nHost: x\r\nContent-Length: %d\r\n\r\n" % (
            length or len(content)
        )
        client.sendall(head + content)
        yield client


def test_an_app_sees_what_it_would_under_gunicorn():
    requests = [
        "GET /caf%C3%A9/a%20b?x=%E2%80%A6&y HTTP/1.1\r\nHost: x\r\nA: 1\r\nB: 2\r\nA: 3\r\nA_B: 4\r\n\r\n",
        "GET / HTTP/1.0\r\n\r\n",
        "PUT / HTTP/1.1\r\nHost: x\r\nContent-Type: a/b\r\nContent-Length: 2\r\n\r\nhi",
        "POST / HTTP/1.1\r\nHost: x\r\nTransfer-Encoding: chunked\r\n\r\n1\r\nh\r\n1\r\ni\r\n0\r\n\r\n",
        f"POST / HTTP/1.1\r\nHost: x\r\nContent-Length: 99999\r\n\r\n{'x' * 99_999}",
    ]
    with (
        announced(sys.executable, APPS, "echo") as ours,
        under_gunicorn("gateway_apps:echo", cwd=APPS.parent) as theirs,
    ):
        for request in requests:
            one, other = (server.raw(request.encode()) for server in (ours, theirs))
            assert (one.status, json.loads(one.content)) == (202, json.loads(other.content))


def test_a_fault_is_a_500_or_a_broken_answer_and_never_a_short_one(hasty):
    response = hasty.request("/fault")
    assert (response.status, response.json["code"]) == (500, "internal_error")
    with pytest.raises((http.client.HTTPException, ConnectionError)):
        hasty.request("/late-fault", b" " * 9999)


def test_a_body_that_the_app_ignores_is_dropped_after_the_answer(hasty):
    assert hasty.request("/ignored", LARGE).status == 404
    assert wait_until(lambda: hasty.get("/left-unread") == {"bytes": 0}, seconds=10)


def test_clients_that_never_read_are_bounded_and_then_dropped(hasty):
    with sending(hasty, LARGE) as one, sending(hasty, LARGE) as other:
        assert one.recv(12) == other.recv(12) == b"HTTP/1.1 200"
        refused = hasty.request("/v1/positions", LARGE)
        assert (refused.status, refused.json["code"], refused.headers["Retry-After"]) == (
            503,
            "service_unavailable",
            "1",
        )
        assert hasty.get("/v1/position")["plies"] == 10
        assert len(hasty.request("/v1/positions", {"qfens": [EMPTY] * 5000}).json["results"]) == 5000
        wait_until(lambda: hasty.request("/v1/positions", LARGE).status == 200)
        with pytest.raises(ConnectionResetError):
            while one.recv(1 << 20):
                pass


def test_a_body_that_stalls_is_a_408_and_gives_its_room_back(hasty):
    with sending(hasty, LARGE[:9999], len(LARGE)) as one, sending(hasty, LARGE[:9999], len(LARGE)):
        small = hasty.raw(b"POST /v1/positions HTTP/1.1\r\nHost: x\r\nContent-Length: 99\r\n\r\n{")
        assert (small.status, json.loads(small.content)["code"]) == (408, "request_timeout")
        assert small.headers["Access-Control-Allow-Origin"] == "*"
        assert one.recv(12) == b"HTTP/1.1 408"
        assert hasty.request("/v1/positions", LARGE).status == 200


def test_every_client_in_a_crowd_that_retries_gets_its_own_answer(hasty):
    def ask(number):
        body = json.dumps({"qfens": [str(number), *[OPENED] * 20_000]}).ljust(7 << 20)
        return wait_until(lambda: hasty.request("/v1/positions", body).json.get("results"))

    with ThreadPoolExecutor(20) as pool:
        for number, (first, *rest) in enumerate(pool.map(ask, range(20))):
            assert (first["qfen"], [label["plies"] for label in rest]) == (str(number), [9] * 20_000)
