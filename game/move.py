"""Moves and their notation."""

import re
from dataclasses import dataclass
from operator import index
from typing import SupportsIndex

from ..runtime.errors import quoted
from .errors import NotationError
from .kernels.geometry import CELL_NAMES, SHAPE_NAMES, SHAPES
from .kernels.rules import ACTION_COUNT, list_actions

MOVE_NAMES = tuple(shape + cell for shape in SHAPES for cell in CELL_NAMES)
"""By action index."""

MoveLike = str | SupportsIndex
"""A `Move`, its notation or its action index."""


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


def _read_in_parts(typed: str) -> "Move":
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
    def parse(move: MoveLike) -> "Move":
        """Read a move such as "Bb2" or "cylinder on b2" in any letter case, or an action index.

        Raises `NotationError`.
        """
        if isinstance(move, str):
            return _SPELLINGS.get(move.lower()) or _read_in_parts(move)
        try:
            return _SPELLINGS[index(move)]
        except (KeyError, TypeError):
            raise _not_a_move(move) from None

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
