"""quantik label"""

import sys
from pathlib import Path
from typing import BinaryIO

import click
import msgspec

from ..lookup import Label, Refusal, Tablebase, label_qfens
from .label_input import Batch, read_batches
from .label_output import Labelled, as_csv, as_json_lines
from .label_rows import Fields
from .streams import warn
from .table import open_table


class _Labeller:
    def __init__(self, table: Tablebase, best_moves: bool) -> None:
        self._table, self._best_moves = table, best_moves
        self.bad_rows = 0

    def _refuse(self, batch: Batch, row: int, refusal: Refusal) -> Fields:
        error = f"line {batch.line_numbers[row]}: {batch.errors.get(row, refusal.error)}"
        warn(error)
        self.bad_rows += 1
        return (batch.fields[row] if batch.fields else {"qfen": refusal.qfen}) | {"error": error}

    def label(self, batch: Batch) -> Labelled:
        results = label_qfens(self._table, batch.qfens, best_moves=self._best_moves)
        rows: list[Label | Fields] = []
        for row, result in enumerate(results):
            if isinstance(result, Refusal):
                rows.append(self._refuse(batch, row, result))
            else:
                rows.append(batch.fields[row] | msgspec.to_builtins(result) if batch.fields else result)
        return rows


def run_label(file: BinaryIO, output: str, best_moves: bool, table: Path | None) -> None:
    with open_table(table) as tablebase:
        labeller = _Labeller(tablebase, best_moves)
        labelled = map(labeller.label, read_batches(file))
        for chunk in as_csv(labelled, best_moves=best_moves) if output == "csv" else as_json_lines(labelled):
            sys.stdout.buffer.write(chunk)
            sys.stdout.buffer.flush()
    if labeller.bad_rows:
        raise click.ClickException(f"{labeller.bad_rows:,} of the rows could not be labelled")
