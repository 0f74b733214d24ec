"""Opening the tables that a server is told to serve."""

from collections.abc import Sequence

from ..constants import Rules
from ..game import RulesError
from ..runtime.atomic import PathLike
from .tablebase import Tablebase


def open_named_tables(paths: Sequence[PathLike], rules: Rules | None) -> tuple[list[Tablebase], Rules]:
    """Open a table for each game, and choose the game of a question that names none. Raises `RulesError`."""
    if len(paths) == 1:
        table = Tablebase.open(paths[0], rules=rules)
        return [table], table.rules
    tables: dict[Rules, Tablebase] = {}
    for table in map(Tablebase.open, paths):
        if table.rules in tables:
            raise RulesError(
                f"{tables[table.rules].path} and {table.path} are both for the {table.rules} rules; "
                "name one table for each game"
            )
        tables[table.rules] = table
    return list(tables.values()), rules or "standard"
