"""Boards and sets of actions as the arrays that a network takes."""

from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from ...runtime.compiling.decorators import batch_kernel
from ...runtime.parallel import for_all_rows
from ..errors import NotationError
from ..kernels.geometry import ALL_CELLS
from ..kernels.layers import OWN_CELLS
from ..kernels.rules import ACTION_COUNT, States, piece_count, take_action, unpack
from ..notation.arrays import refuse_narrow_type
from .batch import read_positions
from .columns import column_of, is_column
from .entries import Positions

_MASK, _OCTET = np.dtype("<u8"), np.dtype(np.uint8)
_MISSING = "a mask of actions is missing; leave out such rows"


@batch_kernel
def _fill_planes(states: States, planes: NDArray[np.float32]) -> None:
    for row in range(len(states)):
        layers, mover = unpack(states[row]), piece_count(states[row]) & 1
        for plane in range(8):
            cells = OWN_CELLS[layers[plane & 3], mover ^ (plane >> 2)] & ALL_CELLS
            while cells:
                cell, cells = take_action(cells)
                planes[row, plane, cell] = 1


def board_planes(boards: Positions) -> NDArray[np.float32]:
    """Return an array of shape (n, 8, 4, 4), with a 1 at `[position, plane, row, column]` for each piece.

    The planes are the four shapes of the player to move, and then those of the opponent. A board array may
    have any integer type of 16 bits or more. Raises `NotationError` or `IllegalPositionError`.
    """
    states = read_positions(boards)
    planes = np.zeros((len(states), 8, 16), np.float32)
    for_all_rows(lambda part: _fill_planes(states[part], planes[part]), len(states))
    return planes.reshape(-1, 8, 4, 4)


def _array_of_masks(masks: Any) -> NDArray[Any]:
    if type(masks) is np.ndarray:
        return masks
    if is_column(masks):
        numbers = column_of(masks).numbers()
        if np.ma.is_masked(masks) or (numbers and numbers.missing.any()):
            raise NotationError(_MISSING)
        return numbers.values if numbers else np.asarray(masks)
    is_list = isinstance(masks, list | tuple)
    if is_list and all(type(mask) is int and 0 <= mask < 1 << ACTION_COUNT for mask in masks):
        return np.array(masks, _MASK)  # NumPy would make floats if only some masks need all 64 bits.
    if is_list and any(mask is None for mask in masks):
        raise NotationError(_MISSING)
    return np.asarray(masks)


def action_flags(masks: ArrayLike) -> NDArray[np.uint8]:
    """Return the masks with one more axis of length 64, which has a 1 for each action in the mask.

    The masks are `uint64`, or `int64` with the same bits. Raises `NotationError` for any other type, and
    for a missing mask.
    """
    array = _array_of_masks(masks)
    if array.dtype.kind not in "iu":
        raise NotationError(f"a mask of actions is an integer, but these are {array.dtype}")
    advice = "JAX cuts uint64 to uint32, so call action_flags on the NumPy array first"
    refuse_narrow_type(array.dtype, ACTION_COUNT, "a mask of actions", advice)
    octets = np.ascontiguousarray(array, _MASK).view(_OCTET)
    return np.unpackbits(octets, bitorder="little").reshape((*array.shape, ACTION_COUNT))
