import json
import os
import signal
import socket
import subprocess
import sys
import time
from contextlib import ExitStack, contextmanager
from functools import partial
from pathlib import Path

import pytest
from support import (
    EMPTY,
    QUANTIK,
    announced,
    free_port,
    heed_signals,
    processes_of,
    python_command,
    run,
    serving,
    small_table,
    started,
    wait_until,
)

from quantik_tablebase.server.sockets import ServeError, claimed

pytestmark = pytest.mark.usefixtures("table_path")

HALF_REQUESTS = [
    b"GET /health HT",
    b"POST /v1/positions HTTP/1.1\r\nHost: x\r\nContent-Length: 99\r\n\r\n{",
    b"POST /v1/positions HTTP/1.1\r\nHost: x\r\nTransfer-Encoding: chunked\r\n\r\n1\r\n{\r\n",
]


@contextmanager
def stalled_clients(server, count):
    with ExitStack() as clients:
        for number in range(count):
            client = clients.enter_context(socket.create_connection(("127.0.0.1", server.port)))
            client.sendall(HALF_REQUESTS[number % len(HALF_REQUESTS)])
        yield


def test_a_worker_takes_longer_turns_where_the_system_allows_it(server):
    trial = "import os; os.sched_setscheduler(0, os.SCHED_BATCH, os.sched_param(0))"
    if subprocess.run([sys.executable, "-c", trial], capture_output=True).returncode:
        pytest.skip("this system has no batch scheduling")
    (worker,) = processes_of(server, "spawn_main")
    assert os.sched_getscheduler(worker) == os.SCHED_BATCH
    assert os.sched_getscheduler(server.process.pid) == os.SCHED_OTHER


def test_stalled_clients_hold_up_nobody(server):
    with stalled_clients(server, 150):
        assert server.get("/health")["status"] == "ok"
        assert server.request("/v1/positions", {"qfens": [EMPTY] * 5000}).status == 200


def test_a_client_that_sends_everything_before_reading_sees_the_413(server):
    for body in b" " * (30 << 20), [b" " * (1 << 20)] * 30:
        assert server.request("/v1/positions", body).json["code"] == "too_large"


def test_a_free_threaded_python_is_told_why_not():
    script = (
        "import sysconfig; sysconfig.get_config_vars()['Py_GIL_DISABLED'] = 1; "
        "from quantik_tablebase.cli import main; main()"
    )
    assert "free-threaded" in run("-c", script, "serve", "--port", 0, program=sys.executable, status=1).stderr


def test_a_taken_port_is_refused(server):
    assert "already in use" in run("serve", "--port", server.port, status=1).stderr


def test_a_port_on_which_something_answers_is_refused_even_if_it_can_be_bound(monkeypatch):
    monkeypatch.setattr(socket, "create_server", partial(socket.create_server, reuse_port=True))
    with (
        socket.create_server(("127.0.0.1", 0)) as other,
        pytest.raises(ServeError, match="already in use"),
        claimed(*other.getsockname()),
    ):
        pass


def test_of_two_servers_started_at_once_one_gets_the_port():
    command = QUANTIK, "serve", "--workers", 1, "--port", free_port(), *small_table()
    with started(*command) as one, started(*command) as other:
        is_ready = {"ready at" in process.stdout.readline(): process for process in (one, other)}
        assert set(is_ready) == {True, False}
        assert "already in use" in is_ready[False].stderr.read()


@pytest.mark.parametrize(
    ("send", "stop", "status"),
    [
        (os.killpg, signal.SIGINT, 0),
        (os.killpg, signal.SIGHUP, 0),
        (os.kill, signal.SIGHUP, 0),
        (os.kill, signal.SIGTERM, 0),
        (os.kill, signal.SIGKILL, -signal.SIGKILL),
    ],
)
def test_stopping_leaves_no_process(send, stop, status):
    with (
        serving("--workers", 2, *small_table(), preexec_fn=heed_signals) as server,
        stalled_clients(server, 9),
    ):
        assert len(processes_of(server, "spawn_main")) == 2
        send(server.process.pid, stop)
        assert server.process.wait(20) == status
        wait_until(lambda: not processes_of(server), 20)
        assert "Traceback" not in server.process.stderr.read()


def test_a_service_managers_stop_is_clean_even_if_the_worker_ends_first():
    with serving("--workers", 1, *small_table()) as server:
        server.process.send_signal(signal.SIGSTOP)
        os.killpg(server.process.pid, signal.SIGTERM)
        wait_until(lambda: not processes_of(server, "spawn_main"))
        server.process.send_signal(signal.SIGCONT)
        assert (server.process.communicate(timeout=20)[1], server.process.returncode) == ("", 0)


