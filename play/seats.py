"""Seats: which of the two players someone is."""

from ..game.players import BY_TURN, Players
from ..runtime.errors import quoted
from .errors import SeatError


def side_of(seat: object, players: Players = BY_TURN) -> int:
    """The side, 0 or 1, of a seat that is a board's colour, a grid's label, or else such a number.

    Raises `SeatError`.
    """
    if seat is not None and seat in players.labels:
        return players.labels.index(seat)
    first, second = players.labels
    if first in (0, 1) and second is None:
        return 1  # On an empty grid, the opponent has no label yet, and the first player's hides a side.
    if seat in (0, 1):
        return (0, 1).index(seat)
    labels = "".join(f", or {quoted(label)}" for label in players.labels if label is not None)
    raise SeatError(f"a seat is 0 for the first player or 1 for the second{labels}, not {quoted(seat)}")
