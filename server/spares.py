"""Copies of the files that workers open, so that a worker can be replaced after those files are gone."""

import os
import shutil
import tempfile
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path

from ..runtime.signals import stops_deferred


class Spares:
    """It is small enough to pass to a worker, because it holds only paths."""

    def __init__(self, copies: dict[Path, Path]) -> None:
        self._copies = copies

    def make(self) -> None:
        for original, copy in self._copies.items():
            with suppress(OSError):  # Without a copy, a new worker opens the original.
                shutil.copyfile(original, copy.with_suffix(".partial")).rename(copy)

    def path_for(self, original: Path) -> Path:
        copy = self._copies.get(original)
        return copy if copy and copy.exists() else original


@contextmanager
def room_for_spares(originals: list[Path]) -> Iterator[Spares]:
    """The copies are in the temporary folder, until the block ends."""
    with ExitStack() as cleanup:
        copies = {}
        with stops_deferred(), suppress(OSError):  # A read-only container has no such folder.
            folder = cleanup.enter_context(tempfile.TemporaryDirectory(prefix="quantik-"))
            os.environ["TMPDIR"] = folder  # Then a killed worker's own files are removed with the copies.
            copies = {original: Path(folder, str(number)) for number, original in enumerate(originals)}
        yield Spares(copies)
