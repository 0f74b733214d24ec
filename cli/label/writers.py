"""A writer for each output format. Each takes labelled rows a batch at a time, and is then finished."""

import csv
import io
import re
import sys
import tempfile
from operator import attrgetter

import msgspec

from ...runtime.parallel import slices
from ..lines import InputError
from .rows import CELLS_AT_ONCE, Row, distinct_names, text_of

_OUR_NAMES = {
    "qfen": dict.fromkeys(["outcome", "plies", "best_moves", "error"]).keys(),
    "board": dict.fromkeys(["outcome", "plies", "winner", "best_moves", "error"]).keys(),
}
"""Ordered sets, by the name under which a row has its position."""

_MOST_COLUMNS = 16_384  # A spreadsheet has no more.
_FORMULA_STARTS = frozenset("=+-@\t\r")
_SIGNED_NUMBER = re.compile(r"[+-](?:[\d.,]*(?:e[+-]?\d+)?|inf|infinity|nan)", re.IGNORECASE)


def _send(content: bytes) -> None:
    sys.stdout.buffer.write(content)
    sys.stdout.buffer.flush()


def _json_object(row: Row) -> object:
    key, label = row.layout.key, row.label
    names = row.layout.names
    if not _OUR_NAMES[key].isdisjoint(names):
        names = distinct_names(names, _OUR_NAMES[key])
    fields = dict(zip(names, row.cells, strict=True))
    if row.error:
        fields["error"] = row.error
        return fields
    fields["outcome"], fields["plies"] = label.outcome, label.plies
    if key == "board":
        fields["winner"] = label.winner
    if label.best_moves is not None:
        fields["best_moves"] = label.best_moves
    return fields


class JsonWriter:
    def write(self, rows: list[Row]) -> None:
        # A label holds its position, so it says everything about a good row that has no other cell.
        objects = [row.label if len(row.cells) == 1 and not row.error else _json_object(row) for row in rows]
        _send(msgspec.json.Encoder().encode_lines(objects))

    def finish(self) -> None:
        """JSON Lines has no ending."""


def _as_text(cell: str) -> str:
    """The cell, with an apostrophe before it if a spreadsheet would run it as a formula."""
    if cell and cell[0] in _FORMULA_STARTS and not _SIGNED_NUMBER.fullmatch(cell):
        return f"'{cell}"
    return cell


class _Record(msgspec.Struct, array_like=True, gc=False):
    """A labelled row as text: the user's cells with their names, and then our cells."""

    names: list[str]
    cells: list[str]
    error: str
    outcome: str = ""
    plies: str = ""
    winner: str = ""
    best_moves: str = ""


def _record_of(row: Row) -> _Record:
    label = row.label
    if row.error:
        return _Record(row.layout.names, row.cells, row.error)
    winner = label.winner if row.layout.key == "board" else ""
    best_moves = " ".join(label.best_moves) if label.best_moves else ""
    return _Record(row.layout.names, row.cells, "", label.outcome, str(label.plies), winner, best_moves)


class CsvWriter:
    """Writes each batch at once. The columns are `names`, and any others that the first row has."""

    def __init__(self, names: list[str], key: str, best_moves: bool) -> None:
        self._names, self._key, self._has_header = names, key, False
        self._our_names = [name for name in _OUR_NAMES[key] if best_moves or name != "best_moves"]
        self._our_cells = attrgetter(*self._our_names)

    def _cells(self, record: _Record) -> list[str]:
        cells = record.cells
        if record.names != self._names:
            by_name = dict(zip(record.names, cells, strict=True))
            cells = [by_name.pop(name, "") for name in self._names]
            for name, cell in by_name.items():  # The header has gone out without a column for this cell.
                record.error = f"{record.error} ({name} has no heading: {cell})".lstrip()
        return [*map(_as_text, cells), *self._our_cells(record)]

    def write_records(self, records: list[_Record]) -> None:
        text = io.StringIO(newline="")
        writer = csv.writer(text)
        if not self._has_header:
            if records:
                self._names = list(dict.fromkeys(self._names + records[0].names))
            headings = distinct_names(self._names, _OUR_NAMES[self._key])
            writer.writerow([*map(_as_text, headings), *self._our_names])
            self._has_header = True
        writer.writerows(map(self._cells, records))
        _send(text.getvalue().encode())

    def write(self, rows: list[Row]) -> None:
        self.write_records([_record_of(row) for row in rows])

    def finish(self) -> None:
        self.write([])  # A file with no rows still gets its header.


class SpoolingCsvWriter:
    """For JSON Lines, where any row may bring a new column. The rows wait in a temporary file."""

    def __init__(self, best_moves: bool) -> None:
        self._best_moves, self._key = best_moves, "qfen"
        self._names: dict[str, None] = {}
        self._spool = tempfile.SpooledTemporaryFile(1 << 24)  # noqa: SIM115
        self._batch_sizes: list[int] = []

    def write(self, rows: list[Row]) -> None:
        layout = None
        for row in rows:
            row.cells = list(map(text_of, row.cells))
            if row.layout is not layout:
                layout = row.layout
                self._names |= dict.fromkeys(layout.names)
                if layout.key == "board":
                    self._key = "board"  # The whole file then has our `winner` column.
        if len(self._names) > _MOST_COLUMNS:
            raise InputError(f"CSV output is limited to {_MOST_COLUMNS:,} columns; use --format jsonl")
        self._batch_sizes.append(self._spool.write(msgspec.msgpack.encode([_record_of(row) for row in rows])))

    def finish(self) -> None:
        writer = CsvWriter(list(self._names), self._key, self._best_moves)
        self._spool.seek(0)
        for size in self._batch_sizes:
            records = msgspec.msgpack.decode(self._spool.read(size), type=list[_Record])
            for part in slices(len(records), CELLS_AT_ONCE // (len(self._names) + 1)):
                writer.write_records(records[part])
        self._spool.close()
