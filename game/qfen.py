"""QFEN, the notation for positions: four rows from the top, such as "A.../.b../..../...."."""

import re

import numpy as np

from .compiled import helper, kernel
from .errors import NotationError, quoted
from .faults import explain_position
from .geometry import CELL_NAMES, SHAPES
from .layers import OWN_CELLS
from .move import MOVES
from .rules import NO_BOARD, board_of, layer_of, unpack

QFEN_LENGTH = 19
EMPTY_QFEN = "..../..../..../...."
LETTERS = SHAPES + SHAPES.lower()
"""The letter of each piece: 4 * side + shape."""

_LETTER_CODES = np.frombuffer(LETTERS.encode(), np.uint8)
_EMPTY, _SLASH = ord("."), ord("/")
_ROW_BREAK = re.compile(r"\s*/\s*|\s+")
_LONGEST_QFEN = 200

# [side, character]: that side's piece on a1, among four 16-bit masks packed like a board's layers.
_PIECE_BIT = np.zeros((2, 256), np.int64)
for _piece, _letter in enumerate(LETTERS):
    _PIECE_BIT[_piece // 4, ord(_letter)] = 1 << 48 - 16 * (_piece % 4)
_IS_CELL = _PIECE_BIT.any(axis=0) | (np.arange(256) == _EMPTY)


@helper
def offset_of(cell: int) -> int:
    """Where a cell stands in a QFEN."""
    return cell + (cell >> 2)


@helper
def board_in_text(text: bytes, start: int, length: int) -> int:
    """The board of a QFEN in its standard form. NO_BOARD for any other text or an impossible board."""
    if length != QFEN_LENGTH:
        return NO_BOARD
    readable = (text[start + 4] == _SLASH) & (text[start + 9] == _SLASH) & (text[start + 14] == _SLASH)
    firsts = seconds = 0
    for cell in range(16):
        character = text[start + offset_of(cell)]
        readable &= _IS_CELL[character]
        firsts |= _PIECE_BIT[0, character] << cell
        seconds |= _PIECE_BIT[1, character] << cell
    if not readable:
        return NO_BOARD
    a0, b0, c0, d0 = unpack(firsts)
    a1, b1, c1, d1 = unpack(seconds)
    return board_of(layer_of(a0, a1), layer_of(b0, b1), layer_of(c0, c1), layer_of(d0, d1))


@kernel
def _read_standard(text: bytes) -> int:
    return board_in_text(text, 0, len(text))


@kernel
def _write(board: int, text: bytearray) -> None:
    layers = unpack(board)
    for cell in range(16):
        for piece in range(8):
            if OWN_CELLS[layers[piece & 3], piece >> 2] >> cell & 1:
                text[offset_of(cell)] = _LETTER_CODES[piece]


def write_qfen(board: int) -> str:
    text = bytearray(EMPTY_QFEN, "ascii")
    _write(board, text)
    return text.decode()


# [side][action]: the slices of a QFEN around the action's cell, and the letter that goes between them.
_SPLICES = [
    [(offset_of(move.cell), LETTERS[4 * side + move.shape], offset_of(move.cell) + 1) for move in MOVES]
    for side in (0, 1)
]


def qfens_after(qfen: str, side: int, actions: list[int]) -> list[str]:
    """The QFEN after each of the side's legal actions: quicker than writing each board afresh."""
    splices = map(_SPLICES[side].__getitem__, actions)
    return [f"{qfen[:before]}{letter}{qfen[after:]}" for before, letter, after in splices]


def read_qfen(qfen: str) -> int:
    """The board of a QFEN. Raises `NotationError` or `IllegalPositionError`."""
    if not isinstance(qfen, str):
        raise NotationError(f"a QFEN is text, not {quoted(qfen)}")
    board = _read_standard(qfen.encode("ascii", "replace"))
    return _read_loose(qfen) if board == NO_BOARD else board


def _read_loose(text: str) -> int:
    qfen = _standard_form(text)
    board = _read_standard(qfen.encode())
    if board != NO_BOARD:
        return board
    masks = [0] * len(LETTERS)
    for cell, letter in enumerate(qfen.replace("/", "")):
        if letter != ".":
            masks[LETTERS.index(letter)] |= 1 << cell
    advice = ""
    if _read_standard(qfen.swapcase().encode()) != NO_BOARD:
        advice = (
            f". Upper case is for the player who moved first; if that was lower case, write {qfen.swapcase()}"
        )
    raise explain_position(masks, advice)


def _standard_form(text: str) -> str:
    def unreadable(reason: str) -> NotationError:
        return NotationError(f"{quoted(text)} is not a QFEN: {reason}")

    trimmed = text.strip()
    if not trimmed:
        raise unreadable(f"it is empty, and the empty board is {EMPTY_QFEN}")
    if len(trimmed) > _LONGEST_QFEN:
        raise unreadable("it is far too long for four rows of four cells")
    rows = _ROW_BREAK.split(trimmed)
    if len(rows) != 4:
        raise unreadable(f"it needs 4 rows, as in A.../.b../..../...., and has {len(rows)}")
    for number, row in enumerate(rows, 1):
        if "…" in row:
            raise unreadable(
                f"row {number} has an ellipsis character, probably autocorrected from three dots"
            )
        if len(row) != 4:
            raise unreadable(f"row {number} needs 4 cells and has {len(row)}")
    for name, letter in zip(CELL_NAMES, "".join(rows), strict=True):
        if letter != "." and letter not in LETTERS:
            raise unreadable(f"{name} holds {letter!r}, but a cell is A-D, a-d or a dot")
    return "/".join(rows)
