"""The published mirror rule, which always wins under no-repeats and can lose under the standard rules."""

from ...game import Move, Position
from ...game.kernels.rules import ACTION_BITS, completing_actions, legal_actions
from ...game.move import MOVES
from ...game.position import position_at
from ...game.qfen import LETTERS
from ..errors import SeatError

# Flipping these bits of an action swaps A with B and C with D, and crosses the quadrant diagonally.
_MIRROR = 0b01_0101


def mirror(position: Position, last_move: Move | None) -> Move:
    """Antonio Carlucci's rule for the second player.

    Complete a zone if possible; else play the partner shape in the opposite cell of the same quadrant.
    """
    if last_move is None:
        raise SeatError("the mirror rule answers the opponent's move, so it is for the second player only")
    completing = position.completing_moves()
    return completing[0] if completing else MOVES[last_move.action_index ^ _MIRROR]


def mirror_rule(state: int) -> tuple[int, int]:
    """The same from the board alone: step 1 or 2 and its set of actions, or 0 and none if neither applies."""
    if completing := completing_actions(state):
        return 1, completing
    cells = position_at(state).qfen.replace("/", "")
    pieces = {16 * LETTERS.index(letter) + cell for cell, letter in enumerate(cells) if letter != "."}
    # A piece's bit 6 is its side.
    unanswered = [piece ^ _MIRROR for piece in pieces if piece ^ _MIRROR ^ 64 not in pieces]
    actions = legal_actions(state) & ACTION_BITS[unanswered[0]] if len(unanswered) == 1 else 0
    return 2 * bool(actions), actions
