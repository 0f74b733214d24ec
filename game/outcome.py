"""Distances in words. The last mover always wins, so an odd distance is a win for the side to move."""

from typing import Literal

Outcome = Literal["win", "loss"]


def outcome_of(distance: int) -> Outcome:
    return "win" if distance % 2 else "loss"


def plies_text(distance: int) -> str:
    return "1 ply" if distance == 1 else f"{distance} plies"
