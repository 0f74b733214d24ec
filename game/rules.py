"""The rules by name. The kernels know them by number."""

from ..constants import RULES, Rules
from ..runtime.errors import quoted
from .errors import RulesError


class _Numbers(dict[str | None, int]):
    def __missing__(self, name: str) -> int:
        raise RulesError(f"there are no rules named {quoted(name)}; choose {' or '.join(RULES)}")


RULES_NUMBER = _Numbers((name, RULES.index(name or "standard")) for name in (None, *RULES))
"""By name, where None is the default. Raises `RulesError`."""


def rules_named(name: Rules | None) -> Rules:
    """The rules with this name, where None is the default. Raises `RulesError`."""
    return RULES[RULES_NUMBER[name]]
