"""A writer for each output format. Each takes answered rows a batch at a time, and is then finished."""

import csv
import io
import re
import sys
import tempfile
from collections.abc import Iterable, Sequence
from functools import lru_cache
from itertools import repeat
from typing import Any

import msgspec

from ...runtime.parallel import slices
from .lines import InputError
from .rows import Cell, Layout, Row, distinct_names, text_of

_MOST_COLUMNS = 16_384  # A spreadsheet has no more.
_ROWS_PER_PART = 128
_FORMULA_STARTS = frozenset("=+-@\t\r")
_SIGNED_NUMBER = re.compile(r"[+-](?:[\d.,]*(?:e[+-]?\d+)?|inf|infinity|nan)", re.IGNORECASE)

Columns = dict[str, list[Any]]


def _send(content: bytes) -> None:
    sys.stdout.buffer.write(content)
    sys.stdout.buffer.flush()


def _apart_from_ours(names: Iterable[str], layout: Layout) -> list[str]:
    return distinct_names(names, (*layout.answer_fields, "error"))


@lru_cache(maxsize=16)
def _their_names(layout: Layout) -> list[str]:
    return _apart_from_ours(layout.names, layout)


@lru_cache(maxsize=16)
def _answered_names(layout: Layout, unwanted: tuple[str, ...]) -> list[str]:
    return [name for name in layout.answer_fields if name not in unwanted]


class JsonWriter:
    """Every writer leaves out those of our fields that are `unwanted`."""

    def __init__(self, unwanted: tuple[str, ...]) -> None:
        self._unwanted = unwanted

    def _object(self, row: Row) -> object:
        fields = dict(zip(_their_names(row.layout), row.cells))  # noqa: B905
        if row.error:
            fields["error"] = row.error
        else:
            for name in _answered_names(row.layout, self._unwanted):
                fields[name] = getattr(row.answer, name)
        return fields

    def write(self, rows: list[Row]) -> None:
        # An answer may hold the row's key. It then says everything about a good row that has no other cell.
        objects = [
            row.answer if len(row.cells) == 1 and hasattr(row.answer, row.layout.key) else self._object(row)
            for row in rows
        ]
        _send(msgspec.json.Encoder().encode_lines(objects))

    def finish(self) -> None:
        """JSON Lines has no ending."""


def _as_text(cell: Cell) -> str:
    """The cell's text, with an apostrophe before it if a spreadsheet would run it as a formula."""
    text = text_of(cell)
    if text and text[0] in _FORMULA_STARTS and not _SIGNED_NUMBER.fullmatch(text):
        return f"'{text}"
    return text


def _cells_under(names: list[str], row: Row) -> list[Cell]:
    by_name = dict(zip(row.layout.names, row.cells, strict=True))
    return [by_name.get(name, "") for name in names]


def _answered_column(name: str, rows: list[Row]) -> list[Any]:
    """A bad row has no answer, and another key's answer may lack the field. A tuple becomes its words."""
    values = [getattr(row.answer, name, None) for row in rows]
    if tuple in set(map(type, values)):
        return [" ".join(words) if words else None for words in values]
    return values


def _columns(names: list[str], our_names: list[str], rows: list[Row]) -> tuple[Columns, Columns]:
    """The user's columns and our columns that have these names. None is an empty cell."""
    records = [row.cells if row.layout.names == names else _cells_under(names, row) for row in rows]
    theirs = {name: [_as_text(cells[column]) for cells in records] for column, name in enumerate(names)}
    ours = {name: _answered_column(name, rows) for name in our_names}
    ours["error"] = [row.error for row in rows]
    return theirs, ours


def _note_cells_without_a_column(row: Row, names: list[str]) -> None:
    """The header has already gone out, so such a cell is kept in the row's error."""
    known = set(names)
    for name, cell in zip(row.layout.names, row.cells, strict=True):
        if name not in known:
            row.error = f"{row.error} ({name} has no heading: {cell})".lstrip()


class _Sheet:
    """CSV on standard output. Making it writes the header, which has the user's `names` and then ours."""

    def __init__(self, names: Iterable[str], layout: Layout, unwanted: tuple[str, ...]) -> None:
        self.names = list(dict.fromkeys(names))
        self._our_names = [*_answered_names(layout, unwanted), "error"]
        headings = _apart_from_ours(self.names, layout)
        self._write([[*map(_as_text, headings), *self._our_names]])

    def _write(self, records: Iterable[Sequence[object]]) -> None:
        text = io.StringIO()
        csv.writer(text).writerows(records)
        _send(text.getvalue().encode())

    def append(self, theirs: Columns, ours: Columns) -> None:
        columns = [theirs.get(name, repeat("")) for name in self.names]
        columns += [ours.get(name, repeat("")) for name in self._our_names]
        self._write(zip(*columns, strict=False))


class CsvWriter:
    """Writes each batch at once. The columns are those of the `header`, and any others of the first row."""

    def __init__(self, header: Layout, unwanted: tuple[str, ...]) -> None:
        self._header, self._unwanted = header, unwanted
        self._sheet: _Sheet | None = None

    def write(self, rows: list[Row]) -> None:
        if self._sheet is None:
            names = self._header.names + rows[0].layout.names
            self._sheet = _Sheet(names, self._header, self._unwanted)
        for row in rows:
            if row.layout.names != self._sheet.names:
                _note_cells_without_a_column(row, self._sheet.names)
        our_names = _answered_names(self._header, self._unwanted)
        self._sheet.append(*_columns(self._sheet.names, our_names, rows))

    def finish(self) -> None:
        if self._sheet is None:  # A file with no rows still gets its header.
            _Sheet(self._header.names, self._header, self._unwanted)


class SpoolingCsvWriter:
    """For JSON Lines, where any row may bring a new column. The batches wait in a temporary file."""

    def __init__(self, usual: Layout, unwanted: tuple[str, ...]) -> None:
        self._fullest, self._unwanted = usual, unwanted
        self._names: dict[str, None] = {}
        self._spool = tempfile.SpooledTemporaryFile(1 << 24)  # noqa: SIM115
        self._sizes: list[int] = []

    def write(self, rows: list[Row]) -> None:
        # A part has only the columns of its own rows, so rare fields do not fill the file with empty cells.
        for part in slices(len(rows), _ROWS_PER_PART):
            names: dict[str, None] = {}
            for layout in dict.fromkeys([row.layout for row in rows[part]]):
                names |= dict.fromkeys(layout.names)
                if len(layout.answer_fields) > len(self._fullest.answer_fields):
                    self._fullest = layout  # The whole file gets the columns of its fullest answer.
            self._names |= names
            if len(self._names) > _MOST_COLUMNS:
                raise InputError(f"CSV output is limited to {_MOST_COLUMNS:,} columns; use --format jsonl")
            columns = _columns(list(names), _answered_names(self._fullest, self._unwanted), rows[part])
            self._sizes.append(self._spool.write(msgspec.msgpack.encode(columns)))

    def finish(self) -> None:
        sheet = _Sheet(self._names, self._fullest, self._unwanted)
        with self._spool as spool:
            spool.seek(0)
            for size in self._sizes:
                sheet.append(*msgspec.msgpack.decode(spool.read(size)))
