"""Many positions at once: from QFENs and board arrays to the kernels' boards, and back."""

from collections.abc import Iterable, Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray

from .compiled import batch_kernel
from .errors import NotationError, QuantikError
from .faults import explain_position
from .geometry import ALL_CELLS
from .layers import OWN_CELLS
from .parallel import for_all_rows
from .position import PositionLike, board_at
from .qfen import board_in_text
from .rules import NO_BOARD, Boards, board_of, layer_of, ply_of, unpack

BoardArray = NDArray[np.uint16]
"""Shape (n, 8): the cells of the first player's A to D, then of the second's."""


@batch_kernel
def _read_texts(text: bytes, lengths: NDArray[np.int64], boards: Boards) -> None:
    start = 0
    for row in range(len(boards)):
        boards[row] = board_in_text(text, start, lengths[row])
        start += lengths[row]


@batch_kernel
def _read_rows(rows: BoardArray, boards: Boards) -> None:
    for row in range(len(boards)):
        boards[row] = board_of(
            layer_of(rows[row, 0], rows[row, 4]),
            layer_of(rows[row, 1], rows[row, 5]),
            layer_of(rows[row, 2], rows[row, 6]),
            layer_of(rows[row, 3], rows[row, 7]),
        )


@batch_kernel
def _write_rows(boards: Boards, rows: BoardArray) -> None:
    for row in range(len(boards)):
        layers = unpack(boards[row])
        for piece in range(8):
            rows[row, piece] = OWN_CELLS[layers[piece & 3], piece >> 2]


@batch_kernel
def _count_pieces(boards: Boards, plies: NDArray[np.uint8]) -> None:
    for row in range(len(boards)):
        plies[row] = ply_of(boards[row])


def plies_of(boards: Boards) -> NDArray[np.uint8]:
    """The number of pieces on each board."""
    plies = np.empty(len(boards), np.uint8)
    _count_pieces(boards, plies)
    return plies


def board_array_of(boards: Boards) -> BoardArray:
    rows = np.empty((len(boards), 8), np.uint16)
    _write_rows(boards, rows)
    return rows


def list_of_positions(positions: Iterable[PositionLike]) -> list[PositionLike]:
    if isinstance(positions, str | bytes) or not isinstance(positions, Iterable):
        raise NotationError("a batch is a list of positions; for one, use probe")
    return positions.tolist() if isinstance(positions, np.ndarray) else list(positions)


def read_standard_qfens(qfens: Sequence[Any]) -> Boards:
    """The boards of QFENs in standard form, and NO_BOARD for each entry that needs a closer look."""
    try:
        text = "".join(qfens).encode("ascii", "replace")
    except TypeError:
        return np.full(len(qfens), NO_BOARD, np.int64)
    boards = np.empty(len(qfens), np.int64)
    _read_texts(text, np.fromiter(map(len, qfens), np.int64, len(qfens)), boards)
    return boards


def read_positions(positions: Sequence[PositionLike]) -> Boards:
    """Raises for the first entry that is unreadable or impossible, naming its row."""
    boards = read_standard_qfens(positions)
    for row in np.flatnonzero(boards == NO_BOARD).tolist():
        try:
            boards[row] = board_at(positions[row])
        except QuantikError as error:
            raise type(error)(f"row {row}: {error}") from None
    return boards


def read_board_array(array: NDArray[Any]) -> Boards:
    """Raises for the wrong shape or type, and for the first row that is out of range or impossible."""
    if array.ndim != 2 or array.shape[1] != 8:
        raise NotationError(f"a board array has the shape (n, 8), not {array.shape}")
    if array.dtype.kind not in "iu":
        raise NotationError(f"a board array holds integers, preferably uint16, not {array.dtype}")
    rows = np.ascontiguousarray(array, np.uint16)
    boards = np.empty(len(rows), np.int64)
    for_all_rows(lambda part: _read_rows(rows[part], boards[part]), len(rows))
    if array.dtype != np.uint16:
        boards[(rows != array).any(axis=1)] = NO_BOARD
    if len(boards) and boards.min() == NO_BOARD:
        row = int(boards.argmin())
        masks = array[row].tolist()
        if min(masks) < 0 or max(masks) > ALL_CELLS:
            raise NotationError(f"row {row}: {masks} is out of range, as a mask runs from 0 to {ALL_CELLS}")
        error = explain_position(masks)
        raise type(error)(f"row {row}: {error}")
    return boards
