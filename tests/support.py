"""Test data, and ways to run the product as its users do."""

import http.client
import itertools
import json
import multiprocessing.forkserver
import os
import re
import shutil
import signal
import socket
import subprocess
import sys
import tempfile
import time
from contextlib import contextmanager, suppress
from functools import cache
from pathlib import Path
from urllib.parse import urlsplit

import pytest

from quantik_tablebase.constants import OBJECTS_PER_COLLECTION

ROOT = Path(__file__).parent.parent
QUANTIK = str(Path(sys.executable).with_name("quantik"))
ORACLE = f"{QUANTIK}-oracle"
EMPTY = "..../..../..../...."
OPENED = "A.../..../..../...."
CLASH = "Aa../..../..../...."
SMALL = "--rules", "no-repeats"
"""For a test that holds of any table: this one is a tenth of the work."""

MIRROR_GAME = "Aa1 Bb2 Cc1 Dd2 Aa2 Bb1 Cc2"

CLEAN = f"id,qfen,note\n1,{EMPTY},café\n2,{OPENED},b\n"
LOSS, WIN = {"qfen": EMPTY, "outcome": "loss", "plies": 10}, {"qfen": OPENED, "outcome": "win", "plies": 9}
"""A CSV file to label, and its two labels."""


def json_lines(text):
    return [json.loads(line) for line in text.splitlines()]


def data(name):
    return json_lines((ROOT / "tests" / "data" / f"{name}.jsonl").read_text())


CENSUS, KNOWN_ANSWERS, ILLEGAL_POSITIONS = map(data, ["census", "known-answers", "illegal-positions"])


@cache
def _warm_context():
    context = multiprocessing.get_context("forkserver")
    context.set_forkserver_preload(["warm"])
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("PYTHONPATH", str(ROOT / "tests"), prepend=os.pathsep)
        multiprocessing.forkserver.ensure_running()
    return context


def _become(command, folder, environment, stdin, outputs):
    from quantik_tablebase import cli

    os.chdir(folder)
    os.environ.clear()
    os.environ.update(environment)
    for number, file in enumerate([stdin, *(open(name, "wb") for name in outputs)]):  # noqa: SIM115
        os.dup2(file.fileno(), number)
    sys.argv, sys.stdin = command, open(0)  # noqa: SIM115
    {QUANTIK: cli.main, ORACLE: cli.oracle_main}[command[0]]()


def _run_warm(command, stdin, cwd="."):
    """In a process of its own and with a real pipe, but forked from one that has loaded the library."""
    reading, writing = _warm_context().Pipe(duplex=False)
    with tempfile.NamedTemporaryFile() as stdout, tempfile.NamedTemporaryFile() as stderr:
        place = os.path.abspath(cwd), dict(os.environ)
        process = _warm_context().Process(
            target=_become, args=(command, *place, reading, [stdout.name, stderr.name])
        )
        process.start()
        reading.close()
        with suppress(BrokenPipeError), writing, open(writing.fileno(), "wb", closefd=False) as pipe:
            pipe.write(stdin)
        process.join(180)
        process.kill()
        return subprocess.CompletedProcess(command, process.exitcode, stdout.read(), stderr.read())


def run(*arguments, stdin=b"", status=0, program=QUANTIK, **options):
    """Run `quantik`, and check its exit status and that it shows no traceback."""
    command, stdin = [program, *map(str, arguments)], stdin.encode() if isinstance(stdin, str) else stdin
    if program in (QUANTIK, ORACLE) and set(options) <= {"cwd"}:
        done = _run_warm(command, stdin, **options)
    else:
        done = subprocess.run(command, input=stdin, capture_output=True, timeout=180, **options)
    done.stdout, done.stderr = done.stdout.decode(errors="surrogateescape"), done.stderr.decode()
    assert "Traceback" not in done.stderr
    assert done.returncode == status, done.stderr
    return done


def python_command(script):
    """As in the commands, fewer collections make Numba's import, its compiling and the exit quicker."""
    frugal = f"import atexit, gc; gc.set_threshold({OBJECTS_PER_COLLECTION}); atexit.register(gc.freeze)"
    return [sys.executable, "-B", "-c", f"{frugal}\n{script}"]


def cases(names, named):
    """Parametrize a test by a dict from each case's name to its values."""
    return pytest.mark.parametrize(names, list(named.values()), ids=list(named))


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as trial:
        return trial.getsockname()[1]


def kernels_only_in(folder):
    """Environment variables with which a process finds no other cache of kernels."""
    return {"NUMBA_CACHE_DIR": str(folder), "XDG_CACHE_HOME": os.devnull}


