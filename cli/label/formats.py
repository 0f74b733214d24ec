"""Telling a file's format from its opening lines.

Each decision depends only on the lines' content, and never on how many have arrived. So a file and a slow
pipe give the same result.
"""

import re
from collections.abc import Iterator
from contextlib import suppress
from itertools import chain, count, islice, takewhile
from typing import Literal, NamedTuple

from ...runtime.errors import quoted
from ..lines import CELL_PADDING, NEEDS_JSON_LINES, InputError
from ..streams import warn
from .readers import PLAIN, BadRecordError, csv_layout, csv_records, csv_rows, json_rows, plain_rows
from .rows import Layout, Row, folded, is_position, key_among

_SEPARATORS = ",;\t|"
_MOST_TITLES = 1000

_OPENING_QUOTE = re.compile(f'(?:^|[{_SEPARATORS}]) *"')
_JSON_OBJECT = re.compile(r'\{\s*".*\}')
_JSON_DOCUMENT = re.compile(r'\[\s*(?:[\[{"].*)?|\{(?:.*[\[{,:])?')


class Source(NamedTuple):
    """`layout` has the columns of every row. It is None for JSON Lines, where each row has its own fields."""

    layout: Layout | None
    rows: Iterator[Row]


class _Lookahead:
    """Lines that can be read again from any line number, because those that have been read are kept."""

    def __init__(self, lines: Iterator[str]) -> None:
        self._unread = lines
        self._kept: list[str] = []

    def line(self, number: int) -> str:
        """Numbers start at 1. Past the end of the input, a line is the empty string."""
        self._kept += islice(self._unread, max(0, number - len(self._kept)))
        return self._kept[number - 1] if number <= len(self._kept) else ""

    def look_from(self, first: int) -> Iterator[str]:
        return takewhile(bool, map(self.line, count(first)))

    def take_from(self, first: int) -> Iterator[str]:
        """All the rest of the input, which is no longer kept."""
        return chain(self._kept[first - 1 :], self._unread)


class _Opening(NamedTuple):
    """The first two records of some lines, read with one separator. The second is empty if there is none."""

    separator: str
    header: list[str]
    next_line: int
    next_record: list[str]

    def fit(self) -> tuple[bool, bool]:
        """How well the separator suits: is there a position under its heading, and do the widths agree?"""
        column = [folded(name) for name in self.header].index(key_among(self.header) or "")
        return _has_position(self.next_record[column : column + 1]), len(self.next_record) == len(self.header)


def _has_position(cells: list[str]) -> bool:
    return any(is_position(cell) for cell in cells)


def _cells_by_separator(line: str) -> list[list[str]]:
    """The cells of a single line, as each separator would give them."""
    cells = []
    for separator in _SEPARATORS:
        with suppress(BadRecordError):
            cells += [record for _, record in csv_records([line], separator, 1)]
    return cells


def _opening(lines: Iterator[str], separator: str, first: int) -> _Opening | None:
    """None unless the lines start with a header under this separator."""
    records = csv_records(lines, separator, first)
    header: list[str] = []
    following: tuple[int, list[str]] = first, []
    # The separator may be wrong. If it is right, reading the rows reports the bad record.
    with suppress(BadRecordError):
        number, cells = next(records, (0, []))
        if number == first and key_among(cells):
            header = cells
            following = next(records, following)
    return _Opening(separator, header, *following) if header else None


def _csv_source(lines: _Lookahead, first: int) -> Source:
    opening = _find_header(lines, first)
    assert opening  # The line's kind is a header.
    headings = [name.strip() for name in opening.header]
    next_cells = _cells_by_separator(opening.separator.join(opening.next_record))
    if any(map(key_among, next_cells)) and not any(map(_has_position, next_cells)):
        raise InputError(
            f"line {first} and line {opening.next_line} could each be the header; delete the one that is not"
        )
    while not headings[-1]:
        headings.pop()
    layout = csv_layout(headings, len(headings))
    if layout.repeated_name:
        raise InputError(f"the header on line {first} needs exactly one column named {layout.repeated_name}")
    records = csv_records(
        lines.take_from(first), opening.separator, first, position_column=layout.columns[layout.key]
    )
    return Source(layout, csv_rows(islice(records, 1, None), headings))


