"""Compiled kernels on disk. Nothing that befalls them stops an answer.

Each install has a folder of its own, which holds one folder: that of its current source.
"""

import os
import shutil
import sys
import zlib
from contextlib import suppress
from pathlib import Path

from ...constants import VERSION
from ..atomic import replacing
from ..errors import WriteError
from ..home import cache_folder

_ROOT = Path(__file__).absolute().parents[2]


def _checksum(content: bytes) -> str:
    return f"{zlib.crc32(content):08x}"


def _folders() -> list[Path]:
    if getattr(sys, "frozen", False):  # it has no source, and may be unpacked to a new place on each run
        program = os.stat(sys.executable)
        install, version = sys.executable, f"{VERSION} {program.st_size} {program.st_mtime_ns}".encode()
        beside = None
    else:
        packages = [marker.parent for marker in _ROOT.glob("*/__init__.py")]
        sources = sorted(file for package in packages for file in package.rglob("*.py"))
        install, version = str(_ROOT), b"".join(map(Path.read_bytes, sources))
        beside = _ROOT / "runtime" / "__pycache__"
    places = os.environ.get("NUMBA_CACHE_DIR") or beside, cache_folder()
    own = Path(f"quantik-kernels-{_checksum(os.fsencode(install))}", _checksum(version))
    return [Path(place, own) for place in places if place and version]


_FOLDERS = _folders()


def load(name: str) -> bytes | None:
    """From the first folder that has a sound copy, writable or not."""
    for folder in _FOLDERS:
        with suppress(OSError):
            saved = (folder / name).read_bytes()
            if saved[8:] and saved[:8] == _checksum(saved[8:]).encode():
                return saved[8:]
    return None


def save(name: str, content: bytes) -> None:
    """To the first folder that takes it."""
    for folder in _FOLDERS:
        with suppress(OSError, WriteError):
            for outdated in set(folder.parent.glob("*")) - {folder}:
                shutil.rmtree(outdated, ignore_errors=True)
            folder.mkdir(parents=True, exist_ok=True)
            with replacing(folder / name) as scratch:
                scratch.write_bytes(_checksum(content).encode() + content)
            return
