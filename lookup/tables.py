"""The tables that a server answers from: at most one for each game."""

from collections.abc import Iterable, Sequence

from ..constants import RULES, Rules
from ..game import RulesError
from ..game.rules import rules_named
from ..runtime.atomic import PathLike
from .tablebase import Tablebase


class NotServedError(RulesError):
    """A question is about a game whose table the server does not have."""

    code = "rules_not_served"


class Tables:
    """`default_rules` is the game of a question that names none. None means the first game that is served."""

    def __init__(self, tables: Iterable[Tablebase], default_rules: Rules | None) -> None:
        self.by_rules: dict[Rules, Tablebase] = {}
        for table in sorted(tables, key=lambda table: RULES.index(table.rules)):
            if table.rules in self.by_rules:
                other = self.by_rules[table.rules]
                raise RulesError(
                    f"{other.path} and {table.path} are both for the {table.rules} rules; "
                    "name one table for each game"
                )
            self.by_rules[table.rules] = table
        self.default_rules = rules_named(default_rules or next(iter(self.by_rules)))

    def for_rules(self, named: Rules | None) -> Tablebase:
        rules = named or self.default_rules
        if rules not in self.by_rules:
            raise NotServedError(
                f"this server does not answer the {rules} rules; to serve them, run `quantik build --rules "
                f"{rules}`, and then start the server with no table named, or with a --table for each game"
            )
        return self.by_rules[rules]

    def load(self) -> None:
        for table in self.by_rules.values():
            table.load()


def open_tables(paths: Sequence[PathLike], default_rules: Rules | None) -> Tables:
    """Open some files. A single file must have the `default_rules`. Raises `TableError` or `RulesError`."""
    required = default_rules if len(paths) == 1 else None
    return Tables([Tablebase.open(path, rules=required) for path in paths], default_rules)
