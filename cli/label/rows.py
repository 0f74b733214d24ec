"""The one kind of row that every reader yields and every writer takes."""

from collections.abc import Container, Iterable
from contextlib import suppress
from functools import lru_cache
from typing import Any

import msgspec

CELLS_AT_ONCE = 1 << 17
"""A short row is padded to the header's width, so a batch is bounded by its cells and not by its bytes."""

Cell = str | msgspec.Raw
"""A JSON field stays raw, so that it is written back to the letter."""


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
    """A cell as a spreadsheet would hold it."""
    if isinstance(cell, str):
        return cell
    text = bytes(cell).decode()
    if text[0] == '"':
        if "\\" not in text:
            return text[1:-1]
        with suppress(msgspec.DecodeError):  # Half a surrogate pair stays as it was written.
            return msgspec.json.decode(cell, type=str)
    return "" if text == "null" else text


class Layout(msgspec.Struct, frozen=True):
    """The names of a row's cells. `key` names the position, and `columns` finds a name in any letter case."""

    names: list[str]
    key: str
    columns: dict[str, int]
    makes_claims: bool
    """Whether it has a `to_move` or `rules`, which must then be checked."""


@lru_cache(maxsize=16)
def layout_of(headings: tuple[str, ...]) -> Layout:
    key = key_among(headings) or ("board" if "board" in map(folded, headings) else "qfen")
    names = distinct_names(key if folded(heading) == key else heading for heading in headings)
    columns: dict[str, int] = {}
    for column, name in enumerate(names):
        columns.setdefault(folded(name), column)
    return Layout(names, key, columns, "to_move" in columns or "rules" in columns)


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
