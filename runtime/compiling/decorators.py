"""Decorators that compile functions with Numba. Every private name of Numba's that we use is in this file.

Compiled code neither allocates nor checks bounds: callers validate their input and pass output arrays in.
"""

import hashlib
import pickle
import sys
from collections.abc import Callable
from typing import Any, TypeVar, cast

import numba
from numba.core import caching, compiler, registry, serialize
from numba.core.compiler_lock import global_compiler_lock
from numba.cpython.unsafe import numbers

from ..locks import hold_during_forks
from . import cache

Function = TypeVar("Function", bound=Callable[..., Any])

# Without Numba's runtime there is no atomic reference counting for threads to contend on.
_OPTIONS = {"nopython": True, "_nrt": False, "no_cfunc_wrapper": True, "error_model": "numpy"}

trailing_zeros: Callable[[int], int] = numbers.trailing_zeros
"""For kernels only."""

# A child that inherited the lock from a compiling thread would wait for it for ever.
hold_during_forks(global_compiler_lock)


class _Cache(caching.NullCache):  # type: ignore[misc]
    """Numba's own keeps stale copies of helpers from other files, raises on a damaged file or a full disk,
    ignores a warm folder that it cannot write, and loads a compiler that kernels do not need to run."""

    def __init__(self, function: Callable[..., Any]) -> None:
        self._name = f"{function.__module__}.{function.__name__}"

    def _file(self, signature: Any, codegen: Any) -> str:
        key = signature, codegen.magic_tuple(), numba.__version__, sys.version
        return f"{self._name}-{hashlib.sha256(repr(key).encode()).hexdigest()[:12]}.kernel"

    def load_overload(self, signature: Any, context: Any) -> Any:
        saved = cache.load(self._file(signature, context.codegen()))
        return saved and compiler.CompileResult._rebuild(context, *pickle.loads(saved))

    def save_overload(self, signature: Any, compiled: Any) -> None:
        if not compiled.library.has_dynamic_globals:  # addresses, which hold in this process alone
            cache.save(self._file(signature, compiled.codegen), serialize.dumps(compiled._reduce()))


class _Kernel(registry.CPUDispatcher):  # type: ignore[misc]
    """Compiled even under NUMBA_DISABLE_JIT, which debuggers set: our bit tricks need machine integers."""

    def compile(self, signature: Any) -> Any:
        with global_compiler_lock:
            is_disabled, numba.config.DISABLE_JIT = numba.config.DISABLE_JIT, False
            try:
                return super().compile(signature)
            finally:
                numba.config.DISABLE_JIT = is_disabled

    def get_call_template(self, arguments: Any, keywords: Any) -> Any:
        """Kernels pass every integer as an int64. Numba would compile again for each width and constant."""
        widened = [numba.int64 if isinstance(kind, numba.types.Integer) else kind for kind in arguments]
        return super().get_call_template(widened, keywords)


class _Helper(_Kernel):
    """Compiled once for all its callers, where `register_jitable` would be once for each kind of caller."""

    def __call__(self, *arguments: Any) -> Any:
        return self.py_func(*arguments)


def _compile(function: Function, *, nogil: bool) -> Function:
    compiled = _Kernel(function, targetoptions={"nogil": nogil, **_OPTIONS})
    compiled._cache = _Cache(function)
    return cast(Function, compiled)


def kernel(function: Function) -> Function:
    """Compile a function that is too quick to be worth releasing the GIL for."""
    return _compile(function, nogil=False)


def batch_kernel(function: Function) -> Function:
    """Compile a long loop, which releases the GIL so that threads can run it side by side."""
    return _compile(function, nogil=True)


def helper(function: Function) -> Function:
    """Let kernels call a function. From Python it stays a plain function."""
    options = {"forceinline": True, "no_cpython_wrapper": True, **_OPTIONS}
    return cast(Function, _Helper(function, targetoptions=options))
