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


_LETTER_OF = dict(zip(SHAPE_NAMES, SHAPES, strict=True))
_MOVE_IN_WORDS = re.compile(
    rf"\b((?a:{'|'.join(SHAPE_NAMES)}|[a-d]))\s+(?:on\s+)?([a-d][1-4])\b", re.IGNORECASE
)
_MARKS = re.compile(r"(?<=\d)\s*[!?]+")


def in_short(text: str) -> str:
    """Write each move such as "cone on b2" or "C b2" as "Cb2", and drop marks such as "?!" after a move."""
    if "!" in text or "?" in text:
        text = _MARKS.sub(" ", text)
    return _MOVE_IN_WORDS.sub(lambda move: _LETTER_OF.get(move[1].lower(), move[1]) + move[2], text)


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
        try:
            if not isinstance(move, str):
                return _SPELLINGS[index(move)]
            return _SPELLINGS.get(move.lower()) or _SPELLINGS[in_short(move).strip().lower()]
        except (KeyError, TypeError):
            raise NotationError(
                f"{quoted(move)} is not a move: write a shape and a cell, such as Cb2 or cone b2, "
                "or an action index from 0 to 63"
            ) from None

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
