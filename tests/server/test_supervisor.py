"""What the supervisor assumes of granian's main loop."""

import itertools
import signal
import sys
import threading

import pytest

from quantik_tablebase.server.supervisor import Supervisor


@pytest.mark.parametrize("line", range(8))
def test_a_stop_between_any_two_lines_ends_the_main_loop(line):
    """Python calls a signal's handler in the thread that it interrupts, as it calls a tracer."""
    supervisor, lines_run = Supervisor("quantik"), itertools.count()

    def stop_at_the_line(frame, event, argument):
        if event == "line" and next(lines_run) == line:
            supervisor.signal_handler_interrupt(signal.SIGINT, frame)
        return stop_at_the_line

    def run_the_loop():
        sys.settrace(stop_at_the_line)
        supervisor._serve_loop(None, None)

    loop = threading.Thread(target=run_the_loop, daemon=True)
    loop.start()
    loop.join(10)
    assert (supervisor.interrupt_signal, loop.is_alive()) == (True, False)
