"""Turning a batch of positions into another batch."""

import numpy as np
from numpy.typing import NDArray

from ..kernels.many import images_of
from ..kernels.symmetry import ACTION_IMAGES, SYMMETRY_COUNT
from ..notation.arrays import BoardArray, board_array_of
from .batch import read_positions
from .entries import Positions
from .texts import qfens_of


def to_boards(qfens: Positions) -> BoardArray:
    """Return a board array of shape (n, 8) for a batch of positions.

    The first bad entry raises `NotationError` or `IllegalPositionError`, and the error has its `index`.
    """
    return board_array_of(read_positions(qfens))


def to_qfens(boards: Positions) -> list[str]:
    """Return the QFEN of each row of a board array.

    The first bad row raises `NotationError` or `IllegalPositionError`, and the error has its `index`.
    """
    return qfens_of(read_positions(boards))


def random_symmetries(boards: Positions, seed: int | None = None) -> tuple[BoardArray, NDArray[np.int8]]:
    """Turn each position by its own random one of the 3,072 symmetries, which keep its value.

    Returns the turned board array, and an array of shape (n, 64). In that array, `[row, action]` is the index
    that an action of the old position has in the turned position. The same `seed` gives the same symmetries.
    The first bad row raises `NotationError` or `IllegalPositionError`.
    """
    states = read_positions(boards)
    symmetries = np.random.default_rng(seed).integers(SYMMETRY_COUNT, size=len(states))
    return board_array_of(images_of(states, symmetries)), ACTION_IMAGES.take(symmetries, axis=0)
