"""What the review of a file adds to each game's row."""

from typing import Any

from msgspec import Struct

from ...game.position import Status


class Summary(Struct, gc=False):
    """A game's `moves` as the user wrote them, and some fields of its review."""

    moves: Any
    status: Status
    winner: int | None
    turning_point: int | None
    first_chances: int
    first_blunders: int
    second_chances: int
    second_blunders: int


REVIEW_FIELDS = Summary.__struct_fields__[1:]
"""The fields that have the same name in a `Review`."""
