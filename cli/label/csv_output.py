"""Writing labelled rows as CSV."""

import csv
import io
import re
import tempfile
from collections.abc import Collection, Iterable, Iterator, Sequence
from itertools import chain, islice, repeat
from operator import attrgetter
from typing import Any, NamedTuple

from ...game.kernels.rules import MAX_PIECES
from ...runtime.parallel import slices
from .output import Labelled
from .rows import CELLS_AT_ONCE, OUR_FIELDS, Batch, text_of
from .text import LONGEST_LINE, InputError

_MOST_COLUMNS = 16_384  # as in a spreadsheet
_SPOOLED_IN_MEMORY = 1 << 24

_FORMULA_STARTS = frozenset("=+-@\t\r")
_SIGNED_NUMBER = re.compile(r"[+-](?:[\d.,]*(?:e[+-]?\d+)?|inf|infinity|nan)", re.IGNORECASE)
_NEEDS_QUOTES = re.compile(r'[",\r\n]')

_NUMBERS = {plies: "" if plies is None else str(plies) for plies in (None, *range(MAX_PIECES))}

Columns = dict[str, Sequence[str]]


class _Unlabelled(NamedTuple):
    """What a refused row has in place of a label."""

    qfen: str
    board: str
    outcome: str = ""
    plies: None = None
    winner: str = ""
    best_moves: None = None


def _cell(text: str) -> str:
    if text[:1] in _FORMULA_STARTS and not _SIGNED_NUMBER.fullmatch(text):
        text = f"'{text}"  # or a spreadsheet would run it
    return '"{}"'.format(text.replace('"', '""')) if _NEEDS_QUOTES.search(text) else text


def _cells(texts: Sequence[str]) -> Sequence[str]:
    """Most columns need no change, and one look at a whole column is far quicker than csv.writer."""
    joined = "".join(texts)
    return list(map(_cell, texts)) if any(mark in joined for mark in '",\n\r\t=+-@') else texts


def _our_columns(batch: Batch, labels: list[Any], errors: dict[int, str], best_moves: bool) -> Columns:
    messages = [""] * len(labels)
    for row, error in errors.items():
        given = batch.cell(row, batch.key) if batch.fields else batch.texts[row]
        labels[row], messages[row] = _Unlabelled(given, given), error
    names = batch.key, "outcome", *["winner"] * (batch.key == "board")
    columns: Columns = {name: list(map(attrgetter(name), labels)) for name in names}
    if best_moves:
        columns["best_moves"] = [" ".join(label.best_moves or ()) for label in labels]
    return columns | {"plies": [_NUMBERS[label.plies] for label in labels], "error": messages}


def _tables(labelled: Iterable[Labelled], best_moves: bool) -> Iterator[Columns]:
    for each in labelled:
        batch, ours = each.batch, _our_columns(*each, best_moves)
        if not batch.fields:
            yield batch.columns | ours
            continue
        names = dict.fromkeys(chain.from_iterable(batch.fields))
        for part in slices(len(batch.texts), max(1, CELLS_AT_ONCE // (len(names) or 1))):
            rows = batch.fields[part]
            table: Columns = {
                name: [] if name in ours else [text_of(row.get(name, "")) for row in rows] for name in names
            }
            yield table | {name: column[part] for name, column in ours.items()}


def _header(names: Collection[str], key: str) -> list[str]:
    """The user's columns, and then ours."""
    if len(names) > _MOST_COLUMNS:
        raise InputError(f"CSV output is limited to {_MOST_COLUMNS:,} columns; use --format jsonl")
    ours = [name for name in OUR_FIELDS[key] if name in names]
    return [*(name for name in names if name not in ours), *ours]


def _csv_lines(table: Columns, header: list[str]) -> Iterator[bytes]:
    errors = table["error"] = list(table["error"])
    for name in sorted(table.keys() - set(header)):
        for row, cell in enumerate(table[name]):
            if cell:  # the header has gone out without its column
                errors[row] = f"{errors[row]} ({name} has no heading: {cell})".lstrip()
    columns = [_cells(table[name]) if name in table else repeat("", len(errors)) for name in header]
    lines = map(",".join, zip(*columns, strict=True))
    while some := list(islice(lines, max(1, CELLS_AT_ONCE // len(header)))):
        yield "\r\n".join([*some, ""]).encode()


def _line(cells: list[str]) -> bytes:
    return f"{','.join(_cells(cells))}\r\n".encode()


def _once_every_column_is_known(tables: Iterator[Columns], key: str) -> Iterator[bytes]:
    """Rows wait in a temporary file under their own header, and are read again if it turns out another."""
    names: dict[str, None] = {}
    parts: list[tuple[list[str], int]] = []
    with tempfile.SpooledTemporaryFile(_SPOOLED_IN_MEMORY) as spool:
        for table in tables:
            names |= dict.fromkeys(table)
            own, header = _header(table, key), _header(names, key)
            own = parts[-1][0] if parts and parts[-1][0] == own else own  # so that they share their memory
            parts += [(own, spool.write(lines)) for lines in _csv_lines(table, own)]
        yield _line(header)
        spool.seek(0)
        for own, size in parts:
            if own == header:
                yield spool.read(size)
                continue
            csv.field_size_limit(2 * LONGEST_LINE)
            rows = csv.reader(io.StringIO(spool.read(size).decode(), newline=""))
            yield from _csv_lines(dict(zip(own, zip(*rows, strict=True), strict=True)), header)


def as_csv(labelled: Iterator[Labelled], *, best_moves: bool, from_pipe: bool) -> Iterator[bytes]:
    """Any row may bring a new column. Only plain lines, and CSV from a pipe, whose sender may be waiting for
    the answer, go out at once."""
    filled = (each for each in labelled if each.labels or each.batch.columns)
    first = next(filled, Labelled(Batch([], []), [], {}))
    batch, tables = first.batch, _tables(chain([first], filled), best_moves)
    if batch.fields or (batch.columns and not from_pipe):
        yield from _once_every_column_is_known(tables, batch.key)
        return
    header = _header(first_table := next(tables), batch.key)
    yield _line(header)
    for table in chain([first_table], tables):
        yield from _csv_lines(table, header)
