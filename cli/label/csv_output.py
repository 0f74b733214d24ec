"""Writing labelled rows as CSV."""

import re
import tempfile
from collections.abc import Iterable, Iterator
from contextlib import suppress
from itertools import chain, islice, repeat
from typing import IO, Any, NamedTuple

import msgspec

from ...game.kernels import MAX_PLY
from ...lookup import Refusal
from ...runtime import slices
from .output import Labelled
from .rows import CELLS_AT_ONCE, OUR_FIELDS, Batch
from .text import InputError

_MOST_COLUMNS = 16_384  # as in a spreadsheet
_SPOOLED_IN_MEMORY = 1 << 24

_FORMULA_STARTS = frozenset("=+-@\t\r")
_SIGNED_NUMBER = re.compile(r"[+-][\d.,]*(?:[eE][+-]?\d+)?")
_NEEDS_QUOTES = re.compile(r'[",\r\n]')

_NUMBERS = {plies: "" if plies is None else str(plies) for plies in (None, *range(MAX_PLY))}

Columns = dict[str, list[str]]


class _Unlabelled(NamedTuple):
    """What a refused row has in place of a `Label`."""

    qfen: str
    outcome: str = ""
    plies: None = None
    best_moves: None = None


def _text(value: str | msgspec.Raw) -> str:
    if isinstance(value, str):
        return value
    text = bytes(value).decode()
    if text.startswith('"'):
        with suppress(msgspec.DecodeError):  # half a surrogate pair stays as it was written
            return msgspec.json.decode(value, type=str)
    return "" if text == "null" else text


def _cell(text: str) -> str:
    if text[:1] in _FORMULA_STARTS and not _SIGNED_NUMBER.fullmatch(text):
        text = f"'{text}"  # or a spreadsheet would run it
    return '"{}"'.format(text.replace('"', '""')) if _NEEDS_QUOTES.search(text) else text


def _cells(texts: list[str]) -> list[str]:
    """Most columns need no change, and one look at a whole column is far quicker than csv.writer."""
    joined = "".join(texts)
    return list(map(_cell, texts)) if any(mark in joined for mark in '",\n\r\t=+-@') else texts


def _our_columns(batch: Batch, results: list[Any], refusals: dict[int, Refusal]) -> Columns:
    labels, errors = results.copy(), [""] * len(results)
    for row, refusal in refusals.items():
        given = _text(batch.fields[row].get("qfen", "")) if batch.fields else refusal.qfen
        labels[row], errors[row] = _Unlabelled(given), refusal.error
    return {
        "qfen": [label.qfen for label in labels],
        "outcome": [label.outcome for label in labels],
        "plies": [_NUMBERS[label.plies] for label in labels],
        "best_moves": [" ".join(label.best_moves) if label.best_moves else "" for label in labels],
        "error": errors,
    }


def _tables(labelled: Iterable[Labelled]) -> Iterator[Columns]:
    for each in labelled:
        batch, ours = each.batch, _our_columns(*each)
        names = dict.fromkeys(chain.from_iterable(batch.fields))
        for part in slices(len(batch.qfens), max(1, CELLS_AT_ONCE // (len(names) or 1))):
            rows = batch.fields[part]
            table = {name: [] if name in ours else [row.get(name, "") for row in rows] for name in names}
            if batch.is_json:
                table = {name: list(map(_text, values)) for name, values in table.items()}
            yield table | {name: column[part] for name, column in ours.items()}


def _spooled(tables: Iterable[Columns], spool: IO[bytes]) -> tuple[Iterable[str], Iterator[Columns]]:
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
    for name in sorted(table.keys() - {*header, "best_moves"}):
        for row, cell in enumerate(table[name]):
            if cell:  # the header has gone out without its column
                table["error"][row] = f"{table['error'][row]} ({name} has no heading: {cell})".lstrip()
    count = len(table["qfen"])
    columns = [_cells(table[name]) if name in table else repeat("", count) for name in header]
    lines = map(",".join, zip(*columns, strict=True))
    while some := list(islice(lines, max(1, CELLS_AT_ONCE // len(header)))):
        yield "\r\n".join([*some, ""]).encode()


def as_csv(labelled: Iterator[Labelled], *, best_moves: bool, from_pipe: bool) -> Iterator[bytes]:
    """The user's columns, and then ours.

    Any row may bring a new one, so rows wait in a temporary file until the header is known. Only plain lines,
    and CSV from a pipe, whose sender may be waiting for the answer, go out at once.
    """
    filled = (each for each in labelled if each.results)
    first = list(islice(filled, 1))
    tables = _tables(chain(first, filled))
    with tempfile.SpooledTemporaryFile(_SPOOLED_IN_MEMORY) as spool:
        if any(batch.is_json or (batch.fields and not from_pipe) for batch, *_ in first):
            names, tables = _spooled(tables, spool)
        else:
            names = [name for batch, *_ in first for row in batch.fields for name in row]
        ours = [name for name in OUR_FIELDS if best_moves or name != "best_moves"]
        header = list(dict.fromkeys([*(name for name in names if name not in OUR_FIELDS), "qfen", *ours]))
        yield f"{','.join(_cells(header))}\r\n".encode()
        for table in tables:
            yield from _csv_lines(table, header)
