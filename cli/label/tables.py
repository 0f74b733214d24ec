"""The rows of a CSV or TSV file."""

import csv
from collections.abc import Iterator, Sequence
from itertools import chain, zip_longest

from ...runtime.parallel import slices
from .header import Header, csv_reader, folded, key_among
from .rows import CELLS_AT_ONCE, Batch, Chunks, kept_names
from .text import LONGEST_LINE, InputError

Records = tuple[list[int], list[list[str]]]
"""Each record's first line, and its cells."""


def _records(chunks: Chunks, separator: str, first: int) -> Iterator[Records]:
    """The filled records, a chunk at a time. Raises `InputError` after those before a bad one."""
    lines: list[str] = []  # the last of those that have arrived
    arrived = done = 0

    def arriving() -> Iterator[list[str]]:
        nonlocal arrived
        size = 0  # of what a record that spans chunks has taken from the later ones
        for chunk in chunks:
            del lines[: len(lines) - (arrived - done)]
            lines.extend(chunk)
            arrived += len(chunk)
            started = done
            yield chunk
            size = size + sum(map(len, chunk)) if done == started else 0
            if size > LONGEST_LINE:
                raise csv.Error(f"it is over the limit of {LONGEST_LINE:,} characters")
        if done < arrived:
            raise csv.Error("a quote is never closed")

    reader = csv_reader(chain.from_iterable(arriving()), separator)
    numbers: list[int] = []
    records: list[list[str]] = []
    due = 0
    try:
        for cells in reader:
            end = reader.line_num
            if end > done + 1:  # a stray quote would join rows in silence, so these must be flawless
                offset = len(lines) - arrived
                list(csv_reader(lines[offset + done : offset + end], separator, strict=True))
            if (cells and cells[0].strip()) or "".join(cells).strip():
                numbers.append(first + done)
                records.append(cells)
            if (done := end) == arrived or due < arrived:
                yield numbers, records
                numbers, records, due = [], [], arrived
    except csv.Error as error:
        yield numbers, records
        raise InputError(f"the record that starts on line {first + done} is not CSV: {error}") from None


def _batch(numbers: list[int], records: list[list[str]], headings: list[str], key: str) -> Batch:
    """A cell without a heading is kept under its column's number, unless it is empty."""
    columns: list[Sequence[str]] = list(zip_longest(*records, fillvalue=""))
    columns += [[""] * len(records)] * (len(headings) - len(columns))
    headed = list(zip_longest(headings, columns, fillvalue=""))
    names = kept_names(
        tuple(heading or f"column_{number}" for number, (heading, _) in enumerate(headed, 1)), key
    )
    kept = {
        name: cells for name, (heading, cells) in zip(names, headed, strict=True) if heading or any(cells)
    }
    unheaded = [
        name for name, (heading, _) in zip(names, headed, strict=True) if not heading and name in kept
    ]
    to_move = next((kept[name] for name in kept if name.lower() == "to_move"), ())
    return Batch(numbers, list(kept[key]), key, to_move, columns=kept, unheaded=unheaded)


def table_batches(chunks: Chunks, header: Header, first: int) -> Iterator[Batch]:
    """The chunks start at the header, which is on line `first`. A last, empty batch always carries it."""
    headings, key = [name.strip() for name in header.names], key_among(header.names) or ""
    for name in {"qfen": ["qfen"], "board": ["board", "to_move"]}[key]:
        if folded(headings).count(name) > 1:
            raise InputError(f"the header on line {first} needs exactly one column named {name}")
    for numbers, records in _records(chunks, header.separator, first):
        if numbers[:1] == [first]:
            del numbers[0], records[0]
        # Short rows are padded to the widest, so that bounds a batch's size.
        width = max(map(len, [headings, *records]))
        for part in slices(len(records), max(1, CELLS_AT_ONCE // width)):
            yield _batch(numbers[part], records[part], headings, key)
    yield _batch([], [], headings, key)
