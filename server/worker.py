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

USING_TEMPORARY_FILES = threading.Lock()
"""A worker that is stopped during its start ends at once, unless its `AppFactory` holds this."""


def _take_longer_turns() -> None:
    """Ask Linux not to interrupt a running thread when one of this process's threads wakes up.

    Otherwise each answer wakes granian's thread, which pushes the app's thread off a busy core.
    """
    with suppress(OSError):  # A sandbox may forbid it.
        if hasattr(os, "SCHED_BATCH") and os.sched_getscheduler(0) == os.SCHED_OTHER:
            os.sched_setscheduler(0, os.SCHED_BATCH, os.sched_param(0))


def _heed_one_sigterm(is_serving: threading.Event) -> None:
    """granian's handlers freeze the worker on their third call.

    So the stop signals stay blocked, as they were at the spawn, and those handlers hear of only one.
    """
    signal.sigwait({signal.SIGTERM})
    if is_serving.is_set():
        _thread.interrupt_main(signal.SIGTERM)
    else:
        with USING_TEMPORARY_FILES:
            os._exit(0)


class _Worker(Gateway):
    is_serving = threading.Event()

    def __rsgi_init__(self, *loop: object) -> None:
        """granian has now set its signal handlers, but they work only once its loop runs."""
        asyncio.get_event_loop().call_soon(self.is_serving.set)


def start_worker(supervisor: Connection, make_app: AppFactory) -> Gateway:
    """Send the supervisor `make_app` when the app is ready, or else the message that says why it is not."""
    when_parent_ends(lambda: os._exit(1))
    if sys.platform != "win32":
        threading.Thread(target=_heed_one_sigterm, args=[_Worker.is_serving], daemon=True).start()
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
