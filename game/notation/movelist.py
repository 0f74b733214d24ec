"""Lists of moves as people write them, with or without move numbers, and as programs print them."""

import re
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from itertools import takewhile
from typing import TypeVar

from ...runtime.errors import quoted
from ..errors import NotationError
from ..move import LIKE_A_CELL, PREPOSITION, SHAPE_NAME, Move, MoveLike, parts_of, without_marks

Item = TypeVar("Item")

_MARKED_NUMBER = re.compile(r"(?<!\w)(\d+)(?:\.+|\))")
_NAMED_MOVE = re.compile(r"[a-z]\d", re.IGNORECASE)
_WORD = re.compile(
    rf"""[a-z][a-z]\d [^\s,;]*                                  # Cb2, first because it is the most common
    | [a-z]+ (?:{PREPOSITION})? \s+ {LIKE_A_CELL} (?![^\s,;])   # cone on b2, or pyramid e5
    | {SHAPE_NAME} (?:\s+[a-z][a-z]\b)? \s+ [^\s,;]+            # a shape, with something else than a cell
    | [^\s,;]+""",
    re.IGNORECASE | re.VERBOSE,
)
_RESULT = re.compile(r"(?<![^\s,;.])(?:1-0|0-1|\*)\.?$")
_SEPARATORS = ", ;\t\r\n\N{NO-BREAK SPACE}"
_DECIMAL_FRACTION = re.compile(r"(?<!\w)\d+\.\d+")
_FIRST_NUMBER = re.compile(r"[\s,;]*(\d+)(\.+(?!\d)|\))(?=\s*\w)")
_ONE_KIND = "write all the moves by name, or all as action indices"
_BRACKETS = "[]", "{}"
_INNER_BRACKET = re.compile(r"[\[\]{}()]")
_ITEM = re.compile(rf""" "([^"]*)" | '([^']*)' | ({_WORD.pattern})""", _WORD.flags)


def _words(text: str) -> list[str]:
    """A move in words, such as "cone on b2", counts as one word. So does a mistyped one, as in "cone e5"."""
    return _WORD.findall(text)


def _numbered(moves: list[str], moves_per_number: int) -> list[str]:
    """The moves, with move numbers that count up from 1."""
    words = []
    for turn, move in enumerate(moves):
        if turn % moves_per_number == 0:
            words.append(str(turn // moves_per_number + 1))
        words.append(move)
    return words


def _without_ending(text: str) -> str:
    """Drop a last full stop, as in "0 21.", or a last move number that has no move, as in "1. Aa1 Bb2 2."."""
    stripped = text.rstrip(".)")
    if stripped == text:
        return text
    if stripped.strip() == "1":
        return ""
    numbers = [int(number[:9]) for number in _MARKED_NUMBER.findall(text)]
    last_number = re.search(r"(?<!\w)\d+$", stripped)
    if last_number and len(numbers) >= 2 and numbers[0] > 0:
        continues_the_numbering = numbers[-1] - numbers[-2] in (0, 1)
        if continues_the_numbering:
            return stripped[: last_number.start()]
    return stripped


def _without_result(text: str) -> str:
    """Drop the "1-0", "0-1" or "*" with which a log ends a game."""
    result = _RESULT.search(text, max(0, len(text) - 4))
    return text[: result.start()].rstrip(_SEPARATORS) if result else text


def is_in_brackets(typed: str) -> bool:
    text = typed.strip()
    return text[:1] + text[-1:] in _BRACKETS


def _split_items(typed: str) -> Sequence[str]:
    """The moves in a list such as "[Aa1, Bb2]", "[ 0 21]" or "['Aa1' 'Bb2']". It has no move numbers."""
    inside = typed.strip()[1:-1]
    if _INNER_BRACKET.search(inside):
        raise NotationError(
            f"{quoted(typed)} has brackets inside its brackets; write each move by name or as an action index"
        )
    found = _ITEM.findall(inside)
    unquoted = [word for _, _, word in found if word]
    if any(map(str.isdecimal, unquoted)) and any(map(_NAMED_MOVE.search, unquoted)):
        raise NotationError(f"{quoted(typed)} mixes named moves with bare numbers; {_ONE_KIND}")
    return _without_last_result(["".join(item) for item in found])


def _without_last_result(items: Sequence[Item]) -> Sequence[Item]:
    has_result = items and isinstance(items[-1], str) and _RESULT.match(items[-1])
    return items[:-1] if has_result else items


def refuse_later_beginning(typed: str) -> None:
    """For a list that is played from the empty board. "2. Cc1 Dd1" and "1... Bb1" are parts of a game."""
    first = _FIRST_NUMBER.match(typed)
    if first and (int(first[1][:9]) > 1 or len(first[2]) > 1):
        raise NotationError(
            f"{quoted(first[1] + first[2])} is the number of a later move, but the board is empty; "
            "give the whole game in one list, or give the position from which these moves start"
        )


def _split_text(typed: str) -> Iterator[str]:
    """Yield the moves in a list such as "Aa1, Bb2", "1. Aa1 Bb2 2. Cc3", "1 Aa1 Bb2 2 Cc3" or "0 21".

    Raises `NotationError` on reaching a number that could be either a move number or an action index.
    """
    text = _without_ending(_without_result(without_marks(typed).rstrip(_SEPARATORS)))
    has_marks = "." in text or ")" in text
    if has_marks and (fraction := _DECIMAL_FRACTION.search(text)):
        raise NotationError(
            f"{quoted(fraction[0])} is not a move: write an action index without a decimal point, "
            "and put a space after a move number"
        )
    words = _words(_MARKED_NUMBER.sub(" ", text) if has_marks else text)
    has_only_marked_numbers = has_marks and not words
    if not (has_only_marked_numbers or any(map(str.isdecimal, words))):
        yield from words
        return

    # Some numbers are bare. Among named moves they are move numbers, and otherwise they are action indices.
    has_names = _NAMED_MOVE.search(text) is not None
    moves = [word for word in words if not word.isdecimal()] if has_names else words
    if _words(_MARKED_NUMBER.sub(r"\1 ", text)) in (moves, _numbered(moves, 1), _numbered(moves, 2)):
        yield from moves
        return
    yield from takewhile(lambda word: not word.isdecimal(), words)
    mixture = "named moves with bare numbers" if has_names else "action indices with move numbers"
    raise NotationError(
        f"{quoted(typed)} mixes {mixture} that do not count up from 1 before each move or each pair; "
        f"{_ONE_KIND}"
    )


def read_moves(moves: str | Iterable[MoveLike]) -> Iterator[Move]:
    """Yield the moves of a list in any form, legal or not. Raises `NotationError` on reaching a bad one."""
    if isinstance(moves, str):
        return map(Move.parse, _split_items(moves) if is_in_brackets(moves) else _split_text(moves))
    if parts_of(moves):
        raise NotationError(f"{quoted(moves)} is not a list of moves; to give one move, put it in a list")
    return map(Move.parse, _without_last_result(moves) if isinstance(moves, list | tuple) else moves)


def leading_moves(moves: str | Iterable[MoveLike]) -> list[Move]:
    """The moves at the start of a list, up to the first one that cannot be read."""
    read = []
    with suppress(NotationError):
        for move in read_moves(moves):
            read.append(move)
    return read
