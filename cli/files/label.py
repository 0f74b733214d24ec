"""quantik label"""

import io
from functools import partial
from typing import Any

import click

from ...lookup import BoardRefusal, Refusal, Tablebase, label_boards, label_qfens
from .rows import Row, folded
from .streaming import answer_file
from .subjects import POSITIONS

_REFUSALS = {Refusal, BoardRefusal}


def _labels(table: Tablebase, rows: list[Row], key: str, best_moves: bool) -> list[Any]:
    texts = [row.text for row in rows]
    if key == "qfen":
        return label_qfens(table, texts, best_moves=best_moves)
    colours = [folded(row.text_under("to_move")) for row in rows]
    return label_boards(table, texts, colours, best_moves=best_moves)


def _label_rows_with_key(table: Tablebase, rows: list[Row], key: str, best_moves: bool) -> None:
    """Give each row its label or its error, and put its position in standard form."""
    for row, label in zip(rows, _labels(table, rows, key, best_moves), strict=True):
        layout = row.layout
        if type(label) in _REFUSALS:
            row.error = row.error or label.error
        else:
            row.answer = label
            row.cells[layout.columns[key]] = label.qfen if key == "qfen" else label.board
        if layout.makes_claims and (
            error := row.contradiction(table.rules, getattr(row.answer, "qfen", None))
        ):
            row.answer, row.error = None, str(error)


def _label_rows(table: Tablebase, best_moves: bool, rows: list[Row]) -> None:
    for key in POSITIONS.keys:
        if with_key := [row for row in rows if row.layout.key == key]:
            _label_rows_with_key(table, with_key, key, best_moves)


def run_label(
    table: Tablebase, file: io.BufferedIOBase, encoding: str, as_csv: bool, best_moves: bool
) -> None:
    labeller = partial(_label_rows, table, best_moves)
    unwanted = () if best_moves else ("best_moves",)
    if bad_rows := answer_file(file, encoding, POSITIONS, labeller, as_csv, unwanted):
        raise click.ClickException(f"{bad_rows:,} of the rows could not be labelled")
