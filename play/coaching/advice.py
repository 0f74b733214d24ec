"""What the card says in a position, with the table's word on whether that still wins."""

import msgspec

from ...game import PositionLike, as_position
from ...lookup import Tablebase
from ..errors import SeatError
from .five_rules import card_moves

_COMPLETE = "Complete a zone, and win."
_REASONS = {
    "standard": [
        _COMPLETE,
        "The board is one of the three pictures, up to symmetry: play its move.",
        "Play a safe move that leaves the opponent no safe move.",
        "Mirror, which is safe here: put the partner shape on the twin cell.",
        "Play a safe move that leaves the opponent the fewest cells with a safe move.",
    ],
    "no-repeats": [_COMPLETE, "Mirror: put the partner shape on the opposite cell of the same quadrant."],
}
"""By rules, for each of the card's in turn."""


class CardAdvice(msgspec.Struct, frozen=True):
    """The first of the card's rules that applies, from 1, and the moves that it allows: null and none if
    no rule does. `wins` is whether there are such moves and each keeps a win."""

    rule: int | None
    moves: list[str]
    wins: bool
    why: str


def consult_card(table: Tablebase, position: PositionLike) -> CardAdvice:
    """Raises `SeatError` unless the second player is to move."""
    current = as_position(position, table.rules)
    if current.side_to_move != 1:
        raise SeatError(
            f"the card is for the player who moves second, and here {current.players[0]} is to move"
        )
    rule, moves = card_moves(current)
    options = table.action_plies(current)
    wins = bool(moves) and all(options[move.action_index] % 2 for move in moves)
    if wins:
        why = _REASONS[table.rules][rule - 1]
    elif current.is_over:
        why = "The game is over, so the card has no move."
    elif not moves:
        why = "No move is safe, so the card has no move: the win is gone."
    elif table.probe(current).outcome == "loss":
        why = "The win is already gone, so the card promises nothing here."
    else:
        why = "The game has left the card, which promises nothing here: its rule can lose the win."
    return CardAdvice(rule or None, list(map(str, moves)), wins, why)
