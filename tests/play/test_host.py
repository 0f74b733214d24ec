"""The library runs in its host's process, and leaves the host's signals, timers and exit alone."""

import asyncio
import os
import shutil
import signal
import socket
import subprocess
import sys
import threading
import time

import pytest
from support import QUANTIK, SMALL, python_command, started

from quantik_tablebase import Tablebase
from quantik_tablebase.play import AgentError, card, grade_agent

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
play.audit_strategy("quantik_tablebase.play:card", 0, table=table)
lookup.export_training_data(table, "data.npz", plies=2)
print(create_app(table.path).test_client().get("/v1/position").json["plies"])
"""
    assert subprocess.check_output(python_command(script), cwd=tmp_path, text=True) == "10\n"


def test_the_hosts_alarm_arrives_while_a_kernel_is_compiled(tmp_path):
    script = """
import os, signal, threading
from numba.core import event
from quantik_tablebase.game.kernels.rules import EMPTY_STATE, piece_count

has_arrived = threading.Event()

def out_of_time(number, frame):
    raise TimeoutError

class Swallower(event.Listener):
    on_end = lambda self, event: None
    def on_start(self, event):
        try:
            if not has_arrived.is_set():
                os.kill(os.getpid(), signal.SIGALRM)
                has_arrived.wait(60)
        except TimeoutError:
            has_arrived.set()  # LLVM's callbacks swallow it too.

signal.signal(signal.SIGALRM, out_of_time)
event.register("numba:compile", Swallower())
try:
    piece_count(EMPTY_STATE)
except TimeoutError:
    has_arrived.set()
    print("arrived", piece_count(EMPTY_STATE - 1))
"""
    cold = os.environ | {"NUMBA_CACHE_DIR": str(tmp_path), "XDG_CACHE_HOME": os.devnull}
    assert subprocess.check_output(python_command(script), env=cold, text=True) == "arrived 1\n"


def test_a_first_lookup_works_where_no_thread_may_start():
    script = """
import threading

def refuse(thread):
    raise RuntimeError("can't create new thread at interpreter shutdown")

threading.Thread.start = refuse
from quantik_tablebase import Tablebase
print(Tablebase.open().probe("A.../..../..../....").plies)
"""
    assert subprocess.check_output(python_command(script), text=True) == "9\n"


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


def test_the_hosts_timeout_is_not_taken_for_a_fault_of_the_table(no_repeats, hosts_handler, monkeypatch):
    has_arrived = threading.Event()

    def out_of_time(number, frame):
        has_arrived.set()
        raise TimeoutError

    def copy_slowly(*paths, real=shutil.copyfile):
        os.kill(os.getpid(), signal.SIGALRM)
        has_arrived.wait(10)
        return real(*paths)

    signal.signal(signal.SIGALRM, out_of_time)
    monkeypatch.setattr(shutil, "copyfile", copy_slowly)
    with pytest.raises(TimeoutError):
        Tablebase.open(no_repeats.path)


def test_the_hosts_runtime_error_is_not_taken_for_a_limit_on_threads(no_repeats, monkeypatch):
    def interrupted(thread):
        raise RuntimeError("out of time")

    monkeypatch.setattr(threading.Thread, "start", interrupted)
    with pytest.raises(RuntimeError, match="out of time"):
        Tablebase.open(no_repeats.path)


def test_a_first_lookup_works_while_the_host_is_compiling():
    script = """
from numba.core.compiler_lock import global_compiler_lock
from quantik_tablebase import Position

with global_compiler_lock:
    print(Position("A.../..../..../....").ply)
"""
    assert subprocess.check_output(python_command(script), text=True, timeout=60) == "1\n"
