"""What can be wrong with a table file. Each message says what to do about it."""

import shlex
import sys
from pathlib import Path

from ..constants import RULES, Rules
from ..runtime.errors import QuantikError


class TableError(QuantikError):
    """A table cannot be read or written."""

    code = "table_error"


class MissingTableError(TableError):
    """There is no file at the path."""

    code = "missing_table"


class DamagedTableError(TableError):
    """The file is empty, cut short, corrupt or holds a wrong value."""

    code = "damaged_table"


class ForeignTableError(DamagedTableError):
    """The file is not recognisable as a Quantik table."""

    code = "foreign_table"


class NewerTableError(TableError):
    """The file is in a format that a later release introduced."""

    code = "newer_table"


class ClosedTableError(TableError):
    """The table was used after `close`."""

    code = "closed_table"


def build_command(path: Path, rules: Rules | None) -> str:
    """The command that builds a table at this path, or a command for each game if the rules are unknown."""
    force = "--force " if path.exists() else ""
    choices = [rules] if rules else RULES
    # cmd.exe knows only double quotes, and no Windows path can hold one.
    table = f'"{path}"' if sys.platform == "win32" else shlex.quote(str(path))
    return " or ".join(f"`quantik build {force}--rules {each} --table {table}`" for each in choices)


def damaged(path: Path, rules: Rules | None, problem: object) -> DamagedTableError:
    return DamagedTableError(
        f"the table {path} is damaged ({problem}); rebuild it with {build_command(path, rules)}"
    )


def foreign(path: Path, rules: Rules | None) -> ForeignTableError:
    return ForeignTableError(
        f"{path} is not a Quantik table, or is damaged beyond recognition; name another file, "
        f"or overwrite this one with {build_command(path, rules)}"
    )
