"""The pieces and the colours of the board, as look.toml describes them."""

from functools import cache

import msgspec
from msgspec import Struct

SHADOW_OPACITY = 0.3


class Patch(Struct):
    """A part of a piece that has one tone."""

    tone: float
    path: str


class Piece(Struct):
    shadow: str
    outline: str
    gradient: str | None = None
    bands: list[Patch] = msgspec.field(default_factory=list)
    faces: list[Patch] = msgspec.field(default_factory=list)


class Look(Struct):
    """The `pieces` by their letters, and the `colours` by their names."""

    pieces: dict[str, Piece]
    colours: dict[str, str]


@cache
def look() -> Look:
    from importlib.resources import files  # Most programs draw nothing, and need not wait for this import.

    return msgspec.toml.decode((files(__package__) / "look.toml").read_bytes(), type=Look)


def toned(colour: str, tone: float) -> str:
    """A colour such as "#ec7440", mixed with white, or with black if the tone is negative."""
    target = 255 if tone > 0 else 0
    channels = [round(channel + abs(tone) * (target - channel)) for channel in bytes.fromhex(colour[1:])]
    return f"#{bytes(channels).hex()}"
