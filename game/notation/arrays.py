"""Board arrays: a row of eight masks per position, as the ecosystem's training code holds them."""

from operator import index
from typing import Any

import numpy as np
from numpy.typing import NDArray

from ...runtime.compiling.decorators import batch_kernel, kernel
from ...runtime.errors import quoted
from ...runtime.parallel import for_all_rows
from ..errors import NotationError
from ..faults import explain_position
from ..kernels.geometry import ALL_CELLS
from ..kernels.layers import OWN_CELLS
from ..kernels.rules import NO_STATE, States, layer_of, state_of_layers, unpack

BoardArray = NDArray[np.uint16]
"""Shape (n, 8): the cells of the first player's A to D, then of the second's."""


@kernel
def _read_row(row: BoardArray, rules: int) -> int:
    a, b = layer_of(row[0], row[4]), layer_of(row[1], row[5])
    return state_of_layers(a, b, layer_of(row[2], row[6]), layer_of(row[3], row[7]), rules)


@batch_kernel
def _read_rows(rows: BoardArray, rules: int, states: States) -> None:
    for row in range(len(states)):
        states[row] = _read_row(rows[row], rules)


@batch_kernel
def _write_rows(states: States, rows: BoardArray) -> None:
    for row in range(len(states)):
        layers = unpack(states[row])
        for piece in range(8):
            rows[row, piece] = OWN_CELLS[layers[piece & 3], piece >> 2]


def board_array_of(states: States) -> BoardArray:
    rows = np.empty((len(states), 8), np.uint16)
    _write_rows(states, rows)
    return rows


def refuse_narrow_type(kind: np.dtype[Any], bits: int, subject: str, advice: str) -> None:
    if 8 * kind.itemsize < bits:
        raise NotationError(f"{subject} needs {bits} bits, so as {kind} it has lost some of them; {advice}")


def _masks_of(array: NDArray[Any]) -> NDArray[Any]:
    """Raises `NotationError` if the array's type cannot hold masks of cells."""
    if array.dtype.kind not in "iu":
        raise NotationError(f"a board array holds integers, preferably uint16, not {array.dtype}")
    refuse_narrow_type(array.dtype, 16, "a mask of cells", "keep the boards as uint16 or wider")
    # In an int16, the cell d4 is the sign.
    return array.astype(np.uint16, copy=False) if array.dtype.itemsize == 2 else array


def read_board_row(given: Any, rules: int) -> int:
    """The state of one row. Anything else raises too: this is the last form of a position."""
    is_row = isinstance(given, list | tuple) or (hasattr(given, "__array__") and np.ndim(given) > 0)
    if not is_row:
        raise NotationError(f"{quoted(given)} is not a position: a QFEN is text, and a board row 8 integers")
    if (shape := getattr(given, "shape", (len(given),))) != (8,):
        raise NotationError(f"one position is a row of the shape (8,), not {shape}; for many, use probe_many")
    if isinstance(given, np.ndarray):
        given = (given if given.dtype.kind == "O" else _masks_of(given)).tolist()
    try:
        masks = list(map(index, given))
    except TypeError:
        raise NotationError(f"a board row holds 8 integers, not {quoted(list(given))}") from None
    if min(masks) < 0 or max(masks) > ALL_CELLS:
        raise NotationError(f"{masks} is out of range, as a mask runs from 0 to {ALL_CELLS}")
    if (state := _read_row(np.array(masks, np.uint16), rules)) == NO_STATE:
        raise explain_position(masks, rules)
    return state


def read_board_array(array: NDArray[Any], rules: int) -> States:
    """NO_STATE for each row that `read_board_row` would refuse."""
    try:
        array = _masks_of(array)
    except NotationError:
        return np.full(len(array), NO_STATE, np.int64)
    rows = np.ascontiguousarray(array, np.uint16)
    states = np.empty(len(rows), np.int64)
    for_all_rows(lambda part: _read_rows(rows[part], rules, states[part]), len(rows))
    if array.dtype != np.uint16:
        states[(rows != array).any(axis=1)] = NO_STATE
    return states
