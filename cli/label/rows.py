"""Batches of rows, and those of plain QFENs and of JSON Lines, a chunk of lines at a time."""

import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from functools import lru_cache
from typing import Any

import msgspec

from .header import folded, key_among

CELLS_AT_ONCE = 1 << 17
CELL_PADDING = ' \t\r\n",;'  # what a spreadsheet leaves around a lone column

OUR_FIELDS = {
    "qfen": ("outcome", "plies", "best_moves", "error"),
    "board": ("outcome", "plies", "winner", "best_moves", "error"),
}
"""By the name under which a row has its position."""

Fields = dict[str, Any]
"""A JSON row's fields. They stay `msgspec.Raw`, so that they are written back to the letter."""

Chunks = Iterable[list[str]]


@dataclass
class Batch:
    """Consecutive rows, whose positions are `texts` under the name `key`.

    JSON rows have `fields`, and a table's have `columns`, some of which may be `unheaded`. `errors` are
    those known already, by row.
    """

    line_numbers: Sequence[int]
    texts: list[str]
    key: str = "qfen"
    to_move: Sequence[str] = ()
    fields: Sequence[Fields] = ()
    columns: dict[str, Sequence[str]] = field(default_factory=dict)
    unheaded: Sequence[str] = ()
    errors: dict[int, str] = field(default_factory=dict)

    def cell(self, row: int, name: str) -> str:
        """The row's cell under a heading in any letter case."""
        cells = self.fields[row] if self.fields else {key: cells[row] for key, cells in self.columns.items()}
        return text_of(dict(zip(folded(cells), cells.values(), strict=True)).get(name, ""))


@lru_cache(maxsize=16)
def kept_names(names: tuple[str, ...], key: str) -> tuple[str, ...]:
    """The user's names, changed only where they would overwrite each other or be overwritten by ours."""
    kept: dict[str, None] = {}
    for column, (name, plain) in enumerate(zip(names, folded(names), strict=True), 1):
        name = key if plain == key else f"input_{name}" if name in OUR_FIELDS[key] else name
        while name in kept:
            name = f"{name}_{column}"
        kept[name] = None
    return tuple(kept)


def text_of(value: str | msgspec.Raw) -> str:
    """A JSON field as a cell would hold it."""
    if isinstance(value, str):
        return value
    text = bytes(value).decode()
    if text.startswith('"'):
        with suppress(msgspec.DecodeError):  # half a surrogate pair stays as it was written
            return msgspec.json.decode(value, type=str)
    return "" if text == "null" else text


def plain_batches(chunks: Chunks, first: int = 1) -> Iterator[Batch]:
    for lines in chunks:
        qfens = [line.strip(CELL_PADDING) for line in lines]
        numbers: Sequence[int] = range(first, first + len(lines))
        first += len(lines)
        if not all(qfens):
            numbers = [number for number, qfen in zip(numbers, qfens, strict=True) if qfen]
            qfens = list(filter(None, qfens))
        yield Batch(numbers, qfens)


@lru_cache(maxsize=16)
def _layout(names: tuple[str, ...]) -> tuple[str, tuple[str, ...] | None, str | None]:
    """For an object with these names: its key, the names to give it if they differ, and that of `to_move`."""
    key = key_among(names) or ("board" if "board" in folded(names) else "qfen")
    kept = kept_names(names, key)
    return key, None if kept == names else kept, dict(zip(folded(kept), kept, strict=True)).get("to_move")


def json_batches(chunks: Chunks, first: int) -> Iterator[Batch]:
    """A batch ends with its chunk, or where the rows change between `qfen` and `board`."""
    read_object: Callable[[str], Fields] = msgspec.json.Decoder(dict[str, msgspec.Raw]).decode
    read_text = msgspec.json.Decoder(str).decode
    batch_key, known_names = "qfen", None
    for lines in chunks:
        rows: list[Fields] = []
        numbers: list[int] = []
        texts: list[str] = []
        colours: list[str] = []
        errors: dict[int, str] = {}
        for number, line in enumerate(lines, first):
            error = None
            try:
                fields = read_object(line)
            except (msgspec.DecodeError, RecursionError) as fault:
                if line.isspace():
                    continue
                advice = "; JSON has no NaN or Infinity, so write null" * bool(
                    re.search("NaN|Infinity", line)
                )
                fields, error = {batch_key: line.strip()}, f"not a JSON object: {fault}{advice}"
            if (names := tuple(fields)) != known_names:
                known_names, (key, renamed, turn) = names, _layout(names)
            if key != batch_key:
                yield Batch(numbers, texts, batch_key, colours, rows, errors=errors)
                batch_key, rows, numbers, texts, colours, errors = key, [], [], [], [], {}
            if renamed:
                fields = dict(zip(renamed, fields.values(), strict=True))
            try:
                texts.append("" if error else read_text(fields[key]))
            except (KeyError, msgspec.DecodeError):
                texts.append("")
                error = f"it has no {key} field that holds text"
            if error:
                errors[len(rows)] = error
            colours.append(text_of(fields[turn]) if turn else "")
            numbers.append(number)
            rows.append(fields)
        first += len(lines)
        yield Batch(numbers, texts, batch_key, colours, rows, errors=errors)
