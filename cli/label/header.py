"""Finding a table's header and separator, among records as the csv module reads them."""

import csv
import re
from collections.abc import Iterable, Iterator
from contextlib import suppress
from itertools import islice
from typing import Any, NamedTuple

import msgspec

from .text import LONGEST_LINE

SEPARATORS = ",;\t|"
_MOST_TITLES = 1000
POSITION = re.compile(r"\s*[A-Da-d.]{4}(?:[/\s]*[A-Da-d.]{4}){3}\s*")
_MISTYPED_POSITION = re.compile(r"\s*[A-Da-d.…]+(?:/[A-Da-d.…]+){2,}/?\s*")


def csv_reader(lines: Iterable[str], separator: str, strict: bool = False) -> Any:
    csv.field_size_limit(LONGEST_LINE)
    return csv.reader(lines, delimiter=separator, skipinitialspace=True, strict=strict)


def folded(names: Iterable[str]) -> list[str]:
    return [name.strip().lower() for name in names]


def key_among(names: Iterable[str]) -> str | None:
    """The name under which a row has its position."""
    found = set(folded(names))
    return "qfen" if "qfen" in found else "board" if {"board", "to_move"} <= found else None


class Header(NamedTuple):
    start: int
    """The number of lines above it."""
    separator: str
    names: list[str]
    first_row: list[str]

    def has_position_under_it(self) -> bool:
        cells = dict(zip(folded(self.names), self.first_row, strict=False))
        return bool(POSITION.fullmatch(cells.get(key_among(self.names) or "", "")))

    def doubt(self) -> tuple[int, bool, bool]:
        """Where several separators give a header: the highest, then the one that fits its first row."""
        return self.start, not self.has_position_under_it(), len(self.names) != len(self.first_row)


def _filled_records(lines: list[str], separator: str) -> Iterator[tuple[int, list[str]]]:
    reader, start = csv_reader(lines, separator), 0
    with suppress(csv.Error):  # under the wrong separator; reading the rows reports it under the right one
        for cells in reader:
            if "".join(cells).strip():
                yield start, cells
            start = reader.line_num


def _is_json(line: str) -> bool:
    with suppress(msgspec.DecodeError, RecursionError):
        return bool(msgspec.json.decode(line, type=dict[str, msgspec.Raw] | list[msgspec.Raw]))
    return False


def _header_under(separator: str, lines: list[str]) -> Header | None:
    records = islice(_filled_records(lines, separator), _MOST_TITLES)
    for start, cells in records:
        if _is_json(lines[start]):
            break
        if key_among(cells):
            (next_start, second), (_, third), *_ = *islice(records, 2), (0, []), (0, [])
            first, wider = (
                Header(start, separator, cells, second),
                Header(next_start, separator, second, third),
            )
            is_title = len(second) > len(cells) and not first.has_position_under_it()
            return wider if is_title and wider.has_position_under_it() else first
        if any(POSITION.fullmatch(cell) or _MISTYPED_POSITION.fullmatch(cell) for cell in cells):
            break
    return None


def find_header(lines: list[str]) -> Header | None:
    """The first record that names the positions' column, unless a row comes before it.

    A title such as "QFEN, and notes" gives way to a wider header right below, with a position under that.
    """
    found = (_header_under(separator, lines) for separator in SEPARATORS)
    return min(filter(None, found), key=Header.doubt, default=None)


def open_quote(lines: list[str]) -> int | None:
    """The number of lines before a record whose quote is still open at the end, under some separator."""
    for separator in SEPARATORS:
        *_, (start, _) = (len(lines), []), *_filled_records([*lines, "end"], separator)
        if start < len(lines) and '"' in lines[start]:
            return start
    return None
