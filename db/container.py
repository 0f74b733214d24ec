"""The LMDB file that holds a table's records."""

import os
import shutil
import tempfile
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path

import lmdb
import lmdb.verify

from ..constants import Rules
from ..runtime.atomic import replacing
from ..runtime.locks import fork_safe_lock
from .errors import MissingTableError, TableError, build_command, damaged, foreign
from .format import HEADER_KEY

LARGEST_FILE = 64 << 20

# LMDB refuses a name that the process has open, and a forked child inherits what is open.
_one_at_a_time = fork_safe_lock()


def is_lmdb_file(path: Path) -> bool:
    with path.open("rb") as file:
        return file.read(20)[16:] == lmdb.verify.MDB_MAGIC.to_bytes(4, "little")


def looks_like_table(path: Path) -> bool:
    """Whether a file starts as tables do, whatever state the rest is in."""
    with path.open("rb") as file:
        start = file.read(1 << 17)  # past the first data page, at any page size
    return is_lmdb_file(path) and HEADER_KEY in start


def write_records(path: Path, records: dict[bytes, bytes]) -> None:
    with replacing(path) as scratch:
        try:
            with lmdb.open(
                os.fsencode(scratch), LARGEST_FILE, subdir=False, lock=False, sync=False, lib_version=0
            ) as environment:
                with environment.begin(write=True) as transaction:
                    transaction.cursor().putmulti(sorted(records.items()), append=True)
                used_bytes = (environment.info()["last_pgno"] + 1) * environment.stat()["psize"]
        except lmdb.Error as error:
            raise OSError(f"the disk may be full ({error})") from None
        os.truncate(scratch, used_bytes)  # On Windows, LMDB grows the file to the size of its map.


def read_records(path: Path, rules: Rules | None = None) -> dict[bytes, bytes]:
    """Copy out all records, a few MB, so that nothing done to the file afterwards can reach a reader.

    `rules` are only for the command that an error suggests.
    """
    try:
        size = path.stat().st_size
        if not path.is_file():
            raise TableError(f"{path} is not a regular file; name the table file itself")
        if size == 0:
            raise damaged(path, rules, "it is empty")
        if size > LARGEST_FILE or not looks_like_table(path):
            raise foreign(path, rules)
        return _read_checked(path, rules)
    except FileNotFoundError:
        command = build_command(path, rules)
        raise MissingTableError(f"there is no table at {path}; build it with {command}") from None
    except OSError as error:
        raise TableError(f"cannot read the table {path}: {error.strerror}") from None
    except (lmdb.Error, lmdb.verify.VerifyError) as error:
        raise damaged(path, rules, error) from None


@contextmanager
def _private_copy(path: Path) -> Iterator[str]:
    """Verifying proves nothing of a file that may still change, and LMDB refuses one that is already open."""
    with ExitStack() as cleanup:
        try:
            folder = cleanup.enter_context(tempfile.TemporaryDirectory())
            copy = shutil.copyfile(path, os.path.join(folder, "table"))
        except OSError:
            copy = str(path)  # A read-only container has no place for a copy.
        yield copy


def _read_checked(path: Path, rules: Rules | None) -> dict[bytes, bytes]:
    with _private_copy(path) as copy:
        # LMDB trusts its pages, and dies with SIGBUS on bad ones.
        if problems := lmdb.verify.verify(copy, subdir=False):  # type: ignore[no-untyped-call]
            raise damaged(path, rules, problems[0])
        with (
            _one_at_a_time,
            lmdb.open(
                os.fsencode(copy), LARGEST_FILE, subdir=False, readonly=True, lock=False
            ) as environment,
            environment.begin() as transaction,
        ):
            return dict(transaction.cursor().iternext())
