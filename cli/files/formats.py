"""Telling a file's format from its opening lines.

Each decision depends only on the lines' content, and never on how many have arrived. So a file and a slow
pipe give the same result.
"""

import re
from collections.abc import Iterator
from contextlib import suppress
from functools import partial
from itertools import chain, count, islice, takewhile
from typing import Literal, NamedTuple

from ...runtime.errors import quoted
from ..process.streams import warn
from .lines import CELL_PADDING, NEEDS_JSON_LINES, InputError
from .readers import BadRecordError, csv_layout, csv_records, csv_rows, json_rows, plain_layout, plain_rows
from .rows import Layout, Row, folded
from .subjects import Subject

_SEPARATORS = ",;\t|"
_MOST_TITLES = 1000

_OPENING_QUOTE = re.compile(f'(?:^|[{_SEPARATORS}]) *"')
_JSON_OBJECT = re.compile(r'\{\s*"(?:[^"\\]|\\.)*"\s*:.*\}')  # PostgreSQL's lists have no colon.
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


def _key_among(subject: Subject, cells: list[str]) -> str | None:
    return subject.key_among(set(map(folded, cells)))


def _has_example(subject: Subject, cells: list[str]) -> bool:
    return any(map(subject.is_example, cells))


def _fit(subject: Subject, opening: _Opening) -> tuple[bool, bool]:
    """How well a separator suits: is there a position or a game under the key, and do the widths agree?"""
    header, record = opening.header, opening.next_record
    column = [folded(name) for name in header].index(_key_among(subject, header) or "")
    return _has_example(subject, record[column : column + 1]), len(record) == len(header)


def _cells_by_separator(line: str) -> list[list[str]]:
    """The cells of a single line, as each separator would give them."""
    cells = []
    for separator in _SEPARATORS:
        with suppress(BadRecordError):
            cells += [record for _, record in csv_records([line], separator, 1)]
    return cells


def _opening(subject: Subject, lines: Iterator[str], separator: str, first: int) -> _Opening | None:
    """None unless the lines start with a header under this separator."""
    records = csv_records(lines, separator, first)
    header: list[str] = []
    following: tuple[int, list[str]] = first, []
    # The separator may be wrong. If it is right, reading the rows reports the bad record.
    with suppress(BadRecordError):
        number, cells = next(records, (0, []))
        if number == first and _key_among(subject, cells):
            header = cells
            following = next(records, following)
    return _Opening(separator, header, *following) if header else None


def _csv_source(subject: Subject, lines: _Lookahead, first: int) -> Source:
    opening = _find_header(subject, lines, first)
    assert opening  # The line's kind is a header.
    headings = [name.strip() for name in opening.header]
    next_cells = _cells_by_separator(opening.separator.join(opening.next_record))
    could_be_header = any(_key_among(subject, cells) for cells in next_cells)
    if could_be_header and not any(_has_example(subject, cells) for cells in next_cells):
        raise InputError(
            f"line {first} and line {opening.next_line} could each be the header; delete the one that is not"
        )
    while not headings[-1]:
        headings.pop()
    layout = csv_layout(subject, headings, len(headings))
    if layout.repeated_name:
        raise InputError(f"the header on line {first} needs exactly one column named {layout.repeated_name}")
    records = csv_records(lines.take_from(first), opening.separator, first, layout)
    return Source(layout, csv_rows(subject, islice(records, 1, None), headings))


def _plain_source(subject: Subject, lines: _Lookahead) -> Source:
    return Source(plain_layout(subject), plain_rows(subject, lines.take_from(1)))


def _refuse_other_formats(first_line: str) -> None:
    if _JSON_DOCUMENT.fullmatch(first_line.strip()):
        raise InputError(NEEDS_JSON_LINES)
    if first_line.count("\0") > 2:
        raise InputError("the input has NUL bytes; for UTF-16 without a BOM, give --encoding utf-16-le")


def _no_header(subject: Subject, first_line: str) -> InputError:
    return InputError(
        f"found no column named {subject.columns_wanted} above the first {subject.noun} of a file that "
        f"starts {quoted(first_line.strip())}; give such a header, or {subject.line_wanted} or a JSON object "
        "on each line"
    )


def _find_header(subject: Subject, lines: _Lookahead, number: int) -> _Opening | None:
    """The header on this line, with the separator that suits it best."""
    openings = [_opening(subject, lines.look_from(number), separator, number) for separator in _SEPARATORS]
    return max(filter(None, openings), key=partial(_fit, subject), default=None)


def _kind_of(
    subject: Subject, lines: _Lookahead, number: int
) -> Literal["end", "blank", "json", "plain", "header", "title"]:
    line = lines.line(number)
    if not line:
        return "end"
    if set(line.strip(CELL_PADDING)) <= {"."}:  # A dotted line is no QFEN, even if it has 16 dots.
        return "blank"
    if _JSON_OBJECT.fullmatch(line.strip()):
        return "json"
    if subject.is_example(line.strip(CELL_PADDING)):
        return "plain"
    return "header" if _find_header(subject, lines, number) else "title"


def _last_line_of_title(subject: Subject, lines: _Lookahead, first: int) -> int:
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
        if _has_example(subject, re.split(f"[{_SEPARATORS}]", lines.line(number))):
            raise _no_header(subject, lines.line(first))  # Stray quotes have joined a row to the title.
    return last


def _source_without_a_sign(subject: Subject, lines: _Lookahead, titles: list[str]) -> Source:
    """No line has shown the format, so every line is a bad row, or else the file has no header."""
    if not titles:
        raise InputError("the input is empty")
    if titles[0].startswith("{"):
        return Source(None, json_rows(subject, lines.take_from(1)))
    if sum(any(separator in title for separator in _SEPARATORS) for title in titles) > 1:
        raise _no_header(subject, titles[0])
    return _plain_source(subject, lines)


def read_rows(subject: Subject, unread: Iterator[str]) -> Source:
    """Read lines in whichever format they have. Raises `InputError`.

    The first line that is a JSON object, a header, or a position or game decides. The lines above a header
    are its title. The lines above anything else are bad rows.
    """
    lines, number = _Lookahead(unread), 0
    titles: list[str] = []
    while len(titles) < _MOST_TITLES:
        number += 1
        match _kind_of(subject, lines, number):
            case "end":
                break
            case "json":
                return Source(None, json_rows(subject, lines.take_from(1)))
            case "plain":
                if titles and folded(titles[0].strip(CELL_PADDING)) == "board":
                    raise InputError("a board column needs a to_move column: either colour may have started")
                return _plain_source(subject, lines)
            case "header":
                if titles:
                    warn(f"the header is on line {number}; what is above is left out as a title")
                return _csv_source(subject, lines, number)
            case "title":
                if not titles:
                    _refuse_other_formats(lines.line(number))
                titles.append(lines.line(number))
                if any(_has_example(subject, cells) for cells in _cells_by_separator(titles[-1])):
                    raise _no_header(subject, titles[0])
                number = _last_line_of_title(subject, lines, number)
    return _source_without_a_sign(subject, lines, titles)
