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

    def doubt(self) -> tuple[int, bool, bool]:
        """Where several separators give a header: the highest, then the one that fits its first row."""
        cells = dict(zip(folded(self.names), self.first_row, strict=False))
        has_position = POSITION.fullmatch(cells.get(key_among(self.names) or "", ""))
        return self.start, not has_position, len(self.names) != len(self.first_row)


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
    found = None
    for start, cells in islice(_filled_records(lines, separator), _MOST_TITLES):
        is_json = _is_json(lines[start])
        is_row, names_positions = (
            is_json or any(map(POSITION.fullmatch, cells)),
            not is_json and key_among(cells),
        )
        if found and not (names_positions and not is_row and len(cells) > len(found.names)):
            return found._replace(first_row=cells)
        if names_positions:
            found = Header(start, separator, cells, [])
        elif is_row:
            break
    return found


def find_header(lines: list[str]) -> Header | None:
    """The first record that names the positions' column, unless a row comes first or a wider header next."""
    found = (_header_under(separator, lines) for separator in SEPARATORS)
    return min(filter(None, found), key=Header.doubt, default=None)
