"""The rows of files that carry more than positions: CSV or TSV, and JSON Lines."""

import csv
from collections import deque
from collections.abc import Iterator
from functools import lru_cache
from itertools import islice, zip_longest
from typing import Any

import msgspec

from ..game import QuantikError

LONGEST_LINE = 1 << 20
OUR_FIELDS = ("outcome", "plies", "best_moves", "error")

Fields = dict[str, Any]
"""A row's fields. Those from JSON stay `msgspec.Raw`, so that they are written back to the letter."""

Row = tuple[int, str, Fields, str | None]
"""A line number, a QFEN, the row's fields, and why it cannot be labelled if that is known already."""


class InputError(QuantikError):
    """The file as a whole cannot be read."""

    code = "bad_input"


def is_qfen_name(name: str) -> bool:
    return name.strip().lower() == "qfen"


@lru_cache(maxsize=64)
def _kept_names(names: tuple[str, ...]) -> list[str]:
    """The user's names, changed only where they would overwrite each other or be overwritten by ours."""
    kept: dict[str, None] = {}
    for column, name in enumerate(names, 1):
        name = "qfen" if is_qfen_name(name) else f"input_{name}" if name in OUR_FIELDS else name
        while name in kept:
            name = f"{name}_{column}"
        kept[name] = None
    return list(kept)


def json_rows(lines: Iterator[str]) -> Iterator[Row]:
    read_object, read_text = (
        msgspec.json.Decoder(dict[str, msgspec.Raw]).decode,
        msgspec.json.Decoder(str).decode,
    )
    for number, line in enumerate(lines, 1):
        if line.isspace():
            continue
        try:
            found = read_object(line)
        except (msgspec.DecodeError, RecursionError) as error:
            yield number, "", {"qfen": line.strip()}, f"not a JSON object: {error}"
            continue
        fields = dict(zip(_kept_names(tuple(found)), found.values(), strict=True))
        try:
            yield number, read_text(fields["qfen"]), fields, None
        except (KeyError, msgspec.DecodeError):
            yield number, "", fields, "it has no qfen field that holds text"


def _records(lines: Iterator[str], delimiter: str, number: int) -> Iterator[tuple[int, list[str]]]:
    """Each record's first line number and cells. Quotes that do not parse as CSV are plain text."""
    csv.field_size_limit(LONGEST_LINE)
    used: list[str] = []
    handed_back: deque[str] = deque()

    def feed() -> Iterator[str]:
        while (line := handed_back.popleft() if handed_back else next(lines, None)) is not None:
            used.append(line)
            yield line

    while True:
        try:
            for cells in csv.reader(feed(), delimiter=delimiter, skipinitialspace=True, strict=True):
                yield number, cells
                number += len(used)
                used.clear()
            return
        except csv.Error:
            yield number, used[0].rstrip("\r\n").split(delimiter)
            number += 1
            handed_back.extendleft(reversed(used[1:]))
            used.clear()


def table_rows(lines: Iterator[str], header_index: int, delimiter: str) -> Iterator[Row]:
    records = _records(islice(lines, header_index, None), delimiter, header_index + 1)
    _, header = next(records)
    if sum(map(is_qfen_name, header)) != 1:
        raise InputError(f"the header on line {header_index + 1} needs exactly one column named qfen")
    header = [name.strip() for name in header]
    names, all_named = _kept_names(tuple(header)), all(header)

    def irregular_fields(cells: list[str]) -> Fields:
        """A cell without a heading is kept under its column's number, unless it is empty."""
        columns = enumerate(zip_longest(header, cells, fillvalue=""), 1)
        kept = [(name or f"column_{column}", cell) for column, (name, cell) in columns if name or cell]
        return dict(
            zip(_kept_names(tuple(name for name, _ in kept)), (cell for _, cell in kept), strict=True)
        )

    for number, cells in records:
        if "".join(cells).strip():
            is_regular = all_named and len(cells) == len(names)
            fields = dict(zip(names, cells, strict=True)) if is_regular else irregular_fields(cells)
            yield number, fields["qfen"], fields, None
