"""Reading users' files of positions in batches, whichever format they are in."""

import io
import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from itertools import chain, islice, takewhile
from typing import BinaryIO

from ..game.errors import quoted
from .label_rows import LONGEST_LINE, Fields, InputError, Row, is_qfen_name, json_rows, table_rows

_CHUNK_CHARACTERS = 1 << 18
_ROWS_PER_BATCH = 4096
_OPENING_LINES = 100
_DELIMITERS = ",;\t|"
_JSON_ARRAY = re.compile(r'\[\s*(?:[{"]|$)')
_QFEN_CELL = re.compile(r'(?:^|[,;\t|"])\s*[A-Da-d.]{4}(?:[/\s]+[A-Da-d.]{4}){3}\s*(?:$|[,;\t|"])')
_CELL_PADDING = ' \t\r\n",;'  # what a spreadsheet leaves around a lone column


@dataclass
class Batch:
    """Consecutive rows, by column. Plain lines have no `fields`."""

    line_numbers: Sequence[int]
    qfens: Sequence[str]
    fields: Sequence[Fields] = ()
    errors: dict[int, str] = field(default_factory=dict)


def _chunks_of_lines(file: BinaryIO) -> Iterator[list[str]]:
    text, lines_read = io.TextIOWrapper(file, "utf-8-sig", newline=""), 0
    try:
        while chunk := text.read(_CHUNK_CHARACTERS):
            lines = io.StringIO(chunk + text.readline(LONGEST_LINE + 1), newline="").readlines()
            lines_read += len(lines)
            if len(lines[-1]) > LONGEST_LINE:
                raise InputError(f"line {lines_read} is over the limit of {LONGEST_LINE:,} characters")
            yield lines
    except UnicodeDecodeError:
        where = f" after line {lines_read}" if lines_read else ""
        raise InputError(
            f'the file is not UTF-8 text{where}; save it as UTF-8 ("CSV UTF-8" in Excel)'
        ) from None


def _plain_batches(chunks: Iterable[list[str]]) -> Iterator[Batch]:
    first = 1
    for lines in chunks:
        qfens = [line.strip(_CELL_PADDING) for line in lines]
        numbers: Sequence[int] = range(first, first + len(lines))
        first += len(lines)
        if not all(qfens):
            numbers = [number for number, qfen in zip(numbers, qfens, strict=True) if qfen]
            qfens = list(filter(None, qfens))
        yield Batch(numbers, qfens)


def _batched(rows: Iterator[Row]) -> Iterator[Batch]:
    while some := list(islice(rows, _ROWS_PER_BATCH)):
        numbers, qfens, fields, errors = zip(*some, strict=True)
        yield Batch(numbers, qfens, fields, {row: error for row, error in enumerate(errors) if error})


def _find_header(lines: list[str]) -> tuple[int, str] | None:
    """The index and delimiter of the last line with a qfen cell that comes before any position."""
    found = None
    for index, line in enumerate(takewhile(lambda line: not _QFEN_CELL.search(line), lines)):
        for delimiter in sorted(_DELIMITERS, key=line.count):
            cells = (cell.strip().strip('"') for cell in line.split(delimiter))
            if any(map(is_qfen_name, cells)) and (delimiter in line or delimiter == ","):
                found = index, delimiter
    return found


def read_batches(file: BinaryIO) -> Iterator[Batch]:
    """Tell the format from the opening lines, and read the file in it. Raises `InputError`."""
    chunks = _chunks_of_lines(file)
    first_chunk = next(chunks, [])
    chunks = chain([first_chunk], chunks)
    opening = list(islice(filter(None, map(str.strip, first_chunk)), _OPENING_LINES))
    objects = sum(line.startswith("{") for line in opening)
    bare_qfens = sum(bool(_QFEN_CELL.fullmatch(line.strip(_CELL_PADDING))) for line in opening)

    if header := _find_header(first_chunk):
        return _batched(table_rows(chain.from_iterable(chunks), *header))
    if opening and _JSON_ARRAY.match(opening[0]):
        raise InputError("the file is a JSON array, not JSON Lines; `jq -c '.[]'` puts each object on a line")
    if objects > bare_qfens:
        return _batched(json_rows(chain.from_iterable(chunks)))
    if not bare_qfens and any(delimiter in line for line in opening for delimiter in _DELIMITERS):
        raise InputError(
            f"found no column named qfen, in a file that starts {quoted(opening[0])}; "
            "give a header with one, a QFEN on each line, or a JSON object on each line"
        )
    return _plain_batches(chunks)
