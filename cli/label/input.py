"""Telling a file's format from its opening lines."""

import re
from collections.abc import Iterator
from itertools import chain, islice

from ...runtime.errors import quoted
from ..streams import warn
from .header import POSITION, SEPARATORS, find_header, open_quote
from .rows import CELL_PADDING, Batch, Chunks, json_batches, plain_batches
from .tables import table_batches
from .text import NEEDS_JSON_LINES, InputError

_OPENING_LINES = 100
_JSON_DOCUMENT = re.compile(r'\[\s*(?:[\[{"].*)?|\{(?:.*[\[{,:])?')


def _batches_without_header(lines: list[str], later: Chunks, first: int) -> Iterator[Batch] | None:
    """The batches of `lines` and all later ones, or None if these do not show the format yet."""
    opening = list(islice(filter(None, map(str.strip, lines)), _OPENING_LINES))
    if opening and _JSON_DOCUMENT.fullmatch(opening[0]):
        raise InputError(NEEDS_JSON_LINES)
    if opening and opening[0].count("\0") > 2:
        raise InputError("the input has NUL bytes; for UTF-16 without a BOM, give --encoding utf-16-le")
    bare_qfens = sum(bool(POSITION.fullmatch(line.strip(CELL_PADDING))) for line in opening)
    if sum(line.startswith("{") for line in opening) > bare_qfens:
        return json_batches(chain([lines], later), first)
    if bare_qfens and opening[0].strip(CELL_PADDING).lower() == "board":
        raise InputError("a board column needs a to_move column, because either colour may have started")
    if bare_qfens:
        return plain_batches(chain([lines], later), first)
    separated = [line for line in opening if any(separator in line for separator in SEPARATORS)]
    if len(separated) > 1 or any(map(POSITION.search, separated)):
        if (start := open_quote(lines)) is not None:
            raise InputError(f"found no header, and the quote on line {first + start} is never closed")
        raise InputError(
            "found no column named qfen, nor board and to_move, above the first position of a file that "
            f"starts {quoted(opening[0])}; give such a header, or a QFEN or a JSON object on each line"
        )
    return None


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
        may_wait, header = bool(chunk) and len(lines) < _OPENING_LINES, find_header(lines)
        if may_wait and header and not header.rows:
            continue
        if may_wait and not header and not lines[0].startswith("{") and open_quote(lines) is not None:
            continue
        if header:
            if "".join(lines[: header.start]).strip(CELL_PADDING):
                warn(f"the header is on line {first + header.start}; what is above is left out as a title")
            yield from table_batches(chain([lines[header.start :]], chunks), header, first + header.start)
            return
        if batches := _batches_without_header(lines, chunks, first):
            yield from batches
            return
        if not (patient and may_wait):
            yield from plain_batches([lines], first)
            first, lines = first + len(lines), []
    if is_empty:
        raise InputError("the input is empty")
