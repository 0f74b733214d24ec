"""The card: a winning strategy for the second player that needs no table. docs/strategies.md has it in words.

A move is safe if the opponent cannot then complete a zone. Under no-repeats, the card is the mirror rule.
"""

from collections import Counter, defaultdict
from functools import cache

from ...game import GameOverError, Move, Position
from ...game.kernels.geometry import ALL_CELLS
from ...game.kernels.layers import OWN_CELLS
from ...game.kernels.rules import (
    ACTION_BITS,
    RULES_SHIFT,
    completing_actions,
    count_bits,
    legal_actions,
    state_after,
    take_action,
    unpack,
)
from ...game.kernels.symmetry import ACTION_IMAGES, image_of
from ...game.move import first_move_in, moves_in
from ...game.position import PositionLike, state_of
from ...runtime.compiling.decorators import helper, kernel
from .mirroring import mirror_step

NO_RULE, COMPLETE, PICTURE, CORNER, MIRROR, SQUEEZE = range(6)

PICTURES = {"A.../..../..aB/....": "Ca4", "A.../..bC/..aD/....": "Cb1", "A.../..B./.da./Cb.C": "Ad2"}
"""The positions in which the other rules go wrong, and the move for each."""

_LEFT_CELLS = 0x5555  # columns a and c; each cell's twin is the next one


@helper
def _safe_actions(state: int) -> int:
    actions, safe = legal_actions(state), 0
    while actions:
        action, actions = take_action(actions)
        safe |= (completing_actions(state_after(state, action)) == 0) << action
    return safe


@helper
def _count_cells(actions: int) -> int:
    return count_bits((actions | actions >> 16 | actions >> 32 | actions >> 48) & ALL_CELLS)


@helper
def _is_mirrored(state: int) -> bool:
    """Whether every piece has its partner, in the other colour, on its twin."""
    layers = unpack(state)
    for shape in range(4):
        cells, partners = OWN_CELLS[layers[shape], 0], OWN_CELLS[layers[shape ^ 1], 1]
        if partners != (cells & _LEFT_CELLS) << 1 | cells >> 1 & _LEFT_CELLS:
            return False
    return True


@kernel
def _rule_without_pictures(state: int) -> tuple[int, int]:
    if completing_actions(state):
        return COMPLETE, completing_actions(state)
    actions, fewest_cells, tightest, mirroring = _safe_actions(state), 17, 0, 0
    while actions:
        action, actions = take_action(actions)
        child = state_after(state, action)
        cells = _count_cells(_safe_actions(child))
        if cells < fewest_cells:
            fewest_cells, tightest = cells, 0
        tightest |= (cells == fewest_cells) << action
        mirroring |= _is_mirrored(child) << action
    if fewest_cells == 0:
        return CORNER, tightest
    if mirroring:
        return MIRROR, mirroring
    return SQUEEZE if tightest else NO_RULE, tightest


@cache
def _pictured_states() -> dict[int, int]:
    """Each picture under every symmetry, with the set of its moves."""
    shown: dict[int, int] = defaultdict(int)
    for qfen, name in PICTURES.items():
        state, action = state_of(qfen), Move.parse(name).action_index
        for symmetry, turned_action in enumerate(ACTION_IMAGES[:, action].tolist()):
            shown[image_of(state, symmetry)] |= ACTION_BITS[turned_action]
    return dict(shown)


def card_moves(position: PositionLike) -> tuple[int, list[Move]]:
    """The number of the first rule that applies and the moves that it allows, or 0 and none."""
    rule, actions = _first_rule(state_of(position))
    return rule, moves_in(actions)


def _first_rule(state: int) -> tuple[int, int]:
    if state >> RULES_SHIFT:
        return mirror_step(state)
    pictured = _pictured_states().get(state)  # no picture has a zone to complete
    return (PICTURE, pictured) if pictured else _rule_without_pictures(state)


def card(position: Position, last_move: Move | None = None, tally: Counter[int] | None = None) -> Move:
    """Return the card's move, without a table. If no rule applies, return the first legal move.

    `tally` counts how often each rule is used. Raises `GameOverError` if the game is over.
    """
    state = state_of(position)
    rule, actions = _first_rule(state)
    if tally is not None:
        tally[rule] += 1
    actions = actions or legal_actions(state)
    if not actions:
        raise GameOverError("the game is over, so there is no move to make")
    return first_move_in(actions)
