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
from .summary import REVIEW_FIELDS

_OUR_NAMES = {
    "qfen": ["outcome", "plies", "best_moves", "error"],
    "board": ["outcome", "plies", "winner", "best_moves", "error"],
    "moves": [*REVIEW_FIELDS, "error"],
}
"""By a row's key. All but `error` are fields of the row's answer."""

_MOST_COLUMNS = 16_384  # A spreadsheet has no more.
_ROWS_PER_PART = 128
_FORMULA_STARTS = frozenset("=+-@\t\r")
_SIGNED_NUMBER = re.compile(r"[+-](?:[\d.,]*(?:e[+-]?\d+)?|inf|infinity|nan)", re.IGNORECASE)

Columns = dict[str, list[Any]]


def _send(content: bytes) -> None:
    sys.stdout.buffer.write(content)
    sys.stdout.buffer.flush()


@lru_cache(maxsize=16)
def _apart_from_ours(layout: Layout) -> list[str]:
    return distinct_names(layout.names, _OUR_NAMES[layout.key])


@lru_cache(maxsize=16)
def _answered_names(key: str, unwanted: tuple[str, ...]) -> list[str]:
    return [name for name in _OUR_NAMES[key] if name != "error" and name not in unwanted]


class JsonWriter:
    """Every writer leaves out those of our fields that are `unwanted`."""

    def __init__(self, unwanted: tuple[str, ...]) -> None:
        self._unwanted = unwanted

    def _object(self, row: Row) -> object:
        fields = dict(zip(_apart_from_ours(row.layout), row.cells))  # noqa: B905
        if row.error:
            fields["error"] = row.error
        else:
            for name in _answered_names(row.layout.key, self._unwanted):
                fields[name] = getattr(row.answer, name)
        return fields

    def write(self, rows: list[Row]) -> None:
        # An answer holds its position or game, so it says everything about a good row that has no other cell.
        objects = [row.answer if len(row.cells) == 1 and not row.error else self._object(row) for row in rows]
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


def _columns(names: list[str], our_names: list[str], rows: list[Row]) -> tuple[Columns, Columns]:
    """The user's columns and our columns that have these names. None is an empty cell."""
    records = [row.cells if row.layout.names == names else _cells_under(names, row) for row in rows]
    theirs = {name: [_as_text(cells[column]) for cells in records] for column, name in enumerate(names)}
    # A bad row has no answer, and the answer for a QFEN has no winner.
    ours = {name: [getattr(row.answer, name, None) for row in rows] for name in our_names}
    if "best_moves" in ours:
        ours["best_moves"] = [" ".join(moves) if moves else None for moves in ours["best_moves"]]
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

    def __init__(self, names: Iterable[str], key: str, unwanted: tuple[str, ...]) -> None:
        self.names = list(dict.fromkeys(names))
        self._our_names = [*_answered_names(key, unwanted), "error"]
        headings = distinct_names(self.names, _OUR_NAMES[key])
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
            self._sheet = _Sheet(names, self._header.key, self._unwanted)
        for row in rows:
            if row.layout.names != self._sheet.names:
                _note_cells_without_a_column(row, self._sheet.names)
        our_names = _answered_names(self._header.key, self._unwanted)
        self._sheet.append(*_columns(self._sheet.names, our_names, rows))

    def finish(self) -> None:
        if self._sheet is None:  # A file with no rows still gets its header.
            _Sheet(self._header.names, self._header.key, self._unwanted)


class SpoolingCsvWriter:
    """For JSON Lines, where any row may bring a new column. The batches wait in a temporary file."""

    def __init__(self, key: str, unwanted: tuple[str, ...]) -> None:
        self._key, self._unwanted = key, unwanted
        self._names: dict[str, None] = {}
        self._spool = tempfile.SpooledTemporaryFile(1 << 24)  # noqa: SIM115
        self._sizes: list[int] = []

    def write(self, rows: list[Row]) -> None:
        # A part has only the columns of its own rows, so rare fields do not fill the file with empty cells.
        for part in slices(len(rows), _ROWS_PER_PART):
            names: dict[str, None] = {}
            for layout in dict.fromkeys([row.layout for row in rows[part]]):
                names |= dict.fromkeys(layout.names)
                if layout.key == "board":
                    self._key = "board"  # The whole file then has our `winner` column.
            self._names |= names
            if len(self._names) > _MOST_COLUMNS:
                raise InputError(f"CSV output is limited to {_MOST_COLUMNS:,} columns; use --format jsonl")
            columns = _columns(list(names), _answered_names(self._key, self._unwanted), rows[part])
            self._sizes.append(self._spool.write(msgspec.msgpack.encode(columns)))

    def finish(self) -> None:
        sheet = _Sheet(self._names, self._key, self._unwanted)
        with self._spool as spool:
            spool.seek(0)
            for size in self._sizes:
                sheet.append(*msgspec.msgpack.decode(spool.read(size)))
