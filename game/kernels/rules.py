"""The rules, as kernels over boards.

A board is one integer that holds the number of its rules and the layer of each shape. So boards compare as
their layers do, in order, and whatever is made from a board keeps its rules:

    bits  63..60   59..48    47..32    31..16    15..0
           rules  shape A   shape B   shape C   shape D

An action is 16 * shape + cell, and a set of actions is a signed 64-bit mask. Unless it says otherwise, a
function here expects a reachable board and a legal action.
"""

import numpy as np
from numpy.typing import NDArray

from ...runtime.compiling.decorators import helper, kernel, trailing_zeros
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

Boards = NDArray[np.int64]

NO_BOARD = -1
ACTION_COUNT = 64
ACTION_BITS: list[int] = (1 << np.arange(ACTION_COUNT)).tolist()  # signed, as the kernels have them
MAX_PLY = 16
RULES_SHIFT = 60


@helper
def pack(a: int, b: int, c: int, d: int) -> int:
    return a << 48 | b << 32 | c << 16 | d


@helper
def unpack(board: int) -> tuple[int, int, int, int]:
    return board >> 48 & 0xFFF, board >> 32 & 0xFFFF, board >> 16 & 0xFFFF, board & 0xFFFF


EMPTY_BOARD = pack(EMPTY_LAYER, EMPTY_LAYER, EMPTY_LAYER, EMPTY_LAYER)


@kernel
def ply_of(board: int) -> int:
    """The number of pieces on the board. Its lowest bit is the side to move."""
    a, b, c, d = unpack(board)
    return int(PIECE_COUNT[a] + PIECE_COUNT[b] + PIECE_COUNT[c] + PIECE_COUNT[d])


@kernel
def completed_zones(board: int) -> int:
    """A zone has four cells, so it is complete when all four shapes touch it."""
    a, b, c, d = unpack(board)
    return int(ZONES_TOUCHED[a] & ZONES_TOUCHED[b] & ZONES_TOUCHED[c] & ZONES_TOUCHED[d])


@helper
def is_reachable(board: int) -> bool:
    """Whether some game arrives at four allowed layers that do not overlap."""
    a, b, c, d = unpack(board)
    lead = LEAD[a] + LEAD[b] + LEAD[c] + LEAD[d]
    if lead < 0 or lead > 1:
        return False
    mover = 1 - lead
    movers_cells = OWN_CELLS[a, mover] | OWN_CELLS[b, mover] | OWN_CELLS[c, mover] | OWN_CELLS[d, mover]
    zones = completed_zones(board)
    # The game stops at a complete zone, so the last piece must have completed them all.
    return bool((zones == 0) | (movers_cells & CELLS_IN_EVERY[zones] != 0))


@helper
def layer_of(first_players_cells: int, second_players_cells: int) -> int:
    """The layer of any two 16-bit masks, or NO_LAYER."""
    return int(LAYER_OF[PLACEMENT_OF[first_players_cells], PLACEMENT_OF[second_players_cells]])


@helper
def board_of(a: int, b: int, c: int, d: int, rules: int) -> int:
    """The board of any four results of `layer_of`, or NO_BOARD if no game reaches it."""
    if a | b | c | d == NO_LAYER:  # which has every bit set
        return NO_BOARD
    overlap = CELLS[a] + CELLS[b] + CELLS[c] + CELLS[d] != CELLS[a] | CELLS[b] | CELLS[c] | CELLS[d]
    is_allowed = IS_ALLOWED[rules, a] & IS_ALLOWED[rules, b] & IS_ALLOWED[rules, c] & IS_ALLOWED[rules, d]
    board = rules << RULES_SHIFT | pack(a, b, c, d)
    return board if is_allowed and not overlap and is_reachable(board) else NO_BOARD


@kernel
def legal_actions(board: int) -> int:
    """The set of legal actions, which is empty when the game is over."""
    if completed_zones(board):
        return 0
    a, b, c, d = unpack(board)
    rules, side = board >> RULES_SHIFT, ply_of(board) & 1
    taken = CELLS[a] | CELLS[b] | CELLS[c] | CELLS[d]
    allowed = pack(
        OPEN_CELLS[rules, d, side],
        OPEN_CELLS[rules, c, side],
        OPEN_CELLS[rules, b, side],
        OPEN_CELLS[rules, a, side],
    )
    return allowed & ~pack(taken, taken, taken, taken)


@kernel
def completing_actions(board: int) -> int:
    """The legal actions that complete a zone."""
    a, b, c, d = unpack(board)
    za, zb, zc, zd = ZONES_TOUCHED[a], ZONES_TOUCHED[b], ZONES_TOUCHED[c], ZONES_TOUCHED[d]
    return legal_actions(board) & pack(
        CELLS_IN_ANY[za & zb & zc],
        CELLS_IN_ANY[za & zb & zd],
        CELLS_IN_ANY[za & zc & zd],
        CELLS_IN_ANY[zb & zc & zd],
    )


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
def board_after(board: int, action: int) -> int:
    shift = 48 - (action & 0b110000)
    layer = board >> shift & 0xFFF
    return board + (int(LAYER_AFTER[layer, ply_of(board) & 1, action & 0b1111] - layer) << shift)


@kernel
def try_action(board: int, action: int) -> int:
    """The board after any action from 0 to 63, or NO_BOARD if it is illegal."""
    return board_after(board, action) if legal_actions(board) >> action & 1 else NO_BOARD
