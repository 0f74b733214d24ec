"""Boards as front ends hold them: each player keeps a colour, and either may have started."""

import re
from collections.abc import Iterable
from contextlib import suppress
from typing import Any, Literal

from ..runtime.errors import quoted
from .errors import IllegalPositionError, NotationError
from .faults import Players, explain_position
from .kernels.geometry import CELL_NAMES, SHAPES
from .kernels.rules import NO_STATE
from .qfen import masks_of, read_standard, standard_form

Colour = Literal["upper", "lower"]

Grid = Iterable[Any]
"""4 rows of 4 cells, or 16 cells. A cell is None or (player, shape)."""

COLOURS: tuple[Colour, Colour] = "upper", "lower"

_CASES = ("upper case", "lower case"), ("lower case", "upper case")
COLOURS_OF: dict[Players, tuple[Colour, Colour]] = {_CASES[0]: COLOURS, _CASES[1]: COLOURS[::-1]}
"""For the players of a board by colour: the colour that started, and the other."""

_UNBROKEN = re.compile(r"[^/\s…]+")
_LETTER_OF_SHAPE = {key: letter for number, letter in enumerate(SHAPES) for key in (number, letter)}


def _by_colour(letters: str, to_move: int, upper: str, lower: str, rules: int) -> tuple[int, Players]:
    """The board and its players, from rows in standard form, the case to move and what to call each."""
    board = read_standard(letters.encode(), to_move, rules)
    if board != NO_STATE:
        return board, (upper, lower) if letters.count(".") % 2 == to_move else (lower, upper)
    counts = sum(map(letters.count, "ABCD")), sum(map(letters.count, "abcd"))
    mover_is_second = int(counts[to_move] < counts[1 - to_move])
    if mover_is_second == to_move:
        raise explain_position(masks_of(letters), rules, (upper, lower), mover_is_second)
    raise explain_position(masks_of(letters.swapcase()), rules, (lower, upper), mover_is_second)


def coloured(qfen: str, colours: tuple[Colour, Colour] | None) -> str:
    """A QFEN as a board by colour, given the colour that started and the other."""
    return qfen.swapcase() if colours and colours[0] == "lower" else qfen


def in_rows(cells: str) -> str:
    return f"{cells[:4]}/{cells[4:8]}/{cells[8:12]}/{cells[12:]}"


def read_coloured_board(text: str, to_move: str, rules: int) -> tuple[int, Players]:
    """Read a board that is written like a QFEN, slashes optional, but whose letter case is only colour."""
    if not (isinstance(to_move, str) and to_move in COLOURS):
        raise NotationError(f"the colour to move is upper or lower, not {quoted(to_move)}")
    if not isinstance(text, str):
        raise NotationError(f"a board is text, not {quoted(text)}")
    case = COLOURS.index(to_move)
    if (board := read_standard(text.encode("ascii", "replace"), case, rules)) != NO_STATE:
        return board, _CASES[case ^ text.count(".") % 2]
    if unbroken := _UNBROKEN.fullmatch(text.strip()):
        if len(unbroken[0]) != 16:
            raise NotationError(
                f"{quoted(text)} is not a board: it needs 16 cells and has {len(unbroken[0])}"
            )
        text = in_rows(unbroken[0])
    return _by_colour(standard_form(text, "a board"), case, *_CASES[0], rules)


def _cells_of(grid: Grid) -> list[Any]:
    with suppress(TypeError):
        items = list(grid)
        if len(items) == 4 and all(len(row) == 4 for row in items):
            return [cell for row in items for cell in row]
        if len(items) == 16:
            return items
    raise NotationError(f"a grid is 4 rows of 4 cells, or 16 cells, not {quoted(grid)}")


def read_grid(grid: Grid, to_move: object, rules: int) -> tuple[int, Players]:
    if to_move is None:
        raise NotationError("to_move is needed: the pieces do not show whose turn it is")
    labels, letters = [to_move], ""
    for name, cell in zip(CELL_NAMES, _cells_of(grid), strict=True):
        if cell is None:
            letters += "."
            continue
        try:
            player, shape = cell
            letter = _LETTER_OF_SHAPE[shape]
        except (TypeError, ValueError, KeyError):
            raise NotationError(
                f"{name} holds {quoted(cell)}, but a cell is None or (player, shape), and a shape 0-3 or A-D",
                [len(letters)],
            ) from None
        if player not in labels:
            labels.append(player)
        letters += letter.lower() if labels.index(player) else letter
    mover, *others = map(quoted, labels)
    if len(others) > 1:
        raise NotationError(
            f"there are more than two players: {mover} is to move, and the grid has {' and '.join(others)}"
        )
    other = f"player {others[0]}" if others else "the opponent"
    return _by_colour(in_rows(letters), 0, f"player {mover}", other, rules)


def turn_fault(qfen: str, to_move: object, board: object = None) -> IllegalPositionError | None:
    """The error for a `to_move` beside a QFEN that says otherwise, unless it goes with a `board` there."""
    to_move = str(to_move).strip().lower()
    if to_move != COLOURS[1 - qfen.count(".") % 2]:
        return None
    if str(board).replace("/", "") == qfen.swapcase().replace("/", ""):
        return None
    return IllegalPositionError(
        f"to_move is {to_move}, but in a QFEN upper case moved first, so it is not {to_move} case's turn in "
        f"{qfen}; if case is only colour, give it as a board"
    )
