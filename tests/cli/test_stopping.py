"""Stopping a command while it compiles, and while it ends."""

import os
import signal
import sys

import pytest
from support import OPENED, heed_signals, kernels_only_in, small_table, started

pytestmark = pytest.mark.usefixtures("table_path")

# This stands for a callback from LLVM, which reports an exception and goes on.
STOP_IN_A_COMPILE = """
import signal, traceback
from numba.core import event
from quantik_tablebase.cli import main

class Callback(event.Listener):
    on_end = lambda self, event: None
    def on_start(self, event):
        for _ in range(2):
            try:
                signal.raise_signal({stop:d})
            except BaseException:
                traceback.print_exc()

event.register("numba:compile", Callback())
main()
"""

CTRL_C_DURING_THE_EXIT = """
import atexit, signal
from quantik_tablebase.cli import main

atexit.register(lambda: signal.raise_signal(signal.SIGINT))
main()
"""


def probe_by(script, **variables):
    command = sys.executable, "-c", script, "probe", OPENED, *small_table()
    with started(*command, env=os.environ | variables, preexec_fn=heed_signals) as process:
        output, messages = process.communicate(timeout=90)
    return process.returncode, output, messages.strip()


@pytest.mark.parametrize(
    ("stop", "status", "message"),
    [(signal.SIGINT, 1, "Aborted!"), (signal.SIGTERM, 143, ""), (signal.SIGHUP, 129, "")],
)
def test_two_stops_during_a_compile_end_the_command_cleanly(tmp_path, stop, status, message):
    assert probe_by(STOP_IN_A_COMPILE.format(stop=stop), **kernels_only_in(tmp_path)) == (status, "", message)


def test_a_ctrl_c_during_the_exit_shows_no_traceback():
    status, output, messages = probe_by(CTRL_C_DURING_THE_EXIT)
    assert (status, "wins in 9" in output, messages) == (0, True, "")
