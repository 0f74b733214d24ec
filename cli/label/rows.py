"""The rows of each format, a chunk of lines at a time: plain QFENs, CSV or TSV, and JSON Lines."""

import csv
import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from functools import lru_cache
from itertools import chain, zip_longest
from typing import Any

import msgspec

from ...runtime import slices
from .text import LONGEST_LINE, InputError

CELLS_AT_ONCE = 1 << 17
OUR_FIELDS = ("outcome", "plies", "best_moves", "error")
CELL_PADDING = ' \t\r\n",;'  # what a spreadsheet leaves around a lone column

Fields = dict[str, Any]
"""A row's fields. Those from JSON stay `msgspec.Raw`, so that they are written back to the letter."""

Chunks = Iterable[list[str]]


@dataclass
class Batch:
    """Consecutive rows, by column. Plain lines have no `fields`. `errors` are those known already, by row."""

    line_numbers: Sequence[int]
    qfens: list[str]
    fields: Sequence[Fields] = ()
    errors: dict[int, str] = field(default_factory=dict)
    is_json: bool = False


def is_qfen_name(name: str) -> bool:
    return name.strip().lower() == "qfen"


@lru_cache(maxsize=16)
def _kept_names(names: tuple[str, ...]) -> tuple[str, ...]:
    """The user's names, changed only where they would overwrite each other or be overwritten by ours."""
    kept: dict[str, None] = {}
    for column, name in enumerate(names, 1):
        name = "qfen" if is_qfen_name(name) else f"input_{name}" if name in OUR_FIELDS else name
        while name in kept:
            name = f"{name}_{column}"
        kept[name] = None
    return tuple(kept)


def plain_batches(chunks: Chunks, first: int = 1) -> Iterator[Batch]:
    for lines in chunks:
        qfens = [line.strip(CELL_PADDING) for line in lines]
        numbers: Sequence[int] = range(first, first + len(lines))
        first += len(lines)
        if not all(qfens):
            numbers = [number for number, qfen in zip(numbers, qfens, strict=True) if qfen]
            qfens = list(filter(None, qfens))
        yield Batch(numbers, qfens)


def json_batches(chunks: Chunks, first: int) -> Iterator[Batch]:
    read_object: Callable[[str], Fields] = msgspec.json.Decoder(dict[str, msgspec.Raw]).decode
    read_text = msgspec.json.Decoder(str).decode
    harmless_names: set[str] = set()
    for lines in chunks:
        numbers, qfens, errors = [], [], {}
        rows: list[Fields] = []
        for number, line in enumerate(lines, first):
            try:
                fields = read_object(line)
            except (msgspec.DecodeError, RecursionError) as error:
                if line.isspace():
                    continue
                advice = (
                    "; JSON has no NaN or Infinity, so write null" if re.search("NaN|Infinity", line) else ""
                )
                fields, errors[len(rows)] = {"qfen": line.strip()}, f"not a JSON object: {error}{advice}"
            if not harmless_names.issuperset(fields):
                names = _kept_names(tuple(fields))
                harmless_names = set(names) if names == tuple(fields) else set()
                fields = dict(zip(names, fields.values(), strict=True))
            try:
                qfens.append("" if errors and len(rows) in errors else read_text(fields["qfen"]))
            except (KeyError, msgspec.DecodeError):
                qfens.append("")
                errors[len(rows)] = "it has no qfen field that holds text"
            numbers.append(number)
            rows.append(fields)
        first += len(lines)
        yield Batch(numbers, qfens, rows, errors, is_json=True)


def _records(chunks: Chunks, delimiter: str, first: int) -> Iterator[dict[int, list[str]]]:
    """The cells of each filled record, by its first line. Quotes that do not parse as CSV are plain text."""
    csv.field_size_limit(LONGEST_LINE)
    lines: list[str] = []
    for chunk in chain(chunks, [[]]):
        lines += chunk
        records, done = {}, 0
        while done < len(lines):
            start, unread = done, map(lines.__getitem__, range(done, len(lines)))
            reader = csv.reader(unread, delimiter=delimiter, skipinitialspace=True, strict=True)
            try:
                for cells in reader:
                    if "".join(cells).strip():
                        records[first + done] = cells
                    done = start + reader.line_num
            except csv.Error as error:
                if chunk and "end of data" in str(error) and sum(map(len, lines[done:])) <= LONGEST_LINE:
                    break  # the next chunk may close the quote
                records[first + done] = lines[done].rstrip("\r\n").split(delimiter)
                done += 1
        first, lines = first + done, lines[done:]
        if records:
            yield records


def table_batches(chunks: Chunks, delimiter: str, first: int) -> Iterator[Batch]:
    """The chunks start at the header."""
    all_records = _records(chunks, delimiter, first)
    first_records = next(all_records)
    header = first_records.pop(first)
    if sum(map(is_qfen_name, header)) != 1:
        raise InputError(f"the header on line {first} needs exactly one column named qfen")
    header = [name.strip() for name in header]
    names, regular_width = _kept_names(tuple(header)), len(header) if all(header) else None

    def irregular_fields(cells: list[str]) -> Fields:
        """A cell without a heading is kept under its column's number, unless it is empty."""
        columns = enumerate(zip_longest(header, cells, fillvalue=""), 1)
        kept = [(name or f"column_{column}", cell) for column, (name, cell) in columns if name or cell]
        return dict(
            zip(_kept_names(tuple(name for name, _ in kept)), (cell for _, cell in kept), strict=True)
        )

    for records in chain([first_records], all_records):
        numbers, filled = list(records), list(records.values())
        # Short rows are padded to the header, so it bounds a batch's size too.
        for part in slices(len(filled), max(1, CELLS_AT_ONCE // len(header))):
            rows = [
                dict(zip(names, cells)) if len(cells) == regular_width else irregular_fields(cells)  # noqa: B905
                for cells in filled[part]
            ]
            yield Batch(numbers[part], [row["qfen"] for row in rows], rows)
