"""The rules by name. The kernels know them by number."""

from ..constants import RULES, Rules
from ..runtime.errors import quoted
from .errors import RulesError


class _Numbers(dict[str | None, int]):
    def __missing__(self, name: str) -> int:
        raise RulesError(f"there are no rules named {quoted(name)}; choose {' or '.join(RULES)}")


RULES_NUMBER = _Numbers((name, RULES.index(name or "standard")) for name in (None, *RULES))
"""By name, where None is the default. Raises `RulesError`."""


def rules_fault(stated: object, rules: Rules) -> RulesError | None:
    """The error for a row whose `rules` cell names the other game. Other text there is ignored."""
    name = str(stated).strip().lower().replace("_", "-").replace(" ", "-")
    if name not in RULES or name == rules:
        return None
    return RulesError(
        f"the row's rules are {name}, but the table's are {rules}; use the other table, with "
        f"--rules {name} or rules={name!r}"
    )
