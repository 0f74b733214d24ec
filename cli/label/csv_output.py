"""Writing labelled rows as CSV."""

import pickle
import re
import tempfile
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from itertools import chain, islice, repeat
from typing import IO

import msgspec

from ...lookup import Label, Refusal
from ...runtime import slices
from .output import Labelled
from .rows import CELLS_AT_ONCE, OUR_FIELDS, Fields
from .text import InputError

_MOST_COLUMNS = 16_384  # as in a spreadsheet
_SPOOLED_IN_MEMORY = 1 << 24

_FORMULA_STARTS = frozenset("=+-@\t\r")
_SIGNED_NUMBER = re.compile(r"[+-][\d.,]*(?:[eE][+-]?\d+)?")
_NEEDS_QUOTES = re.compile(r'[",\r\n]')

Columns = dict[str, list[str]]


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


def _columns_of(rows: Sequence[Fields], results: list[Label | Refusal], is_json: bool) -> Columns:
    columns = {name: [row.get(name, "") for row in rows] for name in dict.fromkeys(chain.from_iterable(rows))}
    if is_json:
        columns = {name: list(map(_text, values)) for name, values in columns.items()}
    given = columns.get("qfen", [""] * len(rows))
    labels = [result if isinstance(result, Label) else None for result in results]
    columns["qfen"] = [result.qfen for result in results]
    columns["outcome"] = [label.outcome if label else "" for label in labels]
    columns["plies"] = [str(label.plies) if label else "" for label in labels]
    columns["best_moves"] = [
        " ".join(label.best_moves) if label and label.best_moves else "" for label in labels
    ]
    columns["error"] = [""] * len(results)
    for row, result in enumerate(results):
        if isinstance(result, Refusal):
            columns["error"][row], columns["qfen"][row] = result.error, given[row] if rows else result.qfen
    return columns


def _tables(labelled: Iterable[Labelled]) -> Iterator[Columns]:
    for batch, results in labelled:
        width = len(set().union(*batch.fields)) or 1
        for part in slices(len(results), max(1, CELLS_AT_ONCE // width)):
            yield _columns_of(batch.fields[part], results[part], batch.is_json)


def _spooled(tables: Iterable[Columns], spool: IO[bytes]) -> tuple[Iterable[str], Iterator[Columns]]:
    """Every column's name, and the tables again."""
    names: dict[str, None] = {}
    count = 0
    for table in tables:
        names |= dict.fromkeys(table)
        if len(names) > _MOST_COLUMNS:
            raise InputError(f"CSV output is limited to {_MOST_COLUMNS:,} columns; use --format jsonl")
        pickle.dump(table, spool)
        count += 1
    spool.seek(0)
    return names, (pickle.load(spool) for _ in range(count))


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
        if any(batch.is_json or (batch.fields and not from_pipe) for batch, _ in first):
            names, tables = _spooled(tables, spool)
        else:
            names = [name for batch, _ in first for row in batch.fields for name in row]
        ours = [name for name in OUR_FIELDS if best_moves or name != "best_moves"]
        header = list(dict.fromkeys([*(name for name in names if name not in OUR_FIELDS), "qfen", *ours]))
        yield f"{','.join(_cells(header))}\r\n".encode()
        for table in tables:
            yield from _csv_lines(table, header)
