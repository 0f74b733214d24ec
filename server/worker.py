"""Starting a worker, in its own process."""

import _thread
import asyncio
import gc
import os
import signal
import sys
import threading
from collections.abc import Callable
from contextlib import suppress
from multiprocessing.connection import Connection
from wsgiref.types import WSGIApplication

from ..constants import OBJECTS_PER_COLLECTION
from ..runtime.errors import QuantikError
from ..runtime.processes import when_parent_ends
from .gateway import Gateway

AppFactory = Callable[[], WSGIApplication]
"""It is pickled. Replacements get it as a worker's call left it, so it can note what they must serve."""


def _take_longer_turns() -> None:
    """Ask Linux not to interrupt a running thread when one of this process's threads wakes up.

    Otherwise each answer wakes granian's thread, which pushes the app's thread off a busy core.
    """
    with suppress(OSError):  # A sandbox may forbid it.
        if hasattr(os, "SCHED_BATCH") and os.sched_getscheduler(0) == os.SCHED_OTHER:
            os.sched_setscheduler(0, os.SCHED_BATCH, os.sched_param(0))


def _pass_on_one_sigterm() -> None:
    signal.sigwait({signal.SIGTERM})
    _thread.interrupt_main(signal.SIGTERM)


class _Worker(Gateway):
    def __rsgi_init__(self, *loop: object) -> None:
        """granian has now set its signal handlers, which freeze the worker on their third call.

        So the stop signals stay blocked, as they were at the spawn, and the handlers hear of only one.
        """
        if sys.platform != "win32":
            # A signal that came during the start would be lost before the loop runs.
            listener = threading.Thread(target=_pass_on_one_sigterm, daemon=True)
            asyncio.get_event_loop().call_soon(listener.start)


def start_worker(supervisor: Connection, make_app: AppFactory) -> Gateway:
    """Send the supervisor `make_app` when the app is ready, or else the message that says why it is not."""
    when_parent_ends(lambda: os._exit(1))
    usual_thresholds = gc.get_threshold()
    gc.set_threshold(OBJECTS_PER_COLLECTION)
    try:
        app = make_app()
    except QuantikError as error:
        supervisor.send(str(error))
        sys.exit(1)
    gc.freeze()  # or each full collection walks all of Numba's objects, and a request waits
    gc.set_threshold(*usual_thresholds)
    _take_longer_turns()  # granian starts its threads after this, and they inherit it.
    supervisor.send(make_app)
    return _Worker(app)
