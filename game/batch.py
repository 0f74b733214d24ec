"""Many positions at once, in whatever form users hold them."""

from collections.abc import Iterable, Sequence
from typing import Any, cast

import numpy as np
from numpy.typing import NDArray

from ..runtime import QuantikError
from ..runtime.compiling import batch_kernel
from .arrays import BoardArray, board_array_of, read_board_array
from .errors import NotationError
from .kernels import NO_BOARD, Boards
from .position import PositionLike, board_at
from .qfen import EMPTY_QFEN, QFEN_LENGTH, board_in_text, write_board

Positions = NDArray[Any] | Iterable[PositionLike]
"""A board array, any positions, or a data frame that is a board array or has a `qfen` column."""


@batch_kernel
def _read_texts(text: bytes, lengths: NDArray[np.int64], boards: Boards) -> None:
    start = 0
    for row in range(len(boards)):
        boards[row] = board_in_text(text, start, lengths[row])
        start += lengths[row]


@batch_kernel
def _write_texts(boards: Boards, text: bytearray) -> None:
    for row in range(len(boards)):
        write_board(boards[row], text, row * (QFEN_LENGTH + 1))


def entries_of(positions: Positions) -> NDArray[Any] | list[Any]:
    """What should be a board array, or else a new list with an entry per position."""
    if isinstance(positions, str | bytes | dict) or not isinstance(positions, Iterable):
        raise NotationError("a batch is a list of positions; for one, use probe")
    if not hasattr(positions, "__array__"):
        return list(positions)
    columns = getattr(positions, "columns", ())
    array = np.asarray(cast(Any, positions)["qfen"] if "qfen" in columns else positions)
    if array.ndim == 1 and array.dtype.kind in "UOT":
        return list(array.tolist())
    if array.ndim != 2 or array.shape[1] != 8:
        advice = "; from a data frame, pass the column of QFENs" if len(columns) else ""
        raise NotationError(f"a board array has the shape (n, 8), not {array.shape}{advice}")
    return array


def read_standard_qfens(qfens: Sequence[Any]) -> Boards:
    """The boards of QFENs in standard form, and NO_BOARD for each entry that needs a closer look."""
    try:
        text = "".join(qfens).encode("ascii", "replace")
    except TypeError:
        return np.full(len(qfens), NO_BOARD, np.int64)
    boards = np.empty(len(qfens), np.int64)
    _read_texts(text, np.fromiter(map(len, qfens), np.int64, len(qfens)), boards)
    return boards


def read_positions(positions: Positions) -> Boards:
    """Raises for the first entry that is unreadable or impossible, naming its row."""
    entries = entries_of(positions)
    if isinstance(entries, np.ndarray):
        return read_board_array(entries)
    boards = read_standard_qfens(entries)
    for row in np.flatnonzero(boards == NO_BOARD).tolist():
        try:
            boards[row] = board_at(entries[row])
        except QuantikError as error:
            raise type(error)(f"row {row}: {error}") from None
    return boards


def to_boards(qfens: Positions) -> BoardArray:
    """A board array, of shape (n, 8). The first bad entry raises, naming its row."""
    return board_array_of(read_positions(qfens))


def to_qfens(boards: Positions) -> list[str]:
    """The QFEN of each row of a board array. The first bad one raises, naming its row."""
    read = read_positions(boards)
    text = bytearray(f"{EMPTY_QFEN} ", "ascii") * len(read)
    _write_texts(read, text)
    return text.decode().split()
