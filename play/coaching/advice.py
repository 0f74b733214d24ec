"""What the card says in a position, with the table's word on whether that still wins."""

import msgspec

from ...constants import Rules
from ...game.position import Position, PositionLike
from ...lookup import Tablebase
from ..errors import SeatError
from .five_rules import card_moves

_COMPLETE = "Complete a zone, and win."
REASONS = {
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

OFF_THE_CARD = "The card no longer applies here, so this is the table's move."
GAME_OVER = "The game is over, so the card has no move."
WIN_IS_GONE = "The win is already gone, so the card promises nothing here."


class CardAdvice(msgspec.Struct, frozen=True):
    """What the card says: the number of the first `rule` that applies, and the `moves` that it allows.

    `wins` is true if there are moves and each of them keeps a win. If the card would lose a position that can
    still be won, `rule` is null and `moves` are the table's best moves. `why` says this in words.
    """

    rule: int | None
    moves: list[str]
    wins: bool
    why: str
    rules: Rules


def consult_card(table: Tablebase, position: PositionLike) -> CardAdvice:
    """Return what the card says in a position. Raises `SeatError` unless the second player is to move."""
    current = Position(position, table.rules)
    if current.side_to_move != 1:
        raise SeatError(
            f"the card is for the player who moves second, and here {current.players.name(0)} is to move"
        )
    rule, moves = card_moves(current)
    options, names = table.action_plies(current), list(map(str, moves))
    if moves and all(options[move.action_index] % 2 for move in moves):
        return CardAdvice(rule, names, True, REASONS[table.rules][rule - 1], table.rules)
    if table.probe(current).outcome == "win":
        best = list(map(str, table.best_moves(current)))
        return CardAdvice(None, best, True, OFF_THE_CARD, table.rules)
    if current.is_over:
        return CardAdvice(None, [], False, GAME_OVER, table.rules)
    return CardAdvice(rule or None, names, False, WIN_IS_GONE, table.rules)
