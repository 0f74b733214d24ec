"""QFEN, the notation for positions: four rows from the top, such as "A.../.b../..../...."."""

import re

import numpy as np

from ...runtime.compiling.decorators import helper, kernel
from ...runtime.errors import quoted
from ..errors import IllegalPositionError, NotationError
from ..faults import explain_position
from ..kernels.geometry import ALL_CELLS, CELL_NAMES, PIECES_PER_SHAPE, SHAPES
from ..kernels.layers import OWN_CELLS
from ..kernels.rules import NO_STATE, count_bits, layer_of, state_of_layers, take_action, unpack
from .movelist import leading_moves

QFEN_LENGTH = 19
AS_QFEN = -1
EMPTY_QFEN = "..../..../..../...."
LETTERS = SHAPES + SHAPES.lower()
"""The letter of each piece: 4 * side + shape."""

_LETTER_CODES = np.frombuffer(LETTERS.encode(), np.uint8)
_ALL_PIECES = "".join(letter * PIECES_PER_SHAPE for letter in LETTERS)
_EMPTY_TEXT = bytearray(EMPTY_QFEN, "ascii")
_EMPTY, _SLASH = ord("."), ord("/")
_STANDARD = re.compile("/".join(["[A-Da-d.]{4}"] * 4))
_ROW_BREAK = re.compile(r"\s*/\s*|\s+")
_OTHER_TEXT = re.compile(r"[^A-Da-d./\s]")
_LONGEST_QFEN = 200

# [side, character]: that side's piece on a1, among four 16-bit masks packed like a state's layers.
_PIECE_BIT = np.zeros((2, 256), np.int64)
for _piece, _letter in enumerate(LETTERS):
    _PIECE_BIT[_piece // 4, ord(_letter)] = 1 << 48 - 16 * (_piece % 4)
_IS_CELL = _PIECE_BIT.any(axis=0) | (np.arange(256) == _EMPTY)


@helper
def offset_of(cell: int) -> int:
    """Where a cell stands in a QFEN."""
    return cell + (cell >> 2)


CELL_OFFSETS = tuple(map(offset_of, range(16)))


@helper
def state_in_text(text: bytes, start: int, length: int, to_move: int, rules: int) -> int:
    """The state of text in standard form. NO_STATE for any other text or an impossible board.

    `to_move` is AS_QFEN, or for a board by colour 0 for upper case and 1 for lower case.
    """
    if length != QFEN_LENGTH:
        return NO_STATE
    readable = (text[start + 4] == _SLASH) & (text[start + 9] == _SLASH) & (text[start + 14] == _SLASH)
    firsts = seconds = 0
    for cell in range(16):
        character = text[start + offset_of(cell)]
        readable &= _IS_CELL[character]
        firsts |= _PIECE_BIT[0, character] << cell
        seconds |= _PIECE_BIT[1, character] << cell
    if not readable:
        return NO_STATE
    if to_move != AS_QFEN and to_move != count_bits(firsts | seconds) & 1:  # lower case started
        firsts, seconds = seconds, firsts
    a = layer_of(firsts >> 48 & ALL_CELLS, seconds >> 48 & ALL_CELLS)
    b = layer_of(firsts >> 32 & ALL_CELLS, seconds >> 32 & ALL_CELLS)
    c = layer_of(firsts >> 16 & ALL_CELLS, seconds >> 16 & ALL_CELLS)
    return state_of_layers(a, b, c, layer_of(firsts & ALL_CELLS, seconds & ALL_CELLS), rules)


@kernel
def read_standard(text: bytes, to_move: int, rules: int) -> int:
    return state_in_text(text, 0, len(text), to_move, rules)


@helper
def write_state(state: int, text: bytearray, start: int) -> None:
    """Put a board's pieces on the QFEN of an empty one."""
    layers = unpack(state)
    for piece in range(8):
        cells = OWN_CELLS[layers[piece & 3], piece >> 2] & ALL_CELLS
        while cells:
            cell, cells = take_action(cells)
            text[start + offset_of(cell)] = _LETTER_CODES[piece]


@kernel
def _write(state: int, text: bytearray) -> None:
    write_state(state, text, 0)


def write_qfen(state: int) -> str:
    text = _EMPTY_TEXT.copy()
    _write(state, text)
    return text.decode()


def remaining_pieces(qfen: str) -> str:
    remaining = _ALL_PIECES
    for letter in qfen.replace(".", "").replace("/", ""):
        remaining = remaining.replace(letter, "", 1)
    return remaining


def read_qfen(qfen: str, rules: int) -> int:
    """The state of a QFEN. Raises `NotationError` or `IllegalPositionError`."""
    state = read_standard(qfen.encode("ascii", "replace"), AS_QFEN, rules)
    return _read_loose(qfen, rules) if state == NO_STATE else state


def pieces_on(qfen: str) -> list[tuple[int, int]]:
    """For each piece in a QFEN in standard form, its side and the action that placed it."""
    pieces = []
    for cell, letter in enumerate(qfen.replace("/", "")):
        if letter != ".":
            side, shape = divmod(LETTERS.index(letter), 4)
            pieces.append((side, 16 * shape + cell))
    return pieces


def masks_of(qfen: str) -> list[int]:
    """The cells of each of the `LETTERS` in a QFEN in standard form, legal or not."""
    masks = [0] * len(LETTERS)
    for side, action in pieces_on(qfen):
        shape, cell = divmod(action, 16)
        masks[4 * side + shape] |= 1 << cell
    return masks


def _read_loose(text: str, rules: int) -> int:
    qfen = standard_form(text)
    state = read_standard(qfen.encode(), AS_QFEN, rules)
    if state != NO_STATE:
        return state
    error = explain_position(masks_of(qfen), rules)
    if read_standard(qfen.swapcase().encode(), AS_QFEN, rules) != NO_STATE:
        error = IllegalPositionError(
            f"{error}. Upper case is for the player who moved first; if that was lower case, "
            f"write {qfen.swapcase()}",
            error.cells,
        )
    raise error


def standard_form(text: str, subject: str = "a QFEN") -> str:
    """Four rows with slashes between them. Raises `NotationError`."""
    if _STANDARD.fullmatch(text):
        return text

    def unreadable(reason: str, cells: list[int] | None = None) -> NotationError:
        return NotationError(f"{quoted(text)} is not {subject}: {reason}", cells)

    trimmed = text.strip()
    if not trimmed:
        raise unreadable(f"it is empty, and the empty board is {EMPTY_QFEN}")
    if len(trimmed) > _LONGEST_QFEN:
        raise unreadable("it is far too long for four rows of four cells")
    if "/" not in trimmed and any(map(str.isalpha, trimmed)) and leading_moves(trimmed):
        raise unreadable("it is a list of moves, which goes in `moves`, or --moves on the command line")
    if (inside := _STANDARD.search(trimmed)) and _OTHER_TEXT.search(trimmed):
        raise unreadable(f"it has other text around the rows; give only {inside[0]}")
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
    for cell, letter in enumerate("".join(rows)):
        if letter != "." and letter not in LETTERS:
            raise unreadable(f"{CELL_NAMES[cell]} holds {letter!r}, but a cell is A-D, a-d or a dot", [cell])
    return "/".join(rows)
