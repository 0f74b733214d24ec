"""Writing a file so that readers see the old one or the new one, never a part."""

import os
import secrets
import shutil
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from .errors import WriteError

PathLike = str | os.PathLike[str]


@contextmanager
def _reporting_failure(path: Path, advice: str = "") -> Iterator[None]:
    try:
        yield
    except OSError as error:
        raise WriteError(f"cannot write {path}: {error.strerror or error}{advice}") from None


def prepare_target(
    path: Path, expected: str, is_expected: Callable[[Path], bool], *, force: bool, advice: str = ""
) -> None:
    """Create the folder, and fail before any long work if the file cannot or must not be written."""
    with _reporting_failure(path, advice):
        if path.exists() and not path.is_file():
            raise OSError("it is not a regular file")
        if path.exists() and not (force or path.stat().st_size == 0 or is_expected(path)):
            raise WriteError(f"{path} exists and is not {expected}; choose another path, or use --force")
        folder = path.resolve().parent
        folder.mkdir(parents=True, exist_ok=True)
        if not os.access(folder, os.W_OK):
            raise OSError("the folder is read-only")


def _copy_permissions(source: Path, destination: Path) -> None:
    with suppress(OSError):  # There may be no old file, or no permissions on this disk.
        shutil.copymode(source, destination)
        if hasattr(os, "chown"):
            os.chown(destination, -1, source.stat().st_gid)


@contextmanager
def replacing(path: Path) -> Iterator[Path]:
    """Yield a scratch path beside `path`, and move that file into place if the block succeeds."""
    target = path.resolve()
    scratch = target.with_name(f".{target.name}.{secrets.token_hex(4)}.partial")
    with _reporting_failure(path):
        try:
            # The scratch file is private until it takes on the permissions of the file that it replaces.
            scratch.touch(0o600 if target.exists() else 0o666)
            yield scratch
            with scratch.open("r+b") as file:
                os.fsync(file.fileno())
            _copy_permissions(target, scratch)
            scratch.replace(target)
        finally:
            scratch.unlink(missing_ok=True)
