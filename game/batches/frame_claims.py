"""Checking the `rules` and `to_move` columns of a data frame."""

from contextlib import suppress
from itertools import compress, repeat
from typing import Any

from ...constants import Rules
from ..errors import GameError
from ..kernels.many import piece_counts
from ..kernels.rules import States
from .claims import CLAIMS, contradiction, makes_claims, names_the_other_side, wrong_rules
from .columns import list_column
from .frames import column_at, column_names
from .texts import qfens_of


def _distinct_entries(column: Any) -> list[Any]:
    """Each entry at least once."""
    # polars has errors of its own for entries that it cannot compare.
    if not str(getattr(column, "dtype", "")).startswith(("Object", "List")):
        with suppress(TypeError, NotImplementedError):  # Entries such as lists cannot be hashed.
            column = column.unique()
    return list_column(column)


def _may_contradict(columns: dict[str, Any], states: States, rules: Rules | None) -> bool:
    """A column has few distinct entries, so judging those is far quicker than judging every row."""
    if "rules" in columns and any(wrong_rules(claim, rules) for claim in _distinct_entries(columns["rules"])):
        return True
    if "to_move" not in columns:
        return False
    claims, sides = list_column(columns["to_move"]), piece_counts(states) % 2
    for side in 0, 1:
        distinct_claims = set(map(str, compress(claims, (sides == side).tolist())))
        if any(names_the_other_side(claim, side) for claim in distinct_claims):
            return True
    return False


def contradictions_in(frame: Any, states: States, rules: Rules | None) -> dict[int, GameError]:
    """The errors by row. Anything that is no data frame has none."""
    names = column_names(frame)
    if not makes_claims(names):
        return {}
    columns = {name: column_at(frame, names.index(name)) for name in CLAIMS if name in names}
    if not _may_contradict(columns, states, rules):
        return {}
    cells = [list_column(columns[name]) if name in columns else repeat(None) for name in CLAIMS]
    errors = map(contradiction, repeat(rules), qfens_of(states), *cells)
    return {row: error for row, error in enumerate(errors) if error}
