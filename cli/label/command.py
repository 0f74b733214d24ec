"""Reading rows, labelling them and writing them, a batch at a time."""

import io
from collections.abc import Iterator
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


def _writer(
    header: Layout | None, as_csv: bool, best_moves: bool
) -> JsonWriter | CsvWriter | SpoolingCsvWriter:
    if not as_csv:
        return JsonWriter()
    return CsvWriter(header, best_moves) if header else SpoolingCsvWriter(best_moves)


def run_label(
    table: Tablebase, file: io.BufferedIOBase, encoding: str, as_csv: bool, best_moves: bool
) -> None:
    refuse_own_output(file)
    waiting: list[Row] = []
    bad_rows = 0

    def answer_waiting_rows() -> None:
        nonlocal bad_rows
        if not waiting:  # This is always so until the format is known and the writer is chosen.
            return
        by_qfen = [row for row in waiting if row.layout.key == "qfen"]
        if by_qfen:
            _label_rows(table, by_qfen, "qfen", best_moves)
        if len(by_qfen) < len(waiting):
            _label_rows(table, [row for row in waiting if row.layout.key == "board"], "board", best_moves)
        for row in waiting:
            if row.error:
                row.error = f"line {row.line}: {row.error}"
                warn(row.error)
                bad_rows += 1
        writer.write(waiting)
        waiting.clear()

    def chunks() -> Iterator[list[str]]:
        for chunk in chunks_of_lines(file, encoding):
            yield chunk
            answer_waiting_rows()  # The next read may wait for a sender who is waiting for these answers.

    header, rows = read_rows(chain.from_iterable(chunks()))
    writer = _writer(header, as_csv, best_moves)
    most_rows = _CELLS_AT_ONCE // len(header.names) if header else _CELLS_AT_ONCE
    try:
        for row in rows:
            waiting.append(row)
            if len(waiting) > most_rows:
                answer_waiting_rows()
    except InputError:
        answer_waiting_rows()
        raise
    answer_waiting_rows()
    writer.finish()
    if bad_rows:
        raise click.ClickException(f"{bad_rows:,} of the rows could not be labelled")
