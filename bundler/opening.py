"""quantik.bin: the distances of the opening, in a table that holds no keys.

Each position hashes to three 4-bit slots whose XOR is its distance. docs/porting.md is the specification.
"""

import math
import struct
from functools import reduce
from typing import Any

import numpy as np
from numpy.typing import NDArray

from ..game.kernels.distance import MAX_DISTANCE
from ..game.kernels.geometry import BOARD_SYMMETRIES
from ..game.notation.arrays import BoardArray
from ..lookup import Tablebase
from ..lookup.scan import select_positions

MAGIC = b"QNTK"
VERSIONS = {"standard": 1, "no-repeats": 2}
MOST_PIECES = 6

Words = NDArray[np.uint32]

_SLOTS_PER_POSITION = 1.23  # about the fewest with which three hashes can be solved


def _mix(words: NDArray[Any]) -> Words:
    for _ in range(2):
        words = (words ^ words >> 16) * np.uint32(0x045D9F3B)
    return np.asarray(words ^ words >> 16)


def _hashes(boards: BoardArray, seed: int) -> Words:
    """Sums forget the order of the shapes and of the symmetries, so all images of a position hash alike."""
    masks, inverse = np.unique(boards, return_inverse=True)
    images = ((masks[:, None] >> np.arange(16) & 1) @ (1 << BOARD_SYMMETRIES.T)).astype(np.uint32)
    pieces = inverse.reshape(-1, 2, 4)
    second_to_move = np.bitwise_count(boards).sum(axis=1) % 2 == 1
    pieces[second_to_move] = pieces[second_to_move, ::-1]
    layers = (_mix((images[mine] | images[theirs] << 16) ^ np.uint32(seed)) for mine, theirs in pieces.T)
    hashes: Words = _mix(reduce(np.add, layers)).sum(axis=1, dtype=np.uint32)
    return hashes


def _slots_of(hashes: Words, third: int) -> list[list[int]]:
    slots = [part * third + _mix(hashes + np.uint32(part)) % third for part in range(3)]
    return list(np.transpose(slots).tolist())


def _solve(slots: list[list[int]], distances: list[int], size: int) -> list[int] | None:
    """The slots' values, or None if these hashes allow none."""
    users: list[set[int]] = [set() for _ in range(size)]
    for position, own in enumerate(slots):
        for slot in own:
            users[slot].add(position)
    # A position that has a slot to itself can be settled last, whatever the others need: set it aside.
    set_aside, waiting = [], list(range(size))
    for slot in waiting:
        if len(users[slot]) == 1:
            (position,) = users[slot]
            set_aside.append((position, slot))
            for other in slots[position]:
                users[other].remove(position)
                waiting.append(other)
    if len(set_aside) < len(slots):
        return None
    values = [0] * size
    for position, slot in reversed(set_aside):
        a, b, c = slots[position]
        values[slot] = distances[position] ^ values[a] ^ values[b] ^ values[c]
    return values


def opening_data(table: Tablebase) -> bytes:
    boards = select_positions(table, range(MOST_PIECES + 1), range(2, MAX_DISTANCE + 1))
    distances = table.probe_many(boards).tolist()
    third = 2 * math.ceil(_SLOTS_PER_POSITION * len(boards) / 6)
    for seed in range(1, 100):
        if values := _solve(_slots_of(_hashes(boards, seed), third), distances, 3 * third):
            pairs = bytes(low | high << 4 for low, high in zip(values[0::2], values[1::2], strict=True))
            return MAGIC + struct.pack("<3I", VERSIONS[table.rules], seed, third) + pairs
    raise AssertionError("about every other seed works")
