"""A user's function or URL as an agent: loading it, asking it and stopping it."""

import itertools
import json
import multiprocessing
import os
import re
import signal
import socket
import threading
from contextlib import contextmanager, suppress
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import pytest
from support import QUANTIK, SMALL, heed_signals, run, started, wait_until

from quantik_tablebase.game import Game
from quantik_tablebase.play import AgentError, grade_agent
from quantik_tablebase.play.judging.agents import load_agent

pytestmark = pytest.mark.usefixtures("table_path")


AGENTS = """
import atexit, ctypes, os, signal, sys, time
from quantik_tablebase.play.coaching.mirroring import mirror

atexit.register(print, "goodbye")

def first_legal(position, last_move):
    print("thinking")
    os.write(1, b"natively")
    assert last_move is None or position.qfen.replace("/", "")[last_move.cell].upper() == str(last_move)[0]
    return position.legal_moves()[0].action_index

def raising(position, last_move): raise KeyError("weights")
def exiting(position, last_move): sys.exit(0)
def sleeping(position, last_move): time.sleep(60)
def illegal(position, last_move): return last_move
def silent(position, last_move): pass
def crashing(position, last_move): os._exit(7)
def cancelled(position, last_move): raise GeneratorExit

def native(position, last_move):
    print(os.getpid(), flush=True)
    os.system("sleep 60 &")
    signal.pthread_sigmask(signal.SIG_BLOCK, signal.valid_signals())
    ctypes.PyDLL(None).sleep(60)

def stubborn(position, last_move):
    while True:
        try: time.sleep(60)
        except: pass

def with_subprocess(position, last_move):
    os.system("sleep 60 & echo started")
    time.sleep(60)

def wavering(position, last_move, asked=set()):
    is_repeated = position in asked and position.ply == 1
    asked.add(position)
    return position.legal_moves()[-1] if is_repeated else mirror(position, last_move)

def forking(position, last_move, children=[sys.exit, lambda: None, lambda: 1 / 0]):
    if children:
        child = children.pop()
        if os.fork() == 0:
            return child()
        os.wait()
    return position.legal_moves()[0]

def pooled(position, last_move):
    import multiprocessing
    raise KeyError(multiprocessing.get_start_method())
"""


@pytest.fixture
def folder(tmp_path):
    (tmp_path / "mine.py").write_text(AGENTS)
    (tmp_path / "select.py").write_text("raise SystemExit")
    return tmp_path


def test_a_function_in_the_current_folder(folder):
    done = run("grade", "mine:first_legal", "--budget", 500, "--json", cwd=folder)
    assert json.loads(done.stdout)["rating"] < 900
    assert "100%" in done.stderr
    assert "goodbye" in done.stderr
    audit = run("audit", f"{folder.name}/mine.py:first_legal", cwd=folder.parent, status=3).stdout
    assert audit.startswith("Refuted") and "can lose in 5 plies" in audit


@pytest.mark.parametrize("stop", [signal.SIGINT, signal.SIGTERM, signal.SIGHUP], ids=lambda stop: stop.name)
def test_a_signal_stops_an_agent_in_native_code(folder, stop):
    with started(QUANTIK, "audit", "mine:native", cwd=folder, preexec_fn=heed_signals) as process:
        assert process.stderr.readline() == "Waiting for mine:native to load\n"
        agent = int(process.stderr.readline())
        process.send_signal(stop)
        process.communicate(timeout=30)  # which waits for all that hold its standard error
        assert process.returncode != 0
        with pytest.raises(ProcessLookupError):
            os.kill(agent, 0)


def test_an_agents_subprocesses_end_even_if_the_command_is_killed(folder):
    with started(QUANTIK, "audit", "mine:with_subprocess", cwd=folder) as process:
        assert "started\n" in iter(process.stderr.readline, "")
        process.kill()
        process.communicate(timeout=30)  # This waits for every process that holds its standard error.


def test_an_agent_has_its_platforms_start_method(folder):
    default = multiprocessing.get_all_start_methods()[0]
    assert f"KeyError: '{default}'" in run("audit", "mine:pooled", cwd=folder, status=1).stderr


def test_a_commands_timeout_ends_an_answer_that_never_ends():
    with socket.create_server(("127.0.0.1", 0)) as engine:
        url = f"http://127.0.0.1:{engine.getsockname()[1]}"
        with (
            started(QUANTIK, "audit", url, "--timeout", 0.5, *SMALL) as process,
            engine.accept()[0] as client,
        ):
            client.sendall(b"HTTP/1.1 200 OK\r\n\r\n")

            def has_ended():
                with suppress(ConnectionError):
                    client.sendall(b" ")
                return process.poll() is not None

            wait_until(has_ended, 30)
            assert "no move within 0.5 s" in process.stderr.read()


