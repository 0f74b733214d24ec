"""The library runs in its host's process, and leaves the host's signals, timers and exit alone."""

import asyncio
import os
import signal
import socket
import subprocess
import sys
import threading
import time

import pytest
import reference
from support import OPENED, QUANTIK, SMALL, cases, kernels_only_in, program, python_command, started

from quantik_tablebase.game import to_boards
from quantik_tablebase.lookup import Tablebase
from quantik_tablebase.play import AgentError, card, grade_agent
from quantik_tablebase.runtime import parallel

pytestmark = pytest.mark.usefixtures("table_path")


class HostsError(Exception):
    pass


@pytest.fixture
def hosts_handler():
    def handler(number, frame):
        raise HostsError

    before = signal.signal(signal.SIGALRM, handler)
    yield handler
    signal.setitimer(signal.ITIMER_REAL, 0)
    signal.signal(signal.SIGALRM, before)


def test_the_library_sets_no_handler_and_no_timer(tmp_path):
    script = """
import signal

def refuse(*arguments):
    raise SystemExit("the library has touched a signal")

signal.signal = signal.setitimer = signal.alarm = signal.set_wakeup_fd = signal.pthread_sigmask = refuse
from quantik_tablebase import Tablebase, builder, bundler, lookup, play
from quantik_tablebase.api import create_app

table = Tablebase.open(builder.build_table("own.lmdb", rules="no-repeats"))
play.grade_agent(table, play.card, budget=200)
play.audit_strategy("quantik_tablebase.play:card", 1, table=table)
lookup.export_training_data(table, "data.npz", plies=2)
print(create_app(table.path).test_client().get("/v1/position").json["plies"])
"""
    assert subprocess.check_output(python_command(script), cwd=tmp_path, text=True) == "10\n"


def test_a_tk_game_gets_its_first_move(no_repeats, tmp_path):
    """If another thread collected the variable, Tk would wait for the main thread for ever."""
    pytest.importorskip("tkinter")
    script = f"""
import gc, tkinter
from quantik_tablebase import Tablebase

def start_game():
    menu = tkinter.Frame(window)
    menu.name, menu.itself = tkinter.StringVar(), menu
    gc.collect()  # The menu is now old, so only a rare, full collection will find it.
    menu.destroy()
    del menu
    print(Tablebase.open({str(no_repeats.path)!r}).best_move({OPENED!r}).plies)
    window.destroy()

window = tkinter.Tk()
window.after(0, start_game)
window.mainloop()
"""
    command = program("xvfb-run"), "--auto-servernum", sys.executable, "-c", script
    with started(*command, env=os.environ | kernels_only_in(tmp_path)) as game:
        assert game.communicate(timeout=90)[0] == "9\n"


@cases(
    "job, result",
    {
        "a build": ("Tablebase.open(ensure_table('own.lmdb', rules='no-repeats')).probe(OPENED).plies", 9),
        "probe_many": ("Tablebase.open(rules='no-repeats').probe_many(NO_LOOKUP_AT_FIRST).sum()", 905_000),
        "moves_many": ("Tablebase.open(rules='no-repeats').moves_many(NO_LOOKUP_AT_FIRST)[-1, 17]", 9),
    },
)
def test_every_kernel_is_compiled_on_the_callers_thread(tmp_path, no_repeats, job, result):
    """The compiler needs a larger stack than the host may have chosen for new threads."""
    script = f"""
import threading
from numba.core import event
from quantik_tablebase import Tablebase, ensure_table
from quantik_tablebase.runtime import parallel

class Witness(event.Listener):
    on_start = lambda self, event: threads.add(threading.current_thread().name)
    on_end = lambda self, event: None

threads = set()
event.register("numba:compile", Witness())
parallel.core_count = lambda: 8  # A helper then takes a task before the caller does.
OPENED = {OPENED!r}
NO_LOOKUP_AT_FIRST = ["AbCd/..../..../...."] * 5000 + ["AbC./..../..../...."] * 5000 + [OPENED] * 100_000
print({job}, *threads)
"""
    variables = kernels_only_in(tmp_path) | {"QUANTIK_TABLE": str(no_repeats.path)}
    output = subprocess.check_output(python_command(script), cwd=tmp_path, env=os.environ | variables)
    assert output.decode() == f"{result} MainThread\n"


