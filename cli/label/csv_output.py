"""Writing labelled rows as CSV."""

import re
import tempfile
from collections.abc import Collection, Iterable, Iterator, Sequence
from itertools import chain, islice, repeat
from operator import attrgetter
from typing import IO, Any, NamedTuple

import msgspec

from ...game.kernels import MAX_PLY
from ...runtime import slices
from .output import Labelled
from .rows import CELLS_AT_ONCE, OUR_FIELDS, Batch, text_of
from .text import InputError

_MOST_COLUMNS = 16_384  # as in a spreadsheet
_SPOOLED_IN_MEMORY = 1 << 24

_FORMULA_STARTS = frozenset("=+-@\t\r")
_SIGNED_NUMBER = re.compile(r"[+-][\d.,]*(?:[eE][+-]?\d+)?")
_NEEDS_QUOTES = re.compile(r'[",\r\n]')

_NUMBERS = {plies: "" if plies is None else str(plies) for plies in (None, *range(MAX_PLY))}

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
        given = text_of(batch.fields[row].get(batch.key, "")) if batch.fields else batch.texts[row]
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


def _spooled(tables: Iterable[Columns], spool: IO[bytes]) -> tuple[Collection[str], Iterator[Columns]]:
    """Every column's name, and the tables again."""
    names: dict[str, None] = {}
    sizes = []
    for table in tables:
        names |= dict.fromkeys(table)
        if len(names) > _MOST_COLUMNS:
            raise InputError(f"CSV output is limited to {_MOST_COLUMNS:,} columns; use --format jsonl")
        sizes.append(spool.write(msgspec.msgpack.encode(table)))
    spool.seek(0)
    return names, (msgspec.msgpack.decode(spool.read(size)) for size in sizes)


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


def as_csv(labelled: Iterator[Labelled], *, best_moves: bool, from_pipe: bool) -> Iterator[bytes]:
    """The user's columns, and then ours.

    Any row may bring a new one, so rows wait in a temporary file until the header is known. Only plain lines,
    and CSV from a pipe, whose sender may be waiting for the answer, go out at once.
    """
    filled = (each for each in labelled if each.labels or each.batch.columns)
    first = next(filled, Labelled(Batch([], []), [], {}))
    tables = _tables(chain([first], filled), best_moves)
    with tempfile.SpooledTemporaryFile(_SPOOLED_IN_MEMORY) as spool:
        if first.batch.fields or (first.batch.columns and not from_pipe):
            names, tables = _spooled(tables, spool)
        else:
            names = table = next(tables)
            tables = chain([table], tables)
        ours = [name for name in OUR_FIELDS[first.batch.key] if name in names]
        header = [*(name for name in names if name not in ours), *ours]
        yield f"{','.join(_cells(header))}\r\n".encode()
        for table in tables:
            yield from _csv_lines(table, header)
