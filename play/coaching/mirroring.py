"""The published mirror rule, which always wins under no-repeats and can lose under the standard rules."""

from ...game import Move, Position
from ...game.kernels.rules import ACTION_BITS, completing_actions, legal_actions
from ...game.move import first_move_in
from ...game.notation.qfen import pieces_on, write_qfen
from ...game.position import state_of
from ..errors import SeatError

NO_STEP, COMPLETE, MIRROR = range(3)

# Flipping these bits of an action swaps A with B and C with D, and crosses the quadrant diagonally.
_MIRROR_BITS = 0b01_0101


def _follow_rule(state: int, last_action: int | None) -> tuple[int, int]:
    """The step of the rule that applies, and its set of actions."""
    if completing := completing_actions(state):
        return COMPLETE, completing
    if last_action is None:
        return NO_STEP, 0
    return MIRROR, ACTION_BITS[last_action ^ _MIRROR_BITS]


def mirror(position: Position, last_move: Move | None) -> Move:
    """Antonio Carlucci's rule for the second player.

    Complete a zone if possible; else play the partner shape in the opposite cell of the same quadrant.
    """
    if last_move is None:
        raise SeatError("the mirror rule answers the opponent's move, so it is for the second player only")
    _, actions = _follow_rule(state_of(position), last_move.action_index)
    return first_move_in(actions)


def _unanswered_action(state: int) -> int | None:
    """The action that placed the only piece without a mirror image, or None if there is no single one."""
    pieces = pieces_on(write_qfen(state))
    unanswered = [action for side, action in pieces if (1 - side, action ^ _MIRROR_BITS) not in pieces]
    return unanswered[0] if len(unanswered) == 1 else None


def mirror_step(state: int) -> tuple[int, int]:
    """The step that applies and its legal actions, where the last move has to be read off the board."""
    step, actions = _follow_rule(state, _unanswered_action(state))
    actions &= legal_actions(state)
    return (step, actions) if actions else (NO_STEP, 0)
