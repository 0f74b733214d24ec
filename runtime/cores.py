"""How many cores this process may use."""

import math
import os
from contextlib import suppress
from functools import cache
from pathlib import Path


@cache
def cores_in_quota(root: Path = Path("/")) -> int | None:
    """The tightest `cpu.max` of this process's cgroup and its parents, rounded up to whole cores."""
    try:
        groups = (root / "proc/self/cgroup").read_text().splitlines()
    except OSError:
        return None
    own = next((Path(line.removeprefix("0::/")) for line in groups if line.startswith("0::/")), Path())
    quotas = []
    for group in own, *own.parents:
        with suppress(OSError, ValueError):  # A group with no quota has no such file, or "max" in it.
            quota, period = (root / "sys/fs/cgroup" / group / "cpu.max").read_text().split()
            quotas.append(math.ceil(int(quota) / int(period)))
    return min(quotas, default=None)


def core_count() -> int:
    """The cores that this process may run on, or fewer if a container's CPU quota allows fewer."""
    cores = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1
    return min(cores, cores_in_quota() or cores)
