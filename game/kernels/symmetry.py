"""The canonical form of a state under all 3,072 symmetries: 128 of the board times 24 of the shapes.

Sorting a state's layers removes the shape symmetry. The canonical state is the least sorted state among
the 128 images.
"""

from itertools import permutations

import numpy as np

from ...runtime.compiling.decorators import helper, kernel
from .geometry import BOARD_SYMMETRIES
from .layers import EMPTY_LAYER, IMAGE, LAYER_COUNT, LEADER
from .rules import RULES_SHIFT, pack, unpack

_RULES_BITS = -1 << RULES_SHIFT

_SHAPE_ORDERS = np.array(list(permutations(range(4))))
"""[order, new shape]: the old shape."""

_NEW_SHAPES = np.array([[order.index(shape) for shape in range(4)] for order in _SHAPE_ORDERS.tolist()])
"""[order, old shape]: the new shape."""

SYMMETRY_COUNT = len(_SHAPE_ORDERS) * len(BOARD_SYMMETRIES)
"""A symmetry's number is 128 * its order of the shapes + its board symmetry."""

# The axes are: order of the shapes, board symmetry, old shape, old cell.
_new_actions = 16 * _NEW_SHAPES[:, None, :, None] + BOARD_SYMMETRIES[None, :, None, :]
ACTION_IMAGES = _new_actions.reshape(SYMMETRY_COUNT, -1).astype(np.int8)
"""[symmetry, action]: the action that it becomes."""

# The symmetries that turn a layer into its orbit's leader are _TO_LEADER[_FROM[layer]:_FROM[layer + 1]].
_layers, _symmetries = np.nonzero(LEADER[:, None] == IMAGE)
_TO_LEADER = _symmetries.astype(np.uint8)
_FROM = np.searchsorted(_layers, np.arange(LAYER_COUNT + 1)).astype(np.int32)


@helper
def _sorted_three(p: int, q: int, r: int) -> int:
    low, high = min(min(p, q), r), max(max(p, q), r)
    return low << 32 | (p + q + r - low - high) << 16 | high


@helper
def _least_image_led_by(layer: int, x: int, y: int, z: int) -> int:
    """The least sorted state among the images in which `layer` becomes its orbit's leader."""
    least = 1 << 48
    for entry in range(_FROM[layer], _FROM[layer + 1]):
        symmetry = _TO_LEADER[entry]
        least = min(least, _sorted_three(IMAGE[x, symmetry], IMAGE[y, symmetry], IMAGE[z, symmetry]))
    return int(LEADER[layer]) << 48 | least


@helper
def _sorted_layers(state: int) -> tuple[int, int, int, int]:
    a, b, c, d = unpack(state)
    a, b, c, d = min(a, b), max(a, b), min(c, d), max(c, d)
    a, c, b, d = min(a, c), max(a, c), min(b, d), max(b, d)
    return a, min(b, c), max(b, c), d


@kernel
def canonical(state: int) -> int:
    """The least image of any four layers.

    It starts with the leader of the lowest orbit present, so only the few symmetries that take a layer of
    that orbit to its leader need trying.
    """
    a, b, c, d = _sorted_layers(state)
    if a == EMPTY_LAYER:
        return state
    leader = LEADER[a]
    least = 1 << 62
    for _ in range(4):
        least = min(least, _least_image_led_by(a, b, c, d))
        a, b, c, d = b, c, d, a
        if LEADER[a] != leader:
            break
    return state & _RULES_BITS | least


@kernel
def image_of(state: int, symmetry: int) -> int:
    """The state that one of the 3,072 symmetries turns a state into."""
    order, turn = _SHAPE_ORDERS[symmetry // len(BOARD_SYMMETRIES)], symmetry % len(BOARD_SYMMETRIES)
    layers = unpack(state)
    a, b, c, d = layers[order[0]], layers[order[1]], layers[order[2]], layers[order[3]]
    return state & _RULES_BITS | pack(IMAGE[a, turn], IMAGE[b, turn], IMAGE[c, turn], IMAGE[d, turn])
