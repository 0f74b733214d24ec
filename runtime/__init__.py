"""Plumbing that knows nothing of Quantik: threads, progress, atomic writes and the base error."""

from .atomic import PathLike, prepare_target, replacing
from .cores import core_count
from .errors import QuantikError, WriteError, quoted
from .home import cache_folder
from .parallel import (
    Progress,
    for_all_rows,
    fork_safe_lock,
    limit_threads,
    no_progress,
    on_all_cores,
    slices,
)
from .processes import running_apart, when_parent_ends
from .signals import stops_deferred, unwind_on_termination

__all__ = [
    "PathLike",
    "Progress",
    "QuantikError",
    "WriteError",
    "cache_folder",
    "core_count",
    "for_all_rows",
    "fork_safe_lock",
    "limit_threads",
    "no_progress",
    "on_all_cores",
    "prepare_target",
    "quoted",
    "replacing",
    "running_apart",
    "slices",
    "stops_deferred",
    "unwind_on_termination",
    "when_parent_ends",
]