def test_a_child_that_the_agent_forks_does_not_answer_for_it(folder):
    with (folder / "mine.py").open("a") as module:
        module.write("if os.fork():\n    os.wait()\n")
    for command, status in (["grade", "--budget", 200], 0), (["audit"], 3):
        forking, plain = (
            run(*command, f"mine:{name}", *SMALL, cwd=folder, status=status).stdout.replace(name, "")
            for name in ("forking", "first_legal")
        )
        assert forking == plain


def test_an_audit_without_a_proof_fails_even_if_no_game_is_lost(folder):
    assert run("audit", "mine:wavering", *SMALL, cwd=folder, status=3).stdout.startswith("Not proven")


@contextmanager
def engine_answering(answer):
    """`answer` makes the content of the response from the request."""

    class Handler(BaseHTTPRequestHandler):
        protocol_version = "HTTP/1.1"

        def do_POST(self):
            content = answer(json.loads(self.rfile.read(int(self.headers["Content-Length"]))))
            self.send_response(200)
            self.send_header("Content-Length", len(content))
            self.end_headers()
            self.wfile.write(content)

    with ThreadingHTTPServer(("127.0.0.1", 0), Handler) as engine:
        threading.Thread(target=engine.serve_forever, args=[0.02], daemon=True).start()
        yield f"http://127.0.0.1:{engine.server_port}"
        engine.shutdown()


def test_an_engine_on_http_server_is_heard_or_quoted(no_repeats):
    with engine_answering(lambda request: b'{"action_index": 5}') as url:
        agent = load_agent(no_repeats, url, itertools.count(), 30)
        assert [agent(Game().position, None) for _ in range(3)] == [5] * 3
    with (
        engine_answering(lambda request: b"<h1>Log in</h1>") as url,
        pytest.raises(AgentError, match="<h1>Log in"),
    ):
        grade_agent(no_repeats, url)


def test_a_graded_url_gets_the_registered_schema_and_a_new_seed_for_each_move(no_repeats):
    requests = []

    def first_legal(request):
        requests.append(request)
        return b'{"action_index": %d}' % request["legal_action_indices"][0]

    with engine_answering(first_legal) as url:
        grade_agent(no_repeats, url, seed=-1, budget=200)
    seeds = {request["config"]["seed"] for request in requests}
    assert (len(seeds), min(seeds) >= 0) == (len(requests), True)
    assert {request["schema"] for request in requests} == {"engine-request.v1"}


def test_a_url(server):
    url = f"{server.url}/v1/move/elo-800"
    assert abs(json.loads(run("grade", url, "--budget", 1200, "--json").stdout)["rating"] - 800) < 150
    url = url.replace("elo-800", "elo-400")
    assert (
        run("audit", url, status=3).stdout.replace(url, "elo-400") == run("audit", "elo-400", status=3).stdout
    )


@pytest.mark.parametrize(
    ("command", "agent", "cause"),
    [
        *(
            (command, "mine:raising", "KeyError: 'weights' (at {folder}/mine.py, line 13)")
            for command in ("grade", "audit")
        ),
        ("audit", "mine:native", "no move within 0.5 s"),
        ("grade", "mine:stubborn", "no move within 0.5 s"),
        ("grade", "mine:crashing", "process ended with status 7"),
        ("grade", "mine:cancelled", "the agent raised GeneratorExit"),
        ("audit", "mine:exiting", "process ended with status 0"),
        *((command, "mine:sleeping", "no move within 0.5 s") for command in ("grade", "audit")),
        *((command, "mine:illegal", "is taken") for command in ("grade", "audit")),
        *((command, "mine:silent", "None is not a move") for command in ("grade", "audit")),
        *((command, "{url}/v1/move/nobody", "answered 404") for command in ("grade", "audit")),
    ],
)
def test_a_failing_agent_gets_a_message_with_the_position(folder, server, command, agent, cause):
    message = run(
        command, agent.format(url=server.url), "--timeout", 0.5, *SMALL, cwd=folder, status=1
    ).stderr
    assert cause.format(folder=folder) in message
    assert re.search(r"in [A-Da-d./]{19}", message)


def test_a_server_that_stays_silent_or_is_gone(no_repeats):
    with socket.create_server(("127.0.0.1", 0)) as silent:
        url = f"http://127.0.0.1:{silent.getsockname()[1]}"
        with pytest.raises(AgentError, match="gave no move"):
            grade_agent(no_repeats, url, timeout=0.2)
    with pytest.raises(AgentError, match="refused"):
        grade_agent(no_repeats, url)


@pytest.mark.parametrize(
    "name", ["nowhere:agent", "os:nothing", "os:sep", "http://[", "http://host:port", "a/b.py:f", "mirror"]
)
def test_an_agent_that_cannot_be_loaded(table, name):
    with pytest.raises(AgentError, match=re.escape(name)):
        grade_agent(table, name)


@pytest.mark.parametrize("timeout", [None, 0, float("inf"), float("nan")])
def test_a_bad_timeout_is_not_the_agents_fault(table, timeout):
    with pytest.raises(AgentError, match=r"^a timeout is"):
        grade_agent(table, lambda position, last_move: 0, timeout=timeout)
