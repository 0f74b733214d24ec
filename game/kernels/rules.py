"""The rules, as kernels over states.

A state is a position as one integer, which holds the number of its rules and the layer of each shape. So
states compare as their layers do, in order, and whatever is made from a state keeps its rules:

    bits  63..60   59..48    47..32    31..16    15..0
           rules  shape A   shape B   shape C   shape D

An action is 16 * shape + cell, and a set of actions is a signed 64-bit mask. Unless it says otherwise, a
function here expects a reachable state and a legal action.
"""

import numpy as np
from numpy.typing import NDArray

from ...runtime.compiling.decorators import helper, kernel, trailing_zeros
from .distance import UNSEEN
from .layers import (
    CELLS,
    CELLS_IN_ANY,
    CELLS_IN_EVERY,
    EMPTY_LAYER,
    IS_ALLOWED,
    LAYER_AFTER,
    LAYER_OF,
    LEAD,
    NO_LAYER,
    OPEN_CELLS,
    OWN_CELLS,
    PIECE_COUNT,
    PLACEMENT_OF,
    ZONES_TOUCHED,
)

States = NDArray[np.int64]

NO_STATE = -1
ACTION_COUNT = 64
ACTION_BITS: list[int] = (1 << np.arange(ACTION_COUNT)).tolist()  # signed, as the kernels have them
MAX_PIECES = 16
RULES_SHIFT = 60


@helper
def pack(a: int, b: int, c: int, d: int) -> int:
    return a << 48 | b << 32 | c << 16 | d


@helper
def unpack(state: int) -> tuple[int, int, int, int]:
    return state >> 48 & 0xFFF, state >> 32 & 0xFFFF, state >> 16 & 0xFFFF, state & 0xFFFF


EMPTY_STATE = pack(EMPTY_LAYER, EMPTY_LAYER, EMPTY_LAYER, EMPTY_LAYER)


@kernel
def piece_count(state: int) -> int:
    """The number of pieces on the board. Its lowest bit is the side to move."""
    a, b, c, d = unpack(state)
    return int(PIECE_COUNT[a] + PIECE_COUNT[b] + PIECE_COUNT[c] + PIECE_COUNT[d])


@kernel
def completed_zones(state: int) -> int:
    """A zone has four cells, so it is complete when all four shapes touch it."""
    a, b, c, d = unpack(state)
    return int(ZONES_TOUCHED[a] & ZONES_TOUCHED[b] & ZONES_TOUCHED[c] & ZONES_TOUCHED[d])


@helper
def is_reachable(state: int) -> bool:
    """Whether some game arrives at four allowed layers that do not overlap."""
    a, b, c, d = unpack(state)
    lead = LEAD[a] + LEAD[b] + LEAD[c] + LEAD[d]
    if lead < 0 or lead > 1:
        return False
    mover = 1 - lead
    movers_cells = OWN_CELLS[a, mover] | OWN_CELLS[b, mover] | OWN_CELLS[c, mover] | OWN_CELLS[d, mover]
    zones = completed_zones(state)
    # The game stops at a complete zone, so the last piece must have completed them all.
    return bool((zones == 0) | (movers_cells & CELLS_IN_EVERY[zones] != 0))


@helper
def layer_of(first_players_cells: int, second_players_cells: int) -> int:
    """The layer of any two 16-bit masks, or NO_LAYER."""
    return int(LAYER_OF[PLACEMENT_OF[first_players_cells], PLACEMENT_OF[second_players_cells]])


@helper
def state_of_layers(a: int, b: int, c: int, d: int, rules: int) -> int:
    """The state of any four results of `layer_of`, or NO_STATE if no game reaches it."""
    if a | b | c | d == NO_LAYER:  # which has every bit set
        return NO_STATE
    overlap = CELLS[a] + CELLS[b] + CELLS[c] + CELLS[d] != CELLS[a] | CELLS[b] | CELLS[c] | CELLS[d]
    is_allowed = IS_ALLOWED[rules, a] & IS_ALLOWED[rules, b] & IS_ALLOWED[rules, c] & IS_ALLOWED[rules, d]
    state = rules << RULES_SHIFT | pack(a, b, c, d)
    return state if is_allowed and not overlap and is_reachable(state) else NO_STATE


@kernel
def legal_actions(state: int) -> int:
    """The set of legal actions, which is empty when the game is over."""
    if completed_zones(state):
        return 0
    a, b, c, d = unpack(state)
    rules, side = state >> RULES_SHIFT, piece_count(state) & 1
    taken = CELLS[a] | CELLS[b] | CELLS[c] | CELLS[d]
    allowed = pack(
        OPEN_CELLS[rules, d, side],
        OPEN_CELLS[rules, c, side],
        OPEN_CELLS[rules, b, side],
        OPEN_CELLS[rules, a, side],
    )
    return allowed & ~pack(taken, taken, taken, taken)


@kernel
def completing_actions(state: int) -> int:
    """The legal actions that complete a zone."""
    a, b, c, d = unpack(state)
    za, zb, zc, zd = ZONES_TOUCHED[a], ZONES_TOUCHED[b], ZONES_TOUCHED[c], ZONES_TOUCHED[d]
    return legal_actions(state) & pack(
        CELLS_IN_ANY[za & zb & zc],
        CELLS_IN_ANY[za & zb & zd],
        CELLS_IN_ANY[za & zc & zd],
        CELLS_IN_ANY[zb & zc & zd],
    )


@helper
def distance_at_sight(state: int) -> int:
    """0 for a finished game, 1 if a move completes a zone, and else UNSEEN. Most positions are 0 or 1."""
    if completing_actions(state):
        return 1
    return UNSEEN if legal_actions(state) else 0


@helper
def take_action(actions: int) -> tuple[int, int]:
    """Split a set of actions into its lowest action and the rest. For kernels only."""
    return trailing_zeros(actions), actions & (actions - 1)


@helper
def count_bits(bits: int) -> int:
    """The size of a set of actions or cells. For kernels only."""
    count = 0
    while bits:
        count, bits = count + 1, bits & (bits - 1)
    return count


@kernel
def list_actions(actions: int, members: bytearray) -> int:
    """Write a set's actions in ascending order, and return their number."""
    count = 0
    while actions:
        members[count], actions = take_action(actions)
        count += 1
    return count


@helper
def state_after(state: int, action: int) -> int:
    shift = 48 - (action & 0b110000)
    layer = state >> shift & 0xFFF
    return state + (int(LAYER_AFTER[layer, piece_count(state) & 1, action & 0b1111] - layer) << shift)


@kernel
def try_action(state: int, action: int) -> int:
    """The state after any action from 0 to 63, or NO_STATE if it is illegal."""
    return state_after(state, action) if legal_actions(state) >> action & 1 else NO_STATE
