"""Reading rows, labelling them and writing them, a batch at a time."""

import io
from collections.abc import Callable, Iterator
from itertools import chain
from typing import Any

import click

from ...game.claims import contradiction
from ...lookup import BoardRefusal, Refusal, Tablebase, label_boards, label_qfens
from ..lines import InputError, chunks_of_lines, refuse_own_output
from ..streams import warn
from .formats import read_rows
from .rows import Layout, Row, folded
from .writers import CsvWriter, JsonWriter, SpoolingCsvWriter

_REFUSALS = {Refusal, BoardRefusal}

_CELLS_AT_ONCE = 1 << 17
"""A short row is padded to the header's width, so a batch is bounded by its cells and not by its bytes."""


def _labels(table: Tablebase, rows: list[Row], key: str, best_moves: bool) -> list[Any]:
    texts = [row.text for row in rows]
    if key == "qfen":
        return label_qfens(table, texts, best_moves=best_moves)
    colours = [folded(row.text_under("to_move")) for row in rows]
    return label_boards(table, texts, colours, best_moves=best_moves)


def _label_rows(table: Tablebase, rows: list[Row], key: str, best_moves: bool) -> None:
    """Give each row its label or its error, and put its position in standard form."""
    for row, label in zip(rows, _labels(table, rows, key, best_moves), strict=True):
        layout = row.layout
        if type(label) in _REFUSALS:
            row.error = row.error or label.error
        else:
            row.label = label
            row.cells[layout.columns[key]] = label.qfen if key == "qfen" else label.board
        if layout.makes_claims:
            claims = map(row.text_under, ("rules", "to_move", "board"))
            if error := contradiction(table.rules, getattr(row.label, "qfen", None), *claims):
                row.label, row.error = None, str(error)


Writer = JsonWriter | CsvWriter | SpoolingCsvWriter


def _writer(header: Layout | None, as_csv: bool, best_moves: bool) -> Writer:
    if not as_csv:
        return JsonWriter()
    return CsvWriter(header, best_moves) if header else SpoolingCsvWriter(best_moves)


class _Batch:
    """The rows that have been read, and that wait for their answers."""

    def __init__(self, table: Tablebase, writer: Writer, best_moves: bool) -> None:
        self._table, self._writer, self._best_moves = table, writer, best_moves
        self.rows: list[Row] = []
        self.bad_rows = 0

    def answer(self) -> None:
        if not self.rows:
            return
        for key in "qfen", "board":
            if rows := [row for row in self.rows if row.layout.key == key]:
                _label_rows(self._table, rows, key, self._best_moves)
        for row in self.rows:
            if row.error:
                row.error = f"line {row.line}: {row.error}"
                warn(row.error)
                self.bad_rows += 1
        self._writer.write(self.rows)
        self.rows.clear()


class _Input:
    """A file's lines. A read may wait for a sender who wants answers, so `before_reading` comes first."""

    def __init__(self, file: io.BufferedIOBase, encoding: str) -> None:
        self.before_reading: Callable[[], None] = lambda: None
        self.lines = chain.from_iterable(self._chunks(file, encoding))

    def _chunks(self, file: io.BufferedIOBase, encoding: str) -> Iterator[list[str]]:
        for chunk in chunks_of_lines(file, encoding):
            yield chunk
            self.before_reading()


def run_label(
    table: Tablebase, file: io.BufferedIOBase, encoding: str, as_csv: bool, best_moves: bool
) -> None:
    refuse_own_output(file)
    source = _Input(file, encoding)
    header, rows = read_rows(source.lines)
    writer = _writer(header, as_csv, best_moves)
    batch = _Batch(table, writer, best_moves)
    source.before_reading = batch.answer
    most_rows = _CELLS_AT_ONCE // len(header.names) if header else _CELLS_AT_ONCE
    try:
        for row in rows:
            batch.rows.append(row)
            if len(batch.rows) > most_rows:
                batch.answer()
    except InputError:
        batch.answer()
        raise
    batch.answer()
    writer.finish()
    if batch.bad_rows:
        raise click.ClickException(f"{batch.bad_rows:,} of the rows could not be labelled")
