"""Every canonical position, in ascending order and cut into blocks.

A block is the canonical states that share their first two layers. Table files store values in this order
and no keys, so the order is part of the file format.
"""

import numpy as np
from numpy.typing import NDArray

from ..game.kernels.layers import CELLS, EMPTY_LAYER, IS_ALLOWED, LAYER_COUNT, LEAD, LEADER
from ..game.kernels.rules import RULES_SHIFT, States, is_reachable, pack, unpack
from ..game.kernels.symmetry import canonical
from ..runtime.compiling.decorators import batch_kernel, helper

Layers = NDArray[np.int64]

LEADERS = np.flatnonzero(np.arange(LAYER_COUNT) == LEADER)
_ORBIT = np.searchsorted(LEADERS, LEADER).astype(np.int8)

BLOCK_LIMIT = len(LEADERS) * LAYER_COUNT
"""Block numbers lie below this. Most of them name no position."""

BLOCKS_PER_TASK = 128

_BLOCK_CAPACITY = 1 << 14  # the largest block has 9,053 positions


@helper
def block_of(canonical_state: int) -> int:
    first, second, _, _ = unpack(canonical_state)
    return int(_ORBIT[first]) * LAYER_COUNT + second


@helper
def _list_companions(block: int, first: int, second: int, rules: int, companions: Layers) -> int:
    """List the layers that fit beside the block's two and do not move them into another block."""
    count = 0
    for layer in range(second, LAYER_COUNT):
        if IS_ALLOWED[rules, layer] and not CELLS[layer] & (CELLS[first] | CELLS[second]):
            companions[count] = layer
            count += block_of(canonical(pack(first, second, layer, EMPTY_LAYER))) == block
    return count


@batch_kernel
def _list_states(block: int, rules: int, companions: Layers, fourths: Layers, states: States) -> int:
    # Each list grows by writing an item and then counting it or not, which spares the CPU a branch.
    first, second = LEADERS[block // LAYER_COUNT], block % LAYER_COUNT
    if CELLS[first] & CELLS[second] or not (IS_ALLOWED[rules, first] and IS_ALLOWED[rules, second]):
        return 0
    companion_count = _list_companions(block, first, second, rules, companions)
    count = 0
    for start in range(companion_count):
        third = companions[start]
        # Whatever begins a canonical state is canonical itself.
        beginning = pack(first, second, third, EMPTY_LAYER)
        if canonical(beginning) != beginning:
            continue
        lead = LEAD[first] + LEAD[second] + LEAD[third]
        fourth_count = 0
        for fourth in companions[start:companion_count]:
            fourths[fourth_count] = fourth
            fourth_count += (CELLS[third] & CELLS[fourth] == 0) & (0 <= lead + LEAD[fourth] <= 1)
        for fourth in fourths[:fourth_count]:
            state = rules << RULES_SHIFT | pack(first, second, third, fourth)
            states[count] = state
            count += is_reachable(state) and canonical(state) == state
    return count


def block_states(block: int, rules: int) -> States:
    """The canonical states of any block below BLOCK_LIMIT, ascending."""
    companions, fourths = np.empty((2, LAYER_COUNT), np.int64)
    states = np.empty(_BLOCK_CAPACITY, np.int64)
    return states[: _list_states(block, rules, companions, fourths, states)]


def possible_blocks(rules: int) -> list[int]:
    """Every block that has positions, ascending, among a few that have none."""
    return [
        orbit * LAYER_COUNT + second
        for orbit, first in enumerate(LEADERS.tolist())
        for second in np.flatnonzero(
            (CELLS & CELLS[first] == 0) & IS_ALLOWED[rules] & IS_ALLOWED[rules, first]
        ).tolist()
        if second >= first and canonical(pair := pack(first, second, EMPTY_LAYER, EMPTY_LAYER)) == pair
    ]
