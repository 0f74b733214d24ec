"""Random choices that a seed fixes on every machine and Python version."""

import os
from collections.abc import Sequence
from hashlib import blake2b
from typing import TypeVar

from ..game import Position
from ..game.kernels.symmetry import SYMMETRY_COUNT, image_of
from ..game.position import position_at, state_of

Item = TypeVar("Item")


class Dice:
    """512 bits of chance, drawn from a seed and a subject, or fresh if the seed is None.

    The subject keeps the choices independent when one seed is used for a whole game.
    """

    __slots__ = ("_bits",)

    def __init__(self, seed: int | None, subject: object) -> None:
        chance = os.urandom(64) if seed is None else blake2b(f"{seed}:{subject}".encode()).digest()
        self._bits = int.from_bytes(chance)

    def below(self, limit: int) -> int:
        self._bits, roll = divmod(self._bits, limit)
        return roll

    def fraction(self) -> float:
        """At least 0 and less than 1."""
        return self.below(1 << 32) / (1 << 32)

    def pick(self, items: Sequence[Item]) -> Item:
        return items[self.below(len(items))]

    def reoriented(self, position: Position) -> Position:
        """Any of its images. Canonical positions crowd into one corner and favour the first shapes."""
        return position_at(image_of(state_of(position), self.below(SYMMETRY_COUNT)))
