"""The one kind of row that every reader yields and every writer takes."""

import re
from collections.abc import Container, Iterable
from functools import lru_cache
from typing import Any

import msgspec

from ...game.claims import makes_claims, repeated_name

Cell = str | msgspec.Raw
"""A JSON field stays raw, so that it is written back to the letter."""


_POSITION = re.compile(r"[A-Da-d.]{4}(?:[/\s]*[A-Da-d.]{4}){3}")


def is_position(cell: str) -> bool:
    """Whether the cell has the 16 letters and dots of a board. The board need not be a legal one."""
    return _POSITION.fullmatch(cell.strip()) is not None


def folded(name: str) -> str:
    return name.strip().lower()


def key_among(names: Iterable[str]) -> str | None:
    """The name under which a row with these names has its position: "qfen" or "board"."""
    found = set(map(folded, names))
    if "qfen" in found:
        return "qfen"
    return "board" if {"board", "to_move"} <= found else None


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
    """What follows from some headings: the cells' `names`, and the `key` under which a row has its position.

    `columns` finds a name in any letter case.
    """

    def __init__(self, headings: tuple[str, ...]) -> None:
        self.key = key_among(headings) or ("board" if "board" in map(folded, headings) else "qfen")
        self.names = distinct_names(self.key if folded(name) == self.key else name for name in headings)
        self.columns: dict[str, int] = {}
        for column, name in enumerate(self.names):
            self.columns.setdefault(folded(name), column)
        self.makes_claims = makes_claims(self.columns)
        self.repeated_name = repeated_name(list(map(folded, headings)))


layout_of = lru_cache(maxsize=16)(Layout)


class Row(msgspec.Struct, gc=False):
    """A user's `cells`, and the `text` of the position among them.

    Labelling gives the row a `label`, or an `error`. A reader may know the error already.
    """

    line: int
    layout: Layout
    cells: list[Any]
    text: str
    error: str = ""
    label: Any = None

    def text_under(self, folded_name: str) -> str:
        column = self.layout.columns.get(folded_name)
        return "" if column is None else text_of(self.cells[column])
