"""Numba's cache of compiled kernels, made unable to stop an answer.

Numba's own raises on a damaged file or a full disk, and ignores a warm folder that it cannot write.
"""

import pickle
import zlib
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import Any

from numba import config
from numba.core import caching, serialize

KERNEL_PACKAGES = ("runtime", "game", "db", "builder", "play")
"""The packages that hold kernels or anything that they use. A test holds the list to the source."""

_ROOT = Path(__file__).parents[2]
_SOURCES = sorted(file for package in KERNEL_PACKAGES for file in (_ROOT / package).rglob("*.py"))
SOURCE_CHECKSUM = zlib.crc32(b"".join(file.read_bytes() for file in _SOURCES))


def _cache_in(folder: Any) -> Any:
    """Numba's cache class for one of its locators, whether or not that folder is writable."""

    class Locator(folder):  # type: ignore[misc]
        @classmethod
        def from_function(cls, function: Any, file: str) -> Any:
            return cls(function, file)

    class Checksummed(caching.CompileResultCacheImpl):  # type: ignore[misc]
        _locator_classes = (Locator,)

        def reduce(self, compiled: Any) -> tuple[bytes, int]:
            content = serialize.dumps(super().reduce(compiled))
            return content, zlib.crc32(content)

        def rebuild(self, context: Any, saved: tuple[bytes, int]) -> Any:
            content, checksum = saved
            return (
                super().rebuild(context, pickle.loads(content)) if zlib.crc32(content) == checksum else None
            )

    class Cache(caching.FunctionCache):  # type: ignore[misc]
        _impl_class = Checksummed

    return Cache


_CACHES = (
    _cache_in(caching.UserProvidedCacheLocator if config.CACHE_DIR else caching.InTreeCacheLocator),
    _cache_in(caching.UserWideCacheLocator),
)


class KernelCache(caching.NullCache):  # type: ignore[misc]
    """Loads from the first folder that has a sound copy, and saves to the first that takes one."""

    def __init__(self, function: Callable[..., Any]) -> None:
        self._function = function

    def load_overload(self, signature: Any, context: Any) -> Any:
        for cache_class in _CACHES:
            with suppress(Exception):  # a damaged pickle can raise anything
                # The public method first loads Numba's compiler: 30 MB that kernels do not need to run.
                if compiled := cache_class(self._function)._load_overload(signature, context):
                    return compiled
        return None

    def save_overload(self, signature: Any, compiled: Any) -> None:
        for cache_class in _CACHES:
            with suppress(Exception):
                cache = cache_class(self._function)
                try:
                    cache.save_overload(signature, compiled)
                except Exception:
                    cache.flush()  # replaces a damaged index
                    cache.save_overload(signature, compiled)
                return
