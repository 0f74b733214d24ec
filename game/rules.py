"""The rules by name. The kernels know them by number."""

from ..constants import RULES
from ..runtime.errors import quoted
from .errors import RulesError


def no_such_rules(name: object) -> RulesError:
    return RulesError(f"there are no rules named {quoted(name)}; choose {' or '.join(RULES)}")


class _Numbers(dict[str | None, int]):
    def __missing__(self, name: str) -> int:
        raise no_such_rules(name)


RULES_NUMBER = _Numbers((name, RULES.index(name or "standard")) for name in (None, *RULES))
"""By name, where None is the default. Raises `RulesError`."""
