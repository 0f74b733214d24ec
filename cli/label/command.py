"""quantik label"""

import io
import os
import stat
import sys
from collections.abc import Iterable, Sequence
from typing import Any, BinaryIO

import click

from ...game.colours import turn_fault
from ...lookup import BoardLabel, Label, Tablebase, label_boards, label_qfens
from ..streams import warn
from ..table import Wanted, open_table
from .csv_output import as_csv
from .header import folded
from .input import read_batches
from .output import Labelled, as_json_lines
from .rows import Batch
from .text import InputError, chunks_of_lines


def refuse_own_output(file: io.BufferedIOBase) -> None:
    read, written = os.fstat(file.fileno()), os.fstat(sys.stdout.fileno())
    if stat.S_ISREG(read.st_mode) and os.path.samestat(read, written):
        problem = (
            "is also the output" if read.st_size else "is empty: it is also the output, which `>` empties"
        )
        raise InputError(f"the input {problem}; write to another file")


def write_now(chunks: Iterable[bytes], file: BinaryIO) -> None:
    for chunk in chunks:
        file.write(chunk)
        file.flush()


def _contradictions(batch: Batch, labels: list[Any], colours: Sequence[str]) -> dict[int, str]:
    return {
        row: str(fault)
        for row, (label, colour) in enumerate(zip(labels, colours, strict=True))
        if isinstance(label, Label) and turn_fault(label.qfen, colour)
        if (fault := turn_fault(label.qfen, colour, batch.cell(row, "board")))
    }


class _Labeller:
    def __init__(self, table: Tablebase, best_moves: bool) -> None:
        self._table, self._best_moves = table, best_moves
        self.bad_rows = 0

    def label(self, batch: Batch) -> Labelled:
        colours = folded(batch.to_move) if any(batch.to_move) else batch.to_move
        if batch.key == "board":
            labels: list[Any] = label_boards(self._table, batch.texts, colours, best_moves=self._best_moves)
        else:
            labels = label_qfens(self._table, batch.texts, best_moves=self._best_moves)
        errors = {}
        if not set(map(type, labels)) <= {Label, BoardLabel}:
            errors = {row: label.error for row, label in enumerate(labels) if hasattr(label, "error")}
        if batch.key == "qfen" and any(colours):
            errors |= _contradictions(batch, labels, colours)
        errors = {
            row: f"line {batch.line_numbers[row]}: {batch.errors.get(row, errors[row])}"
            for row in sorted(errors)
        }
        for error in errors.values():
            warn(error)
        self.bad_rows += len(errors)
        return Labelled(batch, labels, errors)


def run_label(file: io.BufferedIOBase, output: str, best_moves: bool, encoding: str, table: Wanted) -> None:
    refuse_own_output(file)
    with open_table(table) as tablebase:
        labeller = _Labeller(tablebase, best_moves)
        # A CSV header needs the format, so then a doubtful first line waits for the next.
        batches = read_batches(chunks_of_lines(file, encoding), patient=output == "csv")
        labelled = map(labeller.label, batches)
        if output == "csv":
            is_file = stat.S_ISREG(os.fstat(file.fileno()).st_mode)
            chunks = as_csv(labelled, best_moves=best_moves, from_pipe=not is_file)
        else:
            chunks = as_json_lines(labelled)
        write_now(chunks, sys.stdout.buffer)
    if labeller.bad_rows:
        raise click.ClickException(f"{labeller.bad_rows:,} of the rows could not be labelled")