def _refuse_other_formats(first_line: str) -> None:
    if _JSON_DOCUMENT.fullmatch(first_line.strip()):
        raise InputError(NEEDS_JSON_LINES)
    if first_line.count("\0") > 2:
        raise InputError("the input has NUL bytes; for UTF-16 without a BOM, give --encoding utf-16-le")


def _no_header(first_line: str) -> InputError:
    return InputError(
        "found no column named qfen, nor board and to_move, above the first position of a file that starts "
        f"{quoted(first_line.strip())}; give such a header, or a QFEN or a JSON object on each line"
    )


def _find_header(lines: _Lookahead, number: int) -> _Opening | None:
    """The header on this line, with the separator that suits it best."""
    openings = [_opening(lines.look_from(number), separator, number) for separator in _SEPARATORS]
    return max(filter(None, openings), key=_Opening.fit, default=None)


def _kind_of(
    lines: _Lookahead, number: int
) -> Literal["end", "blank", "json", "position", "header", "title"]:
    line = lines.line(number)
    if not line:
        return "end"
    if set(line.strip(CELL_PADDING)) <= {"."}:  # A dotted line is no QFEN, even if it has 16 dots.
        return "blank"
    if _JSON_OBJECT.fullmatch(line.strip()):
        return "json"
    if is_position(line.strip(CELL_PADDING)):
        return "position"
    return "header" if _find_header(lines, number) else "title"


def _last_line_of_title(lines: _Lookahead, first: int) -> int:
    """A title has more than one line if a quoted cell in it holds a line break."""
    last = first
    if _OPENING_QUOTE.search(lines.line(first)):
        quotes = lines.line(first).count('"')
        while quotes % 2:
            last += 1
            quotes += lines.line(last).count('"')
            if not lines.line(last) or last - first >= _MOST_TITLES:
                raise InputError(f"found no header, and the quote on line {first} is never closed")
    for number in range(first + 1, last + 1):
        if _has_position(re.split(f"[{_SEPARATORS}]", lines.line(number))):
            raise _no_header(lines.line(first))  # Stray quotes have joined a row to the title.
    return last


def _source_without_a_sign(lines: _Lookahead, titles: list[str]) -> Source:
    """No line has shown the format, so every line is a bad row, or else the file has no header."""
    if not titles:
        raise InputError("the input is empty")
    if titles[0].startswith("{"):
        return Source(None, json_rows(lines.take_from(1)))
    if sum(any(separator in title for separator in _SEPARATORS) for title in titles) > 1:
        raise _no_header(titles[0])
    return Source(PLAIN, plain_rows(lines.take_from(1)))


def read_rows(unread: Iterator[str]) -> Source:
    """Read lines in whichever format they have. Raises `InputError`.

    The first line that is a JSON object, a position or a header decides. The lines above a header are its
    title. The lines above anything else are bad rows.
    """
    lines, number = _Lookahead(unread), 0
    titles: list[str] = []
    while len(titles) < _MOST_TITLES:
        number += 1
        match _kind_of(lines, number):
            case "end":
                break
            case "json":
                return Source(None, json_rows(lines.take_from(1)))
            case "position":
                if titles and folded(titles[0].strip(CELL_PADDING)) == "board":
                    raise InputError("a board column needs a to_move column: either colour may have started")
                return Source(PLAIN, plain_rows(lines.take_from(1)))
            case "header":
                if titles:
                    warn(f"the header is on line {number}; what is above is left out as a title")
                return _csv_source(lines, number)
            case "title":
                if not titles:
                    _refuse_other_formats(lines.line(number))
                titles.append(lines.line(number))
                if any(map(_has_position, _cells_by_separator(titles[-1]))):
                    raise _no_header(titles[0])
                number = _last_line_of_title(lines, number)
    return _source_without_a_sign(lines, titles)
