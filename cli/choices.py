"""Options that several commands share, as values."""

from pathlib import Path
from typing import NamedTuple

from ..constants import Rules


class TableChoice(NamedTuple):
    """--table and --rules. Each is None if the user did not give it."""

    path: Path | None
    rules: Rules | None


class StartChoice(NamedTuple):
    """--qfen, --board and --to-move. Each is None if the user did not give it."""

    qfen: str | None
    board: str | None
    to_move: str | None
