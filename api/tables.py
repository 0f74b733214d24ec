"""The tables that an app answers from: at most one for each game."""

from collections.abc import Sequence

from ..constants import RULES, Rules
from ..game import RulesError
from ..lookup import Tablebase


class NotServedError(RulesError):
    """A question is about a game whose table the server does not have."""

    code = "rules_not_served"


class Tables:
    """`default_rules` is the game of a question that names none."""

    def __init__(self, tables: Sequence[Tablebase], default_rules: Rules) -> None:
        self.by_rules = {
            table.rules: table for table in sorted(tables, key=lambda table: RULES.index(table.rules))
        }
        self.default_rules = default_rules

    def for_rules(self, named: Rules | None) -> Tablebase:
        rules = named or self.default_rules
        if rules not in self.by_rules:
            raise NotServedError(
                f"this server does not answer the {rules} rules; to serve them, run `quantik build --rules "
                f"{rules}`, and then start the server with no table named, or with a --table for each game"
            )
        return self.by_rules[rules]
