"""Moves and their notation."""

import re
from collections.abc import Mapping
from dataclasses import dataclass
from numbers import Integral
from operator import index
from typing import Any, Protocol, SupportsIndex, cast

from ..runtime.errors import quoted
from .errors import NotationError
from .kernels.geometry import CELL_NAMES, SHAPE_NAMES, SHAPES
from .kernels.rules import ACTION_COUNT, list_actions

MOVE_NAMES = tuple(shape + cell for shape in SHAPES for cell in CELL_NAMES)
"""By action index."""

_PARTS = "shape", "row", "column"


class MoveInParts(Protocol):
    """A move as front ends hold it."""

    @property
    def shape(self) -> int: ...

    @property
    def row(self) -> int: ...

    @property
    def column(self) -> int: ...


MoveLike = str | SupportsIndex | MoveInParts | Mapping[str, Any]
"""A `Move`, its notation, its action index, or an object or a mapping with `shape`, `row` and `column`."""

PREPOSITION = r"\s+(?:on|at|to)\b"
LIKE_A_CELL = r"(?:[a-z]\d+|\d[a-z])"
SHAPE_NAME = f"(?:{'|'.join(SHAPE_NAMES)})"
"""These patterns are the parts of a move in words. A cell that does not exist matches too."""

_ENDS_IN_A_CELL = re.compile(rf"([a-z]*?)(?:{PREPOSITION})?\s*({LIKE_A_CELL})", re.IGNORECASE | re.ASCII)
_STARTS_WITH_A_SHAPE = re.compile(rf"({SHAPE_NAME})(?:{PREPOSITION})?\s+(.+)", re.IGNORECASE | re.ASCII)
_MARKS = re.compile(r"(?<=\d)\s*[!?]+|(?<=[a-z]\d)\.+", re.IGNORECASE)
_SHAPE_NUMBERS = {name.lower(): shape for names in (SHAPES, SHAPE_NAMES) for shape, name in enumerate(names)}


def without_marks(text: str) -> str:
    """Drop what may follow a move: marks such as "?!", and a full stop."""
    return _MARKS.sub(" ", text) if "!" in text or "?" in text or "." in text else text


def _not_a_move(typed: object, reason: str = "") -> NotationError:
    advice = "write a shape and a cell, such as Cb2 or cone b2, or an action index from 0 to 63"
    return NotationError(f"{quoted(typed)} is not a move: {reason or advice}")


def _is_mapping(move: object) -> bool:
    """A row from pandas or sqlite3 is no `Mapping`, but it has this method."""
    return callable(getattr(move, "keys", None))


def parts_of(move: Any) -> list[Any] | None:
    """The shape, row and column of a mapping or an object. None unless it has all three."""
    if _is_mapping(move):
        return [move[name] for name in _PARTS] if set(_PARTS) <= set(move.keys()) else None
    if hasattr(move, "column") and hasattr(move, "row") and hasattr(move, "shape"):
        return [move.shape, move.row, move.column]
    return None


def _read_object(move: object) -> "Move":
    """Read a move that is neither text nor an action index."""
    if parts := parts_of(move):
        return Move.at(*parts)
    if _is_mapping(move):
        raise _not_a_move(move, "it needs the keys shape, row and column")
    if isinstance(move, tuple | list):
        raise _not_a_move(move, "the order of its numbers is unknown; use Move.at(shape, row, column)")
    raise _not_a_move(move)


def _read_words(typed: str) -> "Move":
    """Read a move that has no standard spelling. The error names the part that is wrong."""
    text = " ".join(without_marks(typed).split())
    if text.lower() in _SPELLINGS:
        return _SPELLINGS[text.lower()]
    if text.lower() in _SHAPE_NUMBERS:
        raise _not_a_move(typed, f"it needs a cell after the shape, as in {text} b2")
    parts = _ENDS_IN_A_CELL.fullmatch(text) or _STARTS_WITH_A_SHAPE.fullmatch(text)
    if not parts:
        raise _not_a_move(typed)
    shape, cell = parts.groups()
    if shape and shape.lower() not in _SHAPE_NUMBERS:
        raise _not_a_move(typed, f"{quoted(shape)} is not a shape; use {', '.join(SHAPE_NAMES)}, or A to D")
    if cell.lower() not in CELL_NAMES:
        raise _not_a_move(typed, f"{quoted(cell)} is not a cell; the cells run from a1 to d4")
    if not shape:
        raise _not_a_move(typed, f"it needs a shape before the cell, as in cone {cell}")
    return MOVES[16 * _SHAPE_NUMBERS[shape.lower()] + CELL_NAMES.index(cell.lower())]


@dataclass(frozen=True, slots=True)
class Move:
    """A shape placed on a cell, by whoever is to move. `str(move)` is its notation, such as "Bb2"."""

    action_index: int

    def __post_init__(self) -> None:
        if self.action_index not in range(ACTION_COUNT):
            raise NotationError(
                f"{quoted(self.action_index)} is not an action index, which runs from 0 to 63"
            )
        object.__setattr__(self, "action_index", int(self.action_index))  # NumPy's integers wrap

    @staticmethod
    def at(shape: int, row: int, column: int) -> "Move":
        """Return the move that puts a shape on a row and a column. Each of the three runs from 0 to 3.

        Raises `NotationError` for any other number.
        """
        for name, number in zip(_PARTS, (shape, row, column), strict=True):
            if isinstance(number, bool) or not isinstance(number, Integral) or not 0 <= number <= 3:
                raise NotationError(f"a move's {name} is a whole number from 0 to 3, not {quoted(number)}")
        return MOVES[16 * int(shape) + 4 * int(row) + int(column)]

    @staticmethod
    def parse(move: MoveLike) -> "Move":
        """Read a move such as "Bb2" or "cylinder on b2" in any letter case, or an action index.

        It also reads a mapping or an object that has `shape`, `row` and `column`. Raises `NotationError`.
        """
        if isinstance(move, str):
            return _SPELLINGS.get(move.lower()) or _read_words(move)
        try:
            action = index(cast(SupportsIndex, move))
        except TypeError:
            action = None
        return _SPELLINGS[action] if action in _SPELLINGS else _read_object(move)

    @property
    def shape(self) -> int:
        """The shape, from 0 for A to 3 for D."""
        return self.action_index >> 4

    @property
    def cell(self) -> int:
        """The cell's index, 4 * row + column. It runs from 0 for a1 to 15 for d4."""
        return self.action_index & 15

    @property
    def row(self) -> int:
        """The row, from 0 at the top to 3."""
        return self.cell >> 2

    @property
    def column(self) -> int:
        """The column, from 0 at the left to 3."""
        return self.cell & 3

    def __index__(self) -> int:
        return self.action_index

    def __str__(self) -> str:
        return MOVE_NAMES[self.action_index]

    def __repr__(self) -> str:
        return f"<Move {self}>"


MOVES = tuple(Move(action) for action in range(ACTION_COUNT))
"""Every move, by action index."""

_SPELLINGS: dict[str | int, Move] = {
    spelling: move for move in MOVES for spelling in (str(move).lower(), str(index(move)), index(move))
}


def actions_in(actions: int) -> bytearray:
    """The members of a set of actions, ascending."""
    members = bytearray(ACTION_COUNT)
    return members[: list_actions(actions, members)]


def moves_in(actions: int) -> list[Move]:
    return [MOVES[action] for action in actions_in(actions)]


def first_move_in(actions: int) -> Move:
    """The move with the lowest action index in a set that is not empty."""
    lowest_bit = actions & -actions
    return MOVES[lowest_bit.bit_length() - 1]
