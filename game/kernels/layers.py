"""Layers: the 2,001 legal ways for one shape to lie on the board, and tables that describe them.

A position is four layers, one per shape. The two rules of placement (two pieces each, and no zone shared
with the opponent's piece of that shape) concern one layer at a time, so they live here, as the choice of
which layers exist. The no-repeats rules differ only in allowing fewer of them.

Layers are numbered orbit by orbit, an orbit being the layers that board symmetries turn into each other.
The numbering is part of the file format: see docs/how-it-works.md.

All tables are signed, because Numba turns a mix of signed and unsigned integers into floats, and
contiguous, or it cannot cache the kernels that use them.
"""

from itertools import combinations

import numpy as np
from numpy.typing import NDArray

from .geometry import ALL_CELLS, BOARD_SYMMETRIES, PIECES_PER_SHAPE, ZONES

NO_LAYER = -1

_CELL_BITS = 1 << np.arange(16)
_ZONE_BITS = 1 << np.arange(len(ZONES))
_ZONE_CELLS = np.array(list(ZONES.values()))

# A placement is the set of cells where one player has one shape.
_PLACEMENTS = np.sort(
    [sum(bits) for count in range(PIECES_PER_SHAPE + 1) for bits in combinations(_CELL_BITS.tolist(), count)]
)
PLACEMENT_OF = np.full(ALL_CELLS + 1, len(_PLACEMENTS), np.int16)
"""[cells]: the placement's number. Masks with too many pieces share one number that is in no layer."""
PLACEMENT_OF[_PLACEMENTS] = np.arange(len(_PLACEMENTS))


def _zones_touched(cells: NDArray[np.integer]) -> NDArray[np.integer]:
    return np.asarray((cells[:, None] & _ZONE_CELLS != 0) @ _ZONE_BITS)


def _numbered_layers() -> tuple[NDArray[np.integer], NDArray[np.integer], NDArray[np.integer]]:
    """Both players' placements in each layer, in the layers' order, and each placement's images."""
    zones = _zones_touched(_PLACEMENTS)
    first, second = np.nonzero(zones[:, None] & zones == 0)
    images = PLACEMENT_OF[(_PLACEMENTS[:, None] & _CELL_BITS != 0) @ (1 << BOARD_SYMMETRIES.T)]
    pair_images = images[first] * len(_PLACEMENTS) + images[second]
    orbit = pair_images.min(axis=1)
    pieces = np.bitwise_count(_PLACEMENTS[first] | _PLACEMENTS[second]).astype(int)
    # Full layers in large orbits come first: they leave the canonical form the fewest symmetries to try.
    order = np.lexsort((second, first, orbit, -np.bincount(orbit)[orbit], -pieces))
    return first[order], second[order], images


_first, _second, _placement_images = _numbered_layers()
LAYER_COUNT = len(_first)
EMPTY_LAYER = LAYER_COUNT - 1

LAYER_OF = np.full((len(_PLACEMENTS) + 1,) * 2, NO_LAYER, np.int16)
"""[first player's placement, second player's]: the layer, or NO_LAYER."""
LAYER_OF[_first, _second] = np.arange(LAYER_COUNT)

OWN_CELLS = np.stack([_PLACEMENTS[_first], _PLACEMENTS[_second]], axis=1).astype(np.int32)
"""[layer, side]: the cells of that side's pieces."""

CELLS = OWN_CELLS[:, 0] | OWN_CELLS[:, 1]
PIECE_COUNT = np.bitwise_count(CELLS).astype(np.int8)
ZONES_TOUCHED = _zones_touched(CELLS).astype(np.int16)

LEAD = 2 * np.bitwise_count(OWN_CELLS[:, 0]).astype(np.int8) - PIECE_COUNT
"""[layer]: the first player's pieces less the second's."""


def _layers_after() -> NDArray[np.int16]:
    first, second = (PLACEMENT_OF[OWN_CELLS[:, side, None] | _CELL_BITS] for side in (0, 1))
    after = np.stack([LAYER_OF[first, _second[:, None]], LAYER_OF[_first[:, None], second]], axis=1)
    return np.where(CELLS[:, None, None] & _CELL_BITS, NO_LAYER, after).astype(np.int16)


LAYER_AFTER = _layers_after()
"""[layer, side, cell]: the layer once that side adds a piece there, or NO_LAYER."""

IS_ALLOWED = np.stack([np.bitwise_count(CELLS[:, None] & _ZONE_CELLS).max(axis=1) <= most for most in (2, 1)])
"""[rules, layer]. A zone may hold a shape twice under the standard rules, and once under no-repeats."""

OPEN_CELLS = (((LAYER_AFTER != NO_LAYER) & IS_ALLOWED[:, LAYER_AFTER]) @ _CELL_BITS).astype(
    np.int32, order="C"
)
"""[rules, layer, side]: the cells where that side may add a piece, if no other shape is there."""

IMAGE = LAYER_OF[_placement_images[_first], _placement_images[_second]]
"""[layer, symmetry]: the layer that a board symmetry turns it into."""

LEADER = IMAGE.min(axis=1)
"""[layer]: the first layer of its orbit."""

_zone_sets = np.arange(1 << len(ZONES))[:, None] & _ZONE_BITS != 0

CELLS_IN_EVERY = np.bitwise_and.reduce(np.where(_zone_sets, _ZONE_CELLS, ALL_CELLS), axis=1).astype(np.int32)
"""[zones]: the cells that lie in all of them."""

CELLS_IN_ANY = np.bitwise_or.reduce(np.where(_zone_sets, _ZONE_CELLS, 0), axis=1).astype(np.int32)
"""[zones]: the cells that lie in at least one."""
