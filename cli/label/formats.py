"""Telling a file's format from its opening lines.

Each decision depends only on the lines' content, and never on how many have arrived. So a file and a slow
pipe give the same result.
"""

import re
from collections.abc import Iterator
from contextlib import suppress
from itertools import chain, islice, repeat, tee
from typing import NamedTuple

from ...game.claims import repeated_name
from ...runtime.errors import quoted
from ..lines import CELL_PADDING, NEEDS_JSON_LINES, InputError
from ..streams import warn
from .readers import PLAIN, BadRecordError, csv_layout, csv_records, csv_rows, json_rows, plain_rows
from .rows import Layout, Row, folded, is_like_a_position, key_among

_SEPARATORS = ",;\t|"
_MOST_TITLES = 1000

_OPENING_QUOTE = re.compile(f'(?:^|[{_SEPARATORS}]) *"')
_JSON_OBJECT = re.compile(r'\{\s*".*\}')
_JSON_DOCUMENT = re.compile(r'\[\s*(?:[\[{"].*)?|\{(?:.*[\[{,:])?')


class Source(NamedTuple):
    """`layout` has the columns of every row. It is None for JSON Lines, where each row has its own fields."""

    layout: Layout | None
    rows: Iterator[Row]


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
    return any(is_like_a_position(cell) for cell in cells)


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


def _csv_source(lines: Iterator[str], opening: _Opening, first: int) -> Source:
    headings = [name.strip() for name in opening.header]
    next_cells = _cells_by_separator(opening.separator.join(opening.next_record))
    if any(map(key_among, next_cells)) and not any(map(_has_position, next_cells)):
        raise InputError(
            f"line {first} and line {opening.next_line} could each be the header; delete the one that is not"
        )
    if name := repeated_name(list(map(folded, headings))):
        raise InputError(f"the header on line {first} needs exactly one column named {name}")
    while not headings[-1]:
        headings.pop()
    layout = csv_layout(headings, len(headings))
    records = csv_records(lines, opening.separator, first, position_column=layout.columns[layout.key])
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


def _find_header(lines: list[Iterator[str]], first: int) -> _Opening | None:
    """Try each separator on its own copy of the lines."""
    openings = map(_opening, lines, _SEPARATORS, repeat(first))
    return max(filter(None, openings), key=_Opening.fit, default=None)


def _title(line: str, later_lines: Iterator[str], number: int) -> list[str]:
    """The lines of a title. It has more than one if a quoted cell in it holds a line break."""
    title = [line]
    if _OPENING_QUOTE.search(line):
        quotes = line.count('"')
        while quotes % 2:
            title.append(next(later_lines, ""))
            quotes += title[-1].count('"')
            if not title[-1] or len(title) > _MOST_TITLES:
                raise InputError(f"found no header, and the quote on line {number} is never closed")
    return title


def read_rows(lines: Iterator[str]) -> Source:
    """Read lines in whichever format they have. Raises `InputError`.

    The first line that is a JSON object, a position or a header decides. The lines above a header are its
    title. The lines above anything else are bad rows.
    """
    above: list[str] = []
    titles: list[str] = []
    while len(titles) < _MOST_TITLES and (line := next(lines, None)) is not None:
        number, bare_line = len(above) + 1, line.strip(CELL_PADDING)
        if not bare_line:
            above.append(line)
            continue
        if _JSON_OBJECT.fullmatch(line.strip()):
            return Source(None, json_rows(chain(above, [line], lines)))
        if _has_position([bare_line]):
            if titles and folded(titles[0].strip(CELL_PADDING)) == "board":
                raise InputError("a board column needs a to_move column: either colour may have started")
            return Source(PLAIN, plain_rows(chain(above, [line], lines)))
        lines, *copies = tee(lines, 1 + len(_SEPARATORS))
        if opening := _find_header([chain([line], copy) for copy in copies], number):
            if titles:
                warn(f"the header is on line {number}; what is above is left out as a title")
            return _csv_source(chain([line], lines), opening, number)
        if not titles:
            _refuse_other_formats(line)
        titles.append(line)
        if any(map(_has_position, _cells_by_separator(line))):
            raise _no_header(titles[0])
        above += _title(line, lines, number)

    if not titles:
        raise InputError("the input is empty")
    if titles[0].startswith("{"):
        return Source(None, json_rows(chain(above, lines)))
    if sum(any(separator in title for separator in _SEPARATORS) for title in titles) > 1:
        raise _no_header(titles[0])
    return Source(PLAIN, plain_rows(chain(above, lines)))
