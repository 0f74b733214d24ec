"""Boards and sets of actions as the arrays that a network takes."""

from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from ..runtime.compiling.decorators import batch_kernel
from ..runtime.parallel import for_all_rows
from .batch import Positions, entries_of, read_entries
from .errors import NotationError
from .kernels.geometry import ALL_CELLS
from .kernels.layers import OWN_CELLS
from .kernels.rules import ACTION_COUNT, States, piece_count, take_action, unpack

_MASK, _OCTET = np.dtype("<u8"), np.dtype(np.uint8)


def _too_narrow(kind: np.dtype[Any], bits: int, subject: str, advice: str) -> NotationError:
    return NotationError(f"{subject} needs {bits} bits, so as {kind} it has lost some of them; {advice}")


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
    entries = entries_of(boards)
    if isinstance(entries, np.ndarray) and entries.dtype.kind in "iu":
        if entries.dtype.itemsize < 2:
            raise _too_narrow(entries.dtype, 16, "a mask of cells", "keep the boards as uint16 or wider")
        if entries.dtype.itemsize == 2:
            entries = entries.astype(np.uint16, copy=False)  # In an int16, the cell d4 is the sign.
    states = read_entries(entries, boards, None)
    planes = np.zeros((len(states), 8, 16), np.float32)
    for_all_rows(lambda part: _fill_planes(states[part], planes[part]), len(states))
    return planes.reshape(-1, 8, 4, 4)


def action_flags(masks: ArrayLike) -> NDArray[np.uint8]:
    """Return the masks with one more axis of length 64, which has a 1 for each action in the mask.

    The masks are `uint64`, or `int64` with the same bits. Raises `NotationError` for any other type.
    """
    if isinstance(masks, np.ma.MaskedArray) and masks.mask.any():
        raise NotationError("a mask of actions is missing; leave out the masked rows")
    if isinstance(masks, list) and all(type(mask) is int and 0 <= mask < 1 << ACTION_COUNT for mask in masks):
        masks = np.array(masks, _MASK)  # NumPy would make floats if only some masks need all 64 bits.
    array = np.asarray(masks)
    kind = array.dtype
    if kind.kind not in "iu":
        raise NotationError(f"a mask of actions is an integer, but these are {kind}")
    if kind.itemsize < _MASK.itemsize:
        advice = "JAX cuts uint64 to uint32, so call action_flags on the NumPy array first"
        raise _too_narrow(kind, ACTION_COUNT, "a mask of actions", advice)
    octets = np.ascontiguousarray(array, _MASK).view(_OCTET)
    return np.unpackbits(octets, bitorder="little").reshape((*array.shape, ACTION_COUNT))
