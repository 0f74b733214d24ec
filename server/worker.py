"""Starting a worker, in its own process."""

import gc
import os
import threading
from collections.abc import Callable
from contextlib import suppress
from multiprocessing.connection import Connection
from wsgiref.types import WSGIApplication

from ..constants import OBJECTS_PER_COLLECTION
from ..runtime.errors import QuantikError
from ..runtime.processes import heed_only_sigterm, when_parent_ends
from .gateway import Gateway

AppFactory = Callable[[], WSGIApplication]


def _take_longer_turns() -> None:
    """Ask Linux not to interrupt a running thread when one of this process's threads wakes up.

    Otherwise each answer wakes granian's thread, which pushes the app's thread off a busy core.
    """
    with suppress(OSError):  # A sandbox may forbid it.
        if hasattr(os, "SCHED_BATCH") and os.sched_getscheduler(0) == os.SCHED_OTHER:
            os.sched_setscheduler(0, os.SCHED_BATCH, os.sched_param(0))


def start_worker(make_app: AppFactory, supervisor: Connection) -> Gateway:
    """Send the supervisor None when the app is ready, or else the message that says why it is not."""
    when_parent_ends(lambda: os._exit(1))
    usual_thresholds = gc.get_threshold()
    gc.set_threshold(OBJECTS_PER_COLLECTION)
    try:
        app = make_app()
    except QuantikError as error:
        supervisor.send(str(error))
        threading.Event().wait()  # The supervisor stops us. If we exited, it would start another worker.
    gc.freeze()  # or each full collection walks all of Numba's objects, and a request waits
    gc.set_threshold(*usual_thresholds)
    _take_longer_turns()  # granian starts its threads after this, and they inherit it.
    heed_only_sigterm()
    supervisor.send(None)
    return Gateway(app)
