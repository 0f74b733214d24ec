"""Reading rows, labelling them and writing them, a batch at a time."""

import io
from collections.abc import Iterator
from itertools import chain
from typing import Any

import click

from ...constants import Rules
from ...game import GameError
from ...game.colours import turn_fault
from ...game.rules import rules_fault
from ...lookup import BoardRefusal, Refusal, Tablebase, label_boards, label_qfens
from ..choices import TableChoice
from ..lines import InputError, chunks_of_lines, refuse_own_output
from ..streams import warn
from ..table import open_table
from .formats import read_rows
from .rows import CELLS_AT_ONCE, Row, folded
from .writers import CsvWriter, JsonWriter, SpoolingCsvWriter

_REFUSALS = {Refusal, BoardRefusal}


def _contradiction(row: Row, rules: Rules) -> GameError | None:
    """What the row's `rules` say against the table, or its `to_move` against its QFEN."""
    if fault := rules_fault(row.text_under("rules"), rules):
        return fault
    if row.label and row.layout.key == "qfen":
        return turn_fault(row.label.qfen, row.text_under("to_move"), row.text_under("board"))
    return None


def _labels(table: Tablebase, rows: list[Row], key: str, best_moves: bool) -> list[Any]:
    texts = [row.text for row in rows]
    if key == "qfen":
        return label_qfens(table, texts, best_moves=best_moves)
    colours = [folded(row.text_under("to_move")) for row in rows]
    return label_boards(table, texts, colours, best_moves=best_moves)


def _label_rows(table: Tablebase, all_rows: list[Row], best_moves: bool) -> None:
    """Give each row its label or its error, and put its position in standard form."""
    for key in "qfen", "board":
        rows = [row for row in all_rows if row.layout.key == key]
        for row, label in zip(rows, _labels(table, rows, key, best_moves), strict=True):
            if type(label) in _REFUSALS:
                row.error = row.error or label.error
            else:
                row.label = label
                row.cells[row.layout.columns[key]] = label.qfen if key == "qfen" else label.board
            if row.layout.makes_claims and (fault := _contradiction(row, table.rules)):
                row.error = str(fault)


def run_label(
    choice: TableChoice, file: io.BufferedIOBase, encoding: str, as_csv: bool, best_moves: bool
) -> None:
    refuse_own_output(file)
    waiting: list[Row] = []
    bad_rows = 0

    def answer_waiting_rows() -> None:
        nonlocal bad_rows
        if waiting:
            _label_rows(table, waiting, best_moves)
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

    with open_table(choice) as table:
        layout, rows = read_rows(chain.from_iterable(chunks()))
        writer: JsonWriter | CsvWriter | SpoolingCsvWriter = JsonWriter()
        if as_csv:
            writer = (
                CsvWriter(layout.names, layout.key, best_moves) if layout else SpoolingCsvWriter(best_moves)
            )
        most_rows = CELLS_AT_ONCE // len(layout.names) if layout else CELLS_AT_ONCE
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
