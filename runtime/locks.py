"""Locks that a forked process does not inherit while they are held."""

import os
import threading
from typing import Any


def hold_during_forks(lock: Any) -> None:
    """Make every fork wait for a lock, so that no child inherits it held."""
    if hasattr(os, "register_at_fork"):
        os.register_at_fork(before=lock.acquire, after_in_parent=lock.release, after_in_child=lock.release)


def fork_safe_lock() -> threading.Lock:
    """A lock that lives as long as the process."""
    lock = threading.Lock()
    hold_during_forks(lock)
    return lock
