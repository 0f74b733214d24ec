"""Standard streams that may be closed, full, unbuffered or without a reader."""

import errno
import io
import os
import sys
from contextlib import suppress
from typing import Any, TextIO


class _Lossy(io.FileIO):
    """A file that drops whatever it cannot write."""

    def write(self, content: Any) -> int:
        with suppress(OSError):
            return super().write(content) or len(content)
        return len(content)


class _Results(io.FileIO):
    """A file that reports a closed pipe in the same way on every system."""

    def write(self, content: Any) -> int:
        try:
            return super().write(content)
        except OSError as error:
            if sys.platform == "win32" and error.errno == errno.EINVAL:
                raise BrokenPipeError(errno.EPIPE, "the pipe is closed") from None
            raise


def _is_windows_console(stream: TextIO) -> bool:
    """Only Python's own stream can write Unicode there. Bytes that go to its descriptor are garbled."""
    return sys.platform == "win32" and stream.isatty()


def reopen_standard_streams() -> None:
    """Make input and output wait until they are whole, and let no failure of standard error spoil them."""
    for name, mode in ("stdin", "r"), ("stdout", "w"), ("stderr", "w"):
        if getattr(sys, name) is None:  # The stream is closed, so the next file opened would take its number.
            descriptor = os.open(os.devnull, os.O_RDWR)
            os.set_inheritable(descriptor, True)
            setattr(sys, name, open(descriptor, mode, closefd=False))  # noqa: SIM115
    if sys.platform == "win32":
        import colorama

        colorama.just_fix_windows_console()  # Without this, a console shows the codes for colours as text.
    else:
        # A non-blocking pipe reports a pause as the end of the input, and refuses output when it is full.
        os.set_blocking(sys.stdin.fileno(), True)
        os.set_blocking(sys.stdout.fileno(), True)
    if not _is_windows_console(sys.stdout):
        # Under PYTHONUNBUFFERED, Python's own stream may write only a part of what it is given.
        results = io.BufferedWriter(_Results(1, "w", closefd=False))
        # UTF-8 can write every character, and this then gives back the bytes of a file's name.
        errors = "surrogateescape" if sys.stdout.encoding == "utf-8" else "backslashreplace"
        sys.stdout = io.TextIOWrapper(results, sys.stdout.encoding, errors, line_buffering=True)
    if not _is_windows_console(sys.stderr):
        messages = io.BufferedWriter(_Lossy(2, "w", closefd=False))
        sys.stderr = io.TextIOWrapper(messages, sys.stderr.encoding, "backslashreplace", line_buffering=True)


def discard_output() -> None:
    """Send the rest of the output nowhere, or Python's last flush would fail again or wait for a reader."""
    os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())


def warn(message: str) -> None:
    print(message, file=sys.stderr)