@pytest.mark.parametrize("method", ["probe_many", "moves_many"])
def test_only_the_caller_starts_threads_and_it_keeps_to_the_limit(table, boards, monkeypatch, method):
    starters, counts, start = set(), [], threading.Thread.start

    def watched_start(thread):
        starters.add(threading.current_thread())
        start(thread)
        counts.append(threading.active_count())

    batch = to_boards(map(reference.qfen, boards)).repeat(100, axis=0)
    expected, others = getattr(table, method)(batch), threading.active_count() - 1
    monkeypatch.setattr(threading.Thread, "start", watched_start)
    monkeypatch.setattr(parallel, "core_count", lambda: 4)
    assert (getattr(Tablebase.open(), method)(batch) == expected).all()
    assert (starters, max(counts) - others <= 4) == ({threading.current_thread()}, True)


def test_finalizers_that_read_a_position_let_python_exit():
    """The second one runs when Python can import nothing, so it may fail. It must not hang."""
    script = f"""
import weakref
from quantik_tablebase import Position

class SavedGame:
    def __del__(self, Position=Position):
        Position({OPENED!r}).canonical()

game = SavedGame()
weakref.finalize(game, lambda: print(Position({OPENED!r}).ply))
"""
    assert subprocess.check_output([sys.executable, "-c", script], text=True, timeout=60) == "1\n"


def test_a_lookup_starts_no_thread():
    script = f"""
import threading
threading.Thread.start = lambda thread: print("a thread")
from quantik_tablebase import Tablebase
print(Tablebase.open(rules="no-repeats").best_move({OPENED!r}).plies)
"""
    assert subprocess.check_output(python_command(script), text=True, timeout=60) == "9\n"


def test_a_long_job_works_where_no_thread_may_start():
    script = """
import threading

def refuse(thread):
    raise RuntimeError("can't create new thread at interpreter shutdown")

threading.Thread.start = refuse
from quantik_tablebase import Tablebase
print(Tablebase.open().probe_many(["A.../..../..../...."] * 100_000).sum())
"""
    assert subprocess.check_output(python_command(script), text=True) == "900000\n"


def test_the_hosts_alarm_rings_while_the_agent_thinks(no_repeats, hosts_handler):
    def slow(position, last_move):
        signal.setitimer(signal.ITIMER_REAL, 0.01)
        time.sleep(60)

    with pytest.raises(AgentError, match="the agent raised HostsError") as raised:
        grade_agent(no_repeats, slow)
    assert isinstance(raised.value.__cause__, HostsError)


def test_a_late_answer_is_an_error_but_the_agent_is_not_interrupted(no_repeats):
    finished = []

    def late(position, last_move):
        time.sleep(0.2)
        finished.append(position)
        return card(position)

    with pytest.raises(AgentError, match=r"no move within 0\.05 s"):
        grade_agent(no_repeats, late, timeout=0.05)
    assert len(finished) == 1


@pytest.mark.parametrize("kind", [asyncio.CancelledError, KeyboardInterrupt, GeneratorExit])
def test_what_is_not_an_exception_passes_through(no_repeats, kind):
    def stopped(position, last_move):
        raise kind

    with pytest.raises(kind):
        grade_agent(no_repeats, stopped)


def test_the_hosts_exit_is_not_the_agents_fault(no_repeats):
    with pytest.raises(SystemExit):
        grade_agent(no_repeats, lambda position, last_move: sys.exit(143))
    with socket.create_server(("127.0.0.1", 0)) as silent:
        url = f"http://127.0.0.1:{silent.getsockname()[1]}"
        with started(QUANTIK, "audit", url, *SMALL) as process, silent.accept()[0]:
            process.terminate()
            assert "agent" not in process.communicate(timeout=30)[1]
            assert process.returncode == 143


def test_the_hosts_runtime_error_is_not_taken_for_a_limit_on_threads(no_repeats, monkeypatch):
    def interrupted(thread):
        raise RuntimeError("out of time")

    monkeypatch.setattr(threading.Thread, "start", interrupted)
    monkeypatch.setattr(parallel, "core_count", lambda: 2)
    with pytest.raises(RuntimeError, match="out of time"):
        no_repeats.probe_many([OPENED] * 100_000)


def test_a_first_lookup_works_while_the_host_is_compiling():
    script = """
from numba.core.compiler_lock import global_compiler_lock
from quantik_tablebase import Position

with global_compiler_lock:
    print(Position("A.../..../..../....").ply)
"""
    assert subprocess.check_output(python_command(script), text=True, timeout=60) == "1\n"
