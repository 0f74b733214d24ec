"""Lists of moves as people write them, with or without move numbers."""

import re

from ..runtime import quoted
from .errors import NotationError

_MARKED_NUMBER = re.compile(r"(?<!\w)(\d+)(?:\.+|\))")
_NAMED_MOVE = re.compile(r"[a-d]{2}[1-4]", re.IGNORECASE)


def _words(text: str) -> list[str]:
    return text.replace(",", " ").replace(";", " ").split()


def _numbered(moves: list[str], step: int) -> list[str]:
    groups = enumerate(range(0, len(moves), step), 1)
    return [word for number, start in groups for word in (str(number), *moves[start : start + step])]


def split_moves(text: str) -> list[str]:
    """The moves in a list such as "Aa1, Bb2", "1. Aa1 Bb2 2. Cc3", "1 Aa1 Bb2 2 Cc3" or "0 21".

    Raises `NotationError` where a number could be either a move's number or an action index.
    """
    text = text.rstrip()
    if not _MARKED_NUMBER.match(text.lstrip()):
        text = text.removesuffix(".")  # it ends a sentence, and must not hide a last action index
    words = _words(_MARKED_NUMBER.sub(" ", text))
    if not (any(map(str.isdecimal, words)) and _NAMED_MOVE.search(text)):
        return words
    moves = [word for word in words if not word.isdecimal()]
    if _words(_MARKED_NUMBER.sub(r"\1 ", text)) in (_numbered(moves, 1), _numbered(moves, 2)):
        return moves
    raise NotationError(
        f"{quoted(text)} mixes named moves with bare numbers that do not count up from 1 before each move "
        "or each pair; write all the moves by name, or all as action indices"
    )
