"""Random choices that a seed fixes on every machine and Python version."""

import secrets
from collections.abc import Sequence
from hashlib import blake2b
from typing import TypeVar

from ..game import Position, board_at, position_at
from ..game.kernels import BOARD_SYMMETRIES, transformed

Item = TypeVar("Item")


class Dice:
    """512 bits of chance, drawn from a seed and a subject, or fresh if the seed is None.

    The subject keeps the choices independent when one seed is used for a whole game.
    """

    __slots__ = ("_bits", "_seed", "_subject")

    def __init__(self, seed: int | None, subject: object) -> None:
        self._seed, self._subject = seed, subject
        self._bits: int | None = None  # drawn on first use: many moves are forced

    def _draw(self) -> int:
        if self._seed is None:
            return secrets.randbits(512)
        return int.from_bytes(blake2b(f"{self._seed}:{self._subject}".encode()).digest())

    def below(self, limit: int) -> int:
        self._bits, roll = divmod(self._draw() if self._bits is None else self._bits, limit)
        return roll

    def fraction(self) -> float:
        """At least 0 and less than 1."""
        return self.below(1 << 32) / (1 << 32)

    def pick(self, items: Sequence[Item]) -> Item:
        return items[self.below(len(items)) if len(items) > 1 else 0]

    def shuffled(self, items: Sequence[Item]) -> list[Item]:
        left = list(items)
        return [left.pop(self.below(len(left))) for _ in items]

    def reoriented(self, position: Position) -> Position:
        """Any of its images. Canonical positions crowd into one corner and favour the first shapes."""
        symmetry, shapes = self.below(len(BOARD_SYMMETRIES)), self.shuffled(range(4))
        return position_at(transformed(board_at(position), symmetry, shapes))
