"""Lists of moves as people write them, with or without move numbers."""

import re
from collections.abc import Iterator
from itertools import takewhile

from ..runtime import quoted
from .errors import NotationError

_MARKED_NUMBER = re.compile(r"(?<!\w)(\d+)(?:\.+|\))")
_NAMED_MOVE = re.compile(r"[a-d]{2}[1-4]", re.IGNORECASE)


def _words(text: str) -> list[str]:
    return text.replace(",", " ").replace(";", " ").split()


def _numbered(moves: list[str], step: int) -> list[str]:
    groups = enumerate(range(0, len(moves), step), 1)
    return [word for number, start in groups for word in (str(number), *moves[start : start + step])]


def _without_full_stop(text: str) -> str:
    """A last "21." is an action index at the end of a sentence, unless it carries the numbering on."""
    if not text.endswith((".", ")")):
        return text
    *_, before, last = ["0", "0", *_MARKED_NUMBER.findall(text)]
    stripped = text.rstrip(".)")
    is_numbering = (
        before != "0" and last in (before, str(int(before[:9]) + 1)) and _words(stripped)[-1] == last
    )
    return text if is_numbering or stripped.strip() == "1" else stripped


def split_moves(text: str) -> Iterator[str]:
    """The moves in a list such as "Aa1, Bb2", "1. Aa1 Bb2 2. Cc3", "1 Aa1 Bb2 2 Cc3" or "0 21".

    Raises `NotationError` on reaching a number that could be either a move's number or an action index.
    """
    text = _without_full_stop(text.rstrip(", ;\t\r\n"))
    words = _words(_MARKED_NUMBER.sub(" ", text) if "." in text or ")" in text else text)
    if not (any(map(str.isdecimal, words)) and _NAMED_MOVE.search(text)):
        yield from words
        return
    moves = [word for word in words if not word.isdecimal()]
    if _words(_MARKED_NUMBER.sub(r"\1 ", text)) in (_numbered(moves, 1), _numbered(moves, 2)):
        yield from moves
        return
    yield from takewhile(lambda word: not word.isdecimal(), words)
    raise NotationError(
        f"{quoted(text)} mixes named moves with bare numbers that do not count up from 1 before each move "
        "or each pair; write all the moves by name, or all as action indices"
    )
