"""A grade runs in its host's process, and leaves the host's signals and exit alone."""

import asyncio
import signal
import socket
import sys
import time

import pytest
from support import QUANTIK, SMALL, started

from quantik_tablebase.play import AgentError, card, grade_agent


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


@pytest.mark.parametrize("seconds_for_a_move", [0.01, 60])
def test_the_hosts_alarm_rings_while_the_agent_thinks(no_repeats, hosts_handler, seconds_for_a_move):
    def slow(position, last_move):
        time.sleep(seconds_for_a_move)
        return position.legal_moves()[0]

    grade_agent(no_repeats, card, budget=200)  # The alarm is then not spent on compiling.
    signal.setitimer(signal.ITIMER_REAL, 1.2)
    with pytest.raises(HostsError):
        grade_agent(no_repeats, slow, budget=200, timeout=1 if seconds_for_a_move < 1 else 30)


def test_a_grade_gives_back_the_hosts_timer_and_handler(no_repeats, hosts_handler):
    grade_agent(no_repeats, card, budget=200)
    assert signal.getitimer(signal.ITIMER_REAL) == (0, 0)
    signal.setitimer(signal.ITIMER_REAL, 1000, 7)
    with pytest.raises(AgentError, match="no move within"):
        grade_agent(no_repeats, lambda position, last_move: time.sleep(60), timeout=0.2)
    delay, interval = signal.getitimer(signal.ITIMER_REAL)
    assert (signal.getsignal(signal.SIGALRM), interval, 900 < delay < 999.81) == (hosts_handler, 7, True)


def test_an_agents_cancelled_task_is_its_own_fault(no_repeats):
    def cancelled(position, last_move):
        raise asyncio.CancelledError

    with pytest.raises(AgentError, match="the agent raised CancelledError"):
        grade_agent(no_repeats, cancelled)


def test_the_hosts_exit_is_not_the_agents_fault(no_repeats):
    with pytest.raises(SystemExit):
        grade_agent(no_repeats, lambda position, last_move: sys.exit(143))
    with socket.create_server(("127.0.0.1", 0)) as silent:
        url = f"http://127.0.0.1:{silent.getsockname()[1]}"
        with started(QUANTIK, "audit", url, *SMALL) as process, silent.accept()[0]:
            process.terminate()
            assert "agent" not in process.communicate(timeout=30)[1]
            assert process.returncode == 143
