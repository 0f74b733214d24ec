"""A signal may interrupt the supervisor anywhere."""

import itertools
import signal
import sys
import threading

import pytest

from quantik_tablebase.server.supervisor import Supervisor


@pytest.mark.parametrize("line", range(8))
@pytest.mark.parametrize("is_second_stop", [False, True])
def test_a_stop_between_any_two_lines_ends_the_main_loop(line, is_second_stop):
    """Python calls a signal's handler in the thread that it interrupts, as it calls a tracer."""
    supervisor, lines_run = Supervisor(make_app=None, on_ready=None), itertools.count()

    def stop_at_the_line(frame, event, argument):
        if event == "line" and next(lines_run) == line:
            supervisor.signal_handler_interrupt(signal.SIGINT, frame)
        return stop_at_the_line

    def run_the_loop():
        sys.settrace(stop_at_the_line)
        if is_second_stop:
            supervisor.signal_handler_interrupt(signal.SIGHUP, None)
        supervisor._serve_loop(None, None)

    loop = threading.Thread(target=run_the_loop, daemon=True)
    loop.start()
    loop.join(10)
    assert (supervisor.interrupt_signal, loop.is_alive()) == (True, False)
