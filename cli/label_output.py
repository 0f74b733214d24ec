"""Writing labelled rows as JSON Lines or CSV."""

import csv
import io
import re
from collections.abc import Iterable, Iterator, Sequence
from itertools import chain

import msgspec

from ..lookup import Label
from .label_rows import OUR_FIELDS, Fields

Labelled = Sequence[Label | Fields]

_FORMULA_STARTS = frozenset("=+-@\t\r")
_SIGNED_NUMBER = re.compile(r"[+-][\d.,]*(?:[eE][+-]?\d+)?")


def as_json_lines(batches: Iterable[Labelled]) -> Iterator[bytes]:
    return map(msgspec.json.Encoder().encode_lines, batches)


def _cell(value: object) -> str:
    if isinstance(value, str):
        text = value
    elif isinstance(value, msgspec.Raw):
        text = bytes(value).decode()
        text = msgspec.json.decode(value) if text.startswith('"') else "" if text == "null" else text
    else:
        text = " ".join(value) if isinstance(value, tuple) else str(value)
    # A spreadsheet would run it as a formula.
    return f"'{text}" if text[:1] in _FORMULA_STARTS and not _SIGNED_NUMBER.fullmatch(text) else text


def _cells(row: Fields, columns: dict[str, None]) -> list[str]:
    cells = [_cell(row.get(column, "")) for column in columns]
    if not row.keys() <= columns.keys():
        # The header has gone out already, so fields that first appear this late share one last cell.
        cells.append(msgspec.json.encode({name: row[name] for name in row if name not in columns}).decode())
    return cells


def _csv_lines(rows: Labelled, columns: dict[str, None]) -> bytes:
    text = io.StringIO()
    write_row = csv.writer(text).writerow
    for row in rows:
        if isinstance(row, Label):  # only our own words, which need no quoting
            best_moves = "" if row.best_moves is None else f"{' '.join(row.best_moves)},"
            text.write(f"{row.qfen},{row.outcome},{row.plies},{best_moves}\r\n")
        else:
            write_row(_cells(row, columns))
    return text.getvalue().encode()


def as_csv(batches: Iterator[Labelled], *, best_moves: bool) -> Iterator[bytes]:
    """The columns are the user's, as the first batch has them, and then ours."""
    first = next(batches, [])
    theirs = [name for row in first if isinstance(row, dict) for name in row if name not in OUR_FIELDS]
    ours = [name for name in OUR_FIELDS if best_moves or name != "best_moves"]
    columns = dict.fromkeys([*theirs, "qfen", *ours])
    header: Labelled = [{name: name for name in columns}]
    for batch in chain([header, first], batches):
        yield _csv_lines(batch, columns)