def wait_until(condition, seconds=60):
    deadline, pause = time.monotonic() + seconds, 0.001
    while not (result := condition()):
        assert time.monotonic() < deadline, "gave up waiting"
        time.sleep(pause)
        pause = min(2 * pause, 0.05)
    return result


class Server:
    def __init__(self, url, process=None):
        self.url, self.process, self.port = url, process, urlsplit(url).port

    def request(self, path, body=None, *, method=None, headers=None):
        """The response, with `.content` and, if it is JSON, `.json`."""
        if isinstance(body, dict):
            body = json.dumps(body)
        connection = http.client.HTTPConnection("127.0.0.1", self.port, timeout=20)
        try:
            connection.request(method or ("GET" if body is None else "POST"), path, body, headers or {})
            response = connection.getresponse()
            response.content = response.read()
        finally:
            connection.close()
        if response.content and response.headers["Content-Type"] == "application/json":
            response.json = json.loads(response.content)
        return response

    def raw(self, request):
        """The response to some bytes, with `.content`."""
        with socket.create_connection(("127.0.0.1", self.port), timeout=20) as client:
            client.sendall(request)
            response = http.client.HTTPResponse(client)
            response.begin()
            response.content = response.read()
        return response

    def get(self, path):
        response = self.request(path)
        assert response.status == 200, response.content
        return response.json


def heed_signals():
    """For `preexec_fn`, because the tests themselves may run in the background or under nohup."""
    for number in signal.SIGINT, signal.SIGHUP:
        signal.signal(number, signal.SIG_DFL)


@contextmanager
def started(*command, **options):
    """A process in a group of its own, all of which is gone afterwards."""
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE}
    with subprocess.Popen(
        list(map(str, command)), text=True, start_new_session=True, **pipes | options
    ) as process:
        try:
            yield process
        finally:
            process.terminate()
            with suppress(subprocess.TimeoutExpired):
                process.wait(10)
            with suppress(ProcessLookupError):
                os.killpg(process.pid, signal.SIGKILL)


@contextmanager
def announced(*command, **options):
    with started(*command, **options) as process:
        announcement = process.stdout.readline()
        assert "ready at http://127.0.0.1:" in announcement, process.stderr.read()
        yield Server(announcement.split()[-1], process)


def serving(*arguments, **options):
    return announced(QUANTIK, "serve", "--port", 0, *arguments, **options)


def processes_of(server, kind=""):
    listing = subprocess.check_output(["ps", "-Aww", "-o", "pgid=,pid=,stat=,args="], text=True)
    rows = [line.split(maxsplit=3) for line in listing.splitlines()]
    group = server.process.pid
    return {
        int(pid)
        for pgid, pid, state, command in rows
        if int(pgid) == group and state[0] != "Z" and kind in command
    }


def small_table():
    """A server starts sooner with this table alone."""
    from quantik_tablebase import ensure_table

    return "--table", ensure_table(rules="no-repeats")


@contextmanager
def under_gunicorn(app, **options):
    with started(sys.executable, "-m", "gunicorn", "-b", "127.0.0.1:0", app, **options) as process:
        listening = next(line for line in process.stderr if "Listening at" in line)
        yield Server(re.search(r"http://[\d.:]+", listening)[0])


def copy_of_library(folder, packages=("runtime", "game", "db", "lookup")):
    """An install without caches, which Python finds first when it runs in `folder`."""
    root = folder / "quantik_tablebase"
    for package in packages:
        shutil.copytree(ROOT / package, root / package, ignore=shutil.ignore_patterns("__pycache__"))
    for module in ROOT.glob("*.py"):
        shutil.copy(module, root)
    return root


def grid_of(board, upper="white", lower="black"):
    """16 cells as a front end holds them."""
    return [None if cell == "." else (upper if cell.isupper() else lower, cell.upper()) for cell in board]


def built_in_agent(table, name, seed=0):
    from quantik_tablebase.play.judging.agents import load_agent

    return load_agent(table, name, itertools.repeat(seed), timeout=30)


def play_out(table, first, second, seed):
    from quantik_tablebase.game import Game
    from quantik_tablebase.play import ENGINES

    game = Game()
    while not game.position.is_over:
        game = game.play(
            ENGINES[(first, second)[game.position.side_to_move]].choose(table, game.position, seed)
        )
    return game


def program(*names):
    found = next(filter(None, map(shutil.which, names)), None)
    if not found:
        stop = pytest.fail if os.environ.get("REQUIRE_BROWSER") else pytest.skip
        stop(f"NOT FOUND: {names[0]}, so the tests that need it did not run")
    return found
