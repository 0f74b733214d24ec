"""Blocks in memory, laid out so that finding a position costs two cache misses.

`starts[block]` is where the block's segment begins in `words`, or 0 until it is added. A segment is:

    slots      where the run of each possible third layer begins, the last layer first; slot 0 is the end
    entries    a word per position: its fourth layer and its distance, ascending within a run

For example, take a block in which four layers may come third. Call them P, Q, R and S, in ascending order.
They have the slots 4, 3, 2 and 1. The block has three positions: (P, 70) with distance 3, (P, 95) with
distance 1, and (R, 99) with distance 0. Its segment is:

    index     0     1    2    3    4  |    5        6        7
    meaning  end    S    R    Q    P  |   P's run           R's run
    word      8     8    7    7    5  | (70, 3)  (95, 1)  (99, 0)

A slot's run ends where the run of the slot before it begins. So P's run is from 5 up to 7, and Q's is empty.
"""

import numpy as np
from numpy.typing import NDArray

from ..game.kernels.layers import CELLS, LAYER_COUNT
from ..game.kernels.rules import RULES_SHIFT, States, pack, piece_count, unpack
from ..runtime.compiling.decorators import batch_kernel, helper
from ..runtime.locks import fork_safe_lock
from .format import Distances
from .order import BLOCK_LIMIT, LEADERS, block_of

Words = NDArray[np.uint16]
Arrays = tuple[NDArray[np.int32], Words]

# [block of a leader and a layer]: how many layers from that one on do not overlap the leader.
_fits = (CELLS[LEADERS, None] & CELLS) == 0
_SLOT = np.cumsum(_fits[:, ::-1], axis=1)[:, ::-1].astype(np.int16).ravel()
# [leader, slot]: the third layer that has that slot.
_THIRD = np.zeros((len(LEADERS), LAYER_COUNT + 1), np.int16)
_orbits, _thirds = np.nonzero(_fits)
_THIRD[_orbits, _SLOT[_orbits * LAYER_COUNT + _thirds]] = _thirds

_DISTANCE_BITS = 4
_DISTANCE_MASK = (1 << _DISTANCE_BITS) - 1
_CAPACITY = 24_000_000  # words, a little more than all blocks take; untouched pages cost nothing

_adding = fork_safe_lock()


@helper
def _slot_of(canonical_state: int) -> int:
    first, _, third, fourth = unpack(canonical_state)
    return int(_SLOT[block_of(pack(first, third, third, fourth))])


@batch_kernel
def _fill_segment(block: int, states: States, distances: Distances, segment: Words) -> None:
    first_entry, row = _SLOT[block] + 1, 0
    for slot in range(first_entry - 1, -1, -1):
        segment[slot] = first_entry + row
        while row < len(states) and _slot_of(states[row]) == slot:
            fourth = unpack(states[row])[3]
            segment[first_entry + row] = (fourth << _DISTANCE_BITS) | distances[row]
            row += 1


class Index:
    """Blocks may be added from any thread, while kernels read those already there."""

    def __init__(self) -> None:
        self.arrays: Arrays = np.zeros(BLOCK_LIMIT, np.int32), np.zeros(_CAPACITY, np.uint16)
        self._end = 1

    def __contains__(self, block: int) -> bool:
        return bool(self.arrays[0][block])

    def add(self, block: int, states: States, distances: Distances) -> None:
        starts, words = self.arrays
        size = int(_SLOT[block]) + 1 + len(states)
        segment = np.empty(size, np.uint16)
        _fill_segment(block, states, distances, segment)
        with _adding:
            if not starts[block]:
                words[self._end : self._end + size] = segment
                starts[block], self._end = self._end, self._end + size

    def distances(self, block: int) -> Distances:
        starts, words = self.arrays
        segment = words[starts[block] :]
        return (segment[_SLOT[block] + 1 : segment[0]] & _DISTANCE_MASK).astype(np.uint8)


@helper
def _pack_location(first_entry: int, run_length: int, fourth: int) -> int:
    """A location says which run of `words` to search, and for which fourth layer."""
    return (first_entry << 32) | (run_length << 16) | fourth


@helper
def _unpack_location(location: int) -> tuple[int, int, int]:
    return location >> 32, (location >> 16) & 0xFFFF, location & 0xFFFF


@helper
def locate(arrays: Arrays, canonical_state: int) -> int:
    """A reachable state's location, or `~block`, which is negative, if its block is yet to be added."""
    starts, words = arrays
    block = block_of(canonical_state)
    start, slot, fourth = starts[block], _slot_of(canonical_state), unpack(canonical_state)[3]
    begin, end = np.int64(words[start + slot]), np.int64(words[start + slot - 1])
    return _pack_location(int(start + begin), int(end - begin), fourth) if start else ~block


@helper
def _entry_at(words: Words, location: int) -> int:
    entry, length, fourth = _unpack_location(location)
    while length > 1:
        half = length >> 1
        entry += half * ((words[entry + half] >> _DISTANCE_BITS) <= fourth)
        length -= half
    return entry


@helper
def distance_at(arrays: Arrays, location: int) -> int:
    """The distance at a result of `locate`. A negative one passes through."""
    words = arrays[1]
    return location if location < 0 else int(words[_entry_at(words, location)] & _DISTANCE_MASK)


@helper
def store_distance(arrays: Arrays, location: int, distance: int) -> None:
    words = arrays[1]
    entry = _entry_at(words, location)
    words[entry] = (words[entry] & ~_DISTANCE_MASK) | distance


@batch_kernel
def select_states(
    arrays: Arrays, blocks: NDArray[np.int64], rules: int, pieces: int, distances: int, states: States
) -> int:
    """List the states of added blocks, in order, whose pieces and distance are in those sets of bits."""
    starts, words = arrays
    count = 0
    for block in blocks:
        segment, slot = words[starts[block] :], _SLOT[block]
        orbit, second = block // LAYER_COUNT, block % LAYER_COUNT
        for entry in range(slot + 1, segment[0]):
            if (distances >> (segment[entry] & _DISTANCE_MASK)) & 1:
                while segment[slot - 1] <= entry:
                    slot -= 1
                state = pack(LEADERS[orbit], second, _THIRD[orbit, slot], segment[entry] >> _DISTANCE_BITS)
                states[count] = (rules << RULES_SHIFT) | state
                count += (pieces >> piece_count(state)) & 1
    return count
