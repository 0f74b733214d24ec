"""The one kind of row that every reader yields and every writer takes."""

from collections.abc import Container, Iterable
from functools import lru_cache
from typing import Any

import msgspec

from ...constants import Rules
from ...game import GameError
from ...game.batches.claims import CLAIMS, contradiction, makes_claims, repeated_name
from .subjects import Subject

Cell = str | msgspec.Raw
"""A JSON field stays raw, so that it is written back to the letter."""


def folded(name: str) -> str:
    return name.strip().lower()


def distinct_names(names: Iterable[str], reserved: Container[str] = ()) -> list[str]:
    """The user's names, changed only where they would overwrite each other or a reserved name."""
    distinct: dict[str, None] = {}
    for column, name in enumerate(names, 1):
        if name in reserved:
            name = f"input_{name}"
        while name in distinct:
            name = f"{name}_{column}"
        distinct[name] = None
    return list(distinct)


def text_of(cell: Cell) -> str:
    """A cell as a spreadsheet would hold it. JSON that is not a string or null stays as it was written."""
    if isinstance(cell, str):
        return cell
    try:
        value = msgspec.json.decode(cell)
    except (msgspec.DecodeError, RecursionError):  # Half a surrogate pair is an example.
        value = cell
    if isinstance(value, str):
        return value
    return "" if value is None else bytes(cell).decode()


class Layout:
    """What follows from some headings: the cells' `names`, and the `key` of the row's position or game.

    `columns` finds a name in any letter case.
    """

    def __init__(self, subject: Subject, headings: tuple[str, ...]) -> None:
        self.subject = subject
        folded_headings = list(map(folded, headings))
        self.key = next((key for key in subject.keys if key in folded_headings), subject.usual_key)
        self.answer_fields = subject.keys[self.key].answer_fields
        self.names = distinct_names(self.key if folded(name) == self.key else name for name in headings)
        self.columns: dict[str, int] = {}
        for column, name in enumerate(self.names):
            self.columns.setdefault(folded(name), column)
        self.makes_claims = makes_claims(self.columns)
        self.repeated_name = repeated_name(folded_headings, self.key)


layout_of = lru_cache(maxsize=16)(Layout)


class Row(msgspec.Struct, gc=False):
    """A user's `cells`, and the `text` of the position or the game among them.

    A command gives the row its `answer`, or an `error`. A reader may know the error already.
    """

    line: int
    layout: Layout
    cells: list[Any]
    text: str
    error: str = ""
    answer: Any = None

    def text_under(self, folded_name: str) -> str:
        column = self.layout.columns.get(folded_name)
        return "" if column is None else text_of(self.cells[column])

    def contradiction(self, rules: Rules, qfen: str | None) -> GameError | None:
        """The error if the row names other rules, or the wrong turn for its QFEN."""
        return contradiction(rules, qfen, *map(self.text_under, CLAIMS))
