"""Telling a file's format from its opening lines."""

import re
from collections.abc import Iterator
from itertools import chain, islice

from ...runtime import quoted
from .rows import CELL_PADDING, Batch, Chunks, is_qfen_name, json_batches, plain_batches, table_batches
from .text import NEEDS_JSON_LINES, InputError

_OPENING_LINES = 100
_DELIMITERS = ",;\t|"
_JSON_DOCUMENT = re.compile(r'\[\s*(?:[\[{"].*)?|\{(?:.*[\[{,:])?')
_QFEN_CELL = re.compile(r'(?:^|[,;\t|"])\s*[A-Da-d.]{4}(?:[/\s]+[A-Da-d.]{4}){3}\s*(?:$|[,;\t|"])')


def _cells_of(line: str, delimiter: str) -> list[str]:
    return [cell.strip().strip('"') for cell in line.split(delimiter)]


def _find_header(lines: list[str]) -> tuple[int, str] | None:
    """The index and delimiter of a line with a qfen cell, before any position.

    A title or a row may have such a cell too, so take the last that stands over the first position.
    """
    candidates, first_position = [], ""
    for index, line in enumerate(lines):
        if _QFEN_CELL.search(line):
            first_position = line
            break
        for delimiter in sorted(_DELIMITERS, key=line.count):
            if any(map(is_qfen_name, _cells_of(line, delimiter))) and (delimiter in line or delimiter == ","):
                candidates.append((index, delimiter))

    def stands_over(candidate: tuple[int, str]) -> bool:
        index, delimiter = candidate
        columns = zip(_cells_of(lines[index], delimiter), _cells_of(first_position, delimiter), strict=False)
        return any(is_qfen_name(name) and _QFEN_CELL.fullmatch(cell) for name, cell in columns)

    return max(reversed(candidates), key=stands_over, default=None)


def _batches_in_format(lines: list[str], later: Chunks, first: int) -> Iterator[Batch] | None:
    """The batches of `lines` and all later ones, or None if these do not show the format yet."""
    opening = list(islice(filter(None, map(str.strip, lines)), _OPENING_LINES))
    if opening and _JSON_DOCUMENT.fullmatch(opening[0]):
        raise InputError(NEEDS_JSON_LINES)
    if opening and opening[0].count("\0") > 2:
        raise InputError("the input has NUL bytes; for UTF-16 without a BOM, give --encoding utf-16-le")
    objects = sum(line.startswith("{") for line in opening)
    bare_qfens = sum(bool(_QFEN_CELL.fullmatch(line.strip(CELL_PADDING))) for line in opening)
    if 2 * objects <= len(opening) and (header := _find_header(lines)):
        index, delimiter = header
        return table_batches(chain([lines[index:]], later), delimiter, first + index)
    if objects > bare_qfens:
        return json_batches(chain([lines], later), first)
    if bare_qfens:
        return plain_batches(chain([lines], later), first)
    delimited = [line for line in opening if any(delimiter in line for delimiter in _DELIMITERS)]
    if len(delimited) > 1 or any(map(_QFEN_CELL.search, delimited)):
        raise InputError(
            f"found no column named qfen, in a file that starts {quoted(opening[0])}; "
            "give a header with one, a QFEN on each line, or a JSON object on each line"
        )
    return None


def _ends_in_header(lines: list[str]) -> bool:
    header = _find_header(lines)
    return (
        header is not None
        and not lines[header[0]].startswith("{")
        and not "".join(lines[header[0] + 1 :]).strip(CELL_PADDING)
    )


def read_batches(chunks: Iterator[list[str]], *, patient: bool) -> Iterator[Batch]:
    """Read a file in whichever format it has. Raises `InputError`.

    A pipe may bring a line that is neither a position nor a header, and then pause. It is a bad row, whose
    sender waits for an answer, or a title. Unless `patient`, it counts as a bad row; a header may follow.
    """
    lines: list[str] = []
    first, is_empty = 1, True
    for chunk in chain(chunks, [[]]):
        lines += chunk
        is_empty = is_empty and not "".join(chunk).strip()
        may_wait = bool(chunk) and len(lines) < _OPENING_LINES
        if may_wait and _ends_in_header(lines):
            continue  # it may yet be a title that mentions QFENs
        if batches := _batches_in_format(lines, chunks, first):
            yield from batches
            return
        if not (patient and may_wait):
            yield from plain_batches([lines], first)
            first, lines = first + len(lines), []
    if is_empty:
        raise InputError("the input is empty")