def test_repeated_stops_let_a_request_in_progress_finish():
    body = json.dumps({"qfens": [EMPTY]}).encode()
    head = b"POST /v1/positions HTTP/1.1\r\nHost: x\r\nExpect: 100-continue\r\nContent-Length: %d\r\n\r\n"
    with (
        serving("--workers", 1, *small_table()) as server,
        socket.create_connection(("127.0.0.1", server.port), timeout=20) as client,
    ):
        client.sendall(head % len(body))
        assert client.recv(100).startswith(b"HTTP/1.1 100")
        for _ in range(6):
            os.killpg(server.process.pid, signal.SIGTERM)
            time.sleep(0.03)  # Signals that come at the same moment count as one.
        client.sendall(body)
        assert client.recv(100).startswith(b"HTTP/1.1 200")
        assert server.process.wait(20) == 0


def test_a_request_in_progress_gets_two_seconds_at_a_stop():
    head = b"POST /v1/positions HTTP/1.1\r\nHost: x\r\nExpect: 100-continue\r\nContent-Length: 9\r\n\r\n"
    with (
        serving("--workers", 1, *small_table()) as server,
        socket.create_connection(("127.0.0.1", server.port), timeout=20) as client,
    ):
        client.sendall(head)
        assert client.recv(100).startswith(b"HTTP/1.1 100")
        stopped = time.monotonic()
        server.process.terminate()
        assert client.recv(100) == b""
        assert time.monotonic() - stopped >= 2  # A busy machine can only make this longer.


def test_a_client_that_stops_reading_or_leaves_holds_up_nobody():
    body = json.dumps({"qfens": ["x" * 70] * 100_000}).encode()
    with serving("--workers", 1, *small_table()) as server:
        with socket.create_connection(("127.0.0.1", server.port)) as client:
            client.sendall(
                b"POST /v1/positions HTTP/1.1\r\nHost: x\r\nContent-Length: %d\r\n\r\n%s" % (len(body), body)
            )
            assert client.recv(12) == b"HTTP/1.1 200"
            assert len(server.request("/v1/positions", body).json["results"]) == 100_000
        assert server.get("/health")["status"] == "ok"
        server.process.terminate()
        assert "Traceback" not in server.process.communicate()[1]


def test_no_request_waits_for_a_kernel():
    script = """
import gc
from numba.core.dispatcher import Dispatcher
from quantik_tablebase.api import create_app

def loaded():
    kernels = [kernel for kernel in gc.get_objects() if issubclass(type(kernel), Dispatcher)]
    return {(kernel.__name__, signature) for kernel in kernels for signature in kernel.signatures}

client = create_app().test_client()
before = loaded()
for route in "position", "mainline", "review", "move/trapper":
    assert client.get(f"/v1/{route}?moves=Aa1,Bb2").status_code == 200
assert client.get("/v1/card?board=a...............&to_move=upper").status_code == 200
assert client.get("/v1/position?qfen=AbCd/..../..../....").json["zones"]
assert client.get("/v1/card?moves=Bd2,Ad1,Db1").json["rule"] is None
assert client.get("/v1/puzzle").status_code == 200
batch = {"qfens": ["Aa../..../..../...."], "best_moves": True}
assert client.post("/v1/positions", json=batch).json["results"]
fields = {"qfen": "CBdB/.dA./ac../a..C", "side_to_move": 0, "legal_action_indices": [7, 59]}
assert client.post("/v1/move/perfect", json={"schema": "engine-request.v1", **fields}).status_code == 200
print(sorted(name for name, _ in loaded() - before))
"""
    assert subprocess.check_output(python_command(script), text=True).strip() == "[]"


def test_under_nohup_a_hangup_changes_nothing_and_a_worker_heeds_its_own_sigterm():
    with announced(
        "nohup", QUANTIK, "serve", "--port", 0, "--workers", 1, *small_table(), stdin=subprocess.DEVNULL
    ) as server:
        before = processes_of(server)
        os.killpg(server.process.pid, signal.SIGHUP)
        assert (server.get("/health")["status"], processes_of(server)) == ("ok", before)
        # A supervisor that had heeded the signal would not replace a worker.
        (worker,) = processes_of(server, "spawn_main")
        os.kill(worker, signal.SIGTERM)
        wait_until(lambda: worker not in processes_of(server), 20)
        assert "is being replaced" in server.process.stderr.readline()


def test_the_port_variable_and_the_access_log():
    port = free_port()
    with announced(
        QUANTIK, "serve", "--workers", 1, "--access-log", *small_table(), env=os.environ | {"PORT": str(port)}
    ) as server:
        assert server.port == port
        server.request("/one%0Aline?moves=Aa1")
        assert "GET '/one\\nline' 'moves=Aa1' 404" in server.process.stderr.readline()


@pytest.mark.skipif(sys.platform != "linux", reason="reads /proc")
def test_the_supervisor_loads_no_kernels_and_nobody_needs_shared_memory(server):
    maps = {pid: Path(f"/proc/{pid}/maps").read_text() for pid in processes_of(server)}
    assert [pid for pid in maps if "llvmlite" in maps[pid]] == list(processes_of(server, "spawn_main"))
    assert not any("/dev/shm" in mapped for mapped in maps.values())
