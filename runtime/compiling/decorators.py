"""Decorators that compile functions with Numba.

Compiled code neither allocates nor checks bounds: callers validate their input and pass output arrays in.
"""

from collections.abc import Callable
from typing import Any, TypeVar, cast

import numba
from numba.core.compiler_lock import global_compiler_lock
from numba.extending import register_jitable

from ..parallel import hold_during_forks
from .cache import SOURCE_CHECKSUM, KernelCache

Function = TypeVar("Function", bound=Callable[..., Any])

# Without Numba's runtime there is no atomic reference counting for threads to contend on.
_OPTIONS = {"_nrt": False, "no_cfunc_wrapper": True, "error_model": "numpy"}


# A child that inherited the lock from a compiling thread would wait for it for ever.
hold_during_forks(global_compiler_lock)


def _compile(function: Function, *, nogil: bool) -> Function:
    # Numba keys its cache on a function's name and own file, and so would keep stale copies of the
    # helpers and tables in other files. A name that follows all kernel sources prevents that.
    function.__qualname__ += f"_{SOURCE_CHECKSUM:08x}"
    compiled = numba.njit(nogil=nogil, **_OPTIONS)(function)
    compiled._cache = KernelCache(function)
    return cast(Function, compiled)


def kernel(function: Function) -> Function:
    """Compile a function that is too quick to be worth releasing the GIL for."""
    return _compile(function, nogil=False)


def batch_kernel(function: Function) -> Function:
    """Compile a long loop, which releases the GIL so that threads can run it side by side."""
    return _compile(function, nogil=True)


def helper(function: Function) -> Function:
    """Let kernels call a function. From Python it stays a plain function."""
    return cast(Function, register_jitable(forceinline=True, **_OPTIONS)(function))
