"""Finding a table's header and separator, among records as the csv module reads them."""

import csv
import re
import sys
from collections.abc import Iterable, Iterator
from contextlib import suppress
from itertools import islice
from typing import Any, NamedTuple

import msgspec

from .text import LONGEST_LINE

SEPARATORS = ",;\t|"
_MOST_TITLES, _ROWS_SAMPLED = 1000, 20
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
    rows: list[list[str]]
    """The first few."""

    def positions_under_it(self) -> int:
        names = folded(self.names)
        column = names.index(key) if (key := key_among(names)) else sys.maxsize
        return sum(len(row) > column and bool(POSITION.fullmatch(row[column])) for row in self.rows)

    def doubt(self) -> tuple[int, int, int]:
        """Where several separators give a header: the highest, then the one that best fits its rows."""
        return self.start, -self.positions_under_it(), sum(len(row) != len(self.names) for row in self.rows)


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
            later = list(islice(records, _ROWS_SAMPLED))
            header = Header(start, separator, cells, [row for _, row in later])
            if later and len(later[0][1]) > len(cells) and not header.positions_under_it():
                wider = Header(later[0][0], separator, later[0][1], header.rows[1:])
                return wider if wider.positions_under_it() else header
            return header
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
