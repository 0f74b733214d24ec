"""The tables that a server answers from: at most one for each game."""

from collections.abc import Sequence

from ..constants import RULES, Rules
from ..db.location import TableChoice
from ..game import RulesError
from .tablebase import Tablebase


class NotServedError(RulesError):
    """A question is about a game whose table the server does not have."""

    code = "rules_not_served"


class Tables:
    """Opens the chosen tables. Raises `TableError` or `RulesError`.

    `default_rules` is the game of a question that names none. None means standard, unless the user has named
    only a table of the other game.
    """

    def __init__(self, choices: Sequence[TableChoice], default_rules: Rules | None) -> None:
        tables = [Tablebase.open(choice.path, rules=choice.rules) for choice in choices]
        self.by_rules: dict[Rules, Tablebase] = {}
        for table in sorted(tables, key=lambda table: RULES.index(table.rules)):
            if table.rules in self.by_rules:
                other = self.by_rules[table.rules]
                raise RulesError(
                    f"{other.path} and {table.path} are both for the {table.rules} rules; "
                    "name one table for each game"
                )
            self.by_rules[table.rules] = table
        is_one_named_table = len(choices) == 1 and not choices[0].is_default
        self.default_rules: Rules = default_rules or (tables[0].rules if is_one_named_table else "standard")

    def for_rules(self, named: Rules | None) -> Tablebase:
        rules = named or self.default_rules
        if rules not in self.by_rules:
            raise NotServedError(
                f"this server does not answer the {rules} rules; to serve them, run `quantik build --rules "
                f"{rules}`, and then start the server with no table named, or with a --table for each game"
            )
        return self.by_rules[rules]

    def check_every_block(self) -> None:
        """This is much quicker than `load`. After it, no lookup can find a table damaged."""
        for table in self.by_rules.values():
            table.reader.file.check_digest()

    def load(self) -> None:
        for table in self.by_rules.values():
            table.load()
