"""Board arrays: a row of eight masks per position, as the ecosystem's training code holds them."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from ..runtime import QuantikError, for_all_rows, quoted
from ..runtime.compiling import batch_kernel, kernel
from .errors import NotationError
from .faults import explain_position
from .kernels import ALL_CELLS, NO_BOARD, OWN_CELLS, Boards, board_of, layer_of, unpack

BoardArray = NDArray[np.uint16]
"""Shape (n, 8): the cells of the first player's A to D, then of the second's."""


@kernel
def _read_row(row: BoardArray) -> int:
    return board_of(
        layer_of(row[0], row[4]), layer_of(row[1], row[5]), layer_of(row[2], row[6]), layer_of(row[3], row[7])
    )


@batch_kernel
def _read_rows(rows: BoardArray, boards: Boards) -> None:
    for row in range(len(boards)):
        boards[row] = _read_row(rows[row])


@batch_kernel
def _write_rows(boards: Boards, rows: BoardArray) -> None:
    for row in range(len(boards)):
        layers = unpack(boards[row])
        for piece in range(8):
            rows[row, piece] = OWN_CELLS[layers[piece & 3], piece >> 2]


def board_array_of(boards: Boards) -> BoardArray:
    rows = np.empty((len(boards), 8), np.uint16)
    _write_rows(boards, rows)
    return rows


def _check_integers(array: NDArray[Any]) -> None:
    if array.dtype.kind not in "iu":
        raise NotationError(f"a board array holds integers, preferably uint16, not {array.dtype}")


def _explain_row(masks: list[int]) -> QuantikError:
    if min(masks) < 0 or max(masks) > ALL_CELLS:
        return NotationError(f"{masks} is out of range, as a mask runs from 0 to {ALL_CELLS}")
    return explain_position(masks)


def read_board_row(given: object) -> int:
    """The board of one row. Anything that is no array raises too: this is the last form of a position."""
    if not hasattr(given, "__array__"):
        raise NotationError(f"a QFEN is text, and a board row an array of 8 masks, not {quoted(given)}")
    row = np.asarray(given)
    if row.shape != (8,):
        raise NotationError(
            f"one position is a row of the shape (8,), not {row.shape}; for many, use probe_many"
        )
    _check_integers(row)
    masks = row.astype(np.uint16)
    board = _read_row(masks) if row.dtype == np.uint16 or (masks == row).all() else NO_BOARD
    if board == NO_BOARD:
        raise _explain_row(row.tolist())
    return board


def read_board_array(array: NDArray[Any]) -> Boards:
    """Raises for the wrong type, and for the first row that is out of range or impossible."""
    _check_integers(array)
    rows = np.ascontiguousarray(array, np.uint16)
    boards = np.empty(len(rows), np.int64)
    for_all_rows(lambda part: _read_rows(rows[part], boards[part]), len(rows))
    if array.dtype != np.uint16:
        boards[(rows != array).any(axis=1)] = NO_BOARD
    if len(boards) and boards.min() == NO_BOARD:
        row = int(boards.argmin())
        error = _explain_row(array[row].tolist())
        raise type(error)(f"row {row}: {error}")
    return boards
