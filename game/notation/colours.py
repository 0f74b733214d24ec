"""Boards as front ends hold them: each player keeps a colour, and either may have started."""

import re
from collections.abc import Iterable
from contextlib import suppress
from typing import Any

from ...runtime.errors import quoted
from ..errors import NotationError
from ..faults import explain_position
from ..kernels.geometry import CELL_NAMES, SHAPES
from ..kernels.rules import NO_STATE
from ..players import COLOURS, LOWER_FIRST, UPPER_FIRST, Players, side_to_move_in
from .qfen import masks_of, read_standard, standard_form

Grid = Iterable[Any]
"""4 rows of 4 cells, or 16 cells. A cell is None or (player, shape)."""

_UNBROKEN = re.compile(r"[^/\s…]+")
_LETTER_OF_SHAPE = {key: letter for number, letter in enumerate(SHAPES) for key in (number, letter)}


def _read_letters(
    letters: str, case_to_move: int, by_starter: tuple[Players, Players], rules: int
) -> tuple[int, Players]:
    """The state and its players, from rows in standard form.

    A case is 0 for upper and 1 for lower. `by_starter` has the players for each case that may have started.
    """
    state = read_standard(letters.encode(), case_to_move, rules)
    if state != NO_STATE:
        return state, by_starter[case_to_move ^ side_to_move_in(letters)]

    # On an impossible board, the player to move is taken to be the second player if they have fewer pieces.
    counts = sum(map(letters.count, "ABCD")), sum(map(letters.count, "abcd"))
    side_to_move = int(counts[case_to_move] < counts[1 - case_to_move])
    starter = case_to_move ^ side_to_move
    qfen = letters.swapcase() if starter else letters
    raise explain_position(masks_of(qfen), rules, by_starter[starter], side_to_move)


def in_rows(cells: str) -> str:
    return f"{cells[:4]}/{cells[4:8]}/{cells[8:12]}/{cells[12:]}"


def read_coloured_board(text: str, to_move: str, rules: int) -> tuple[int, Players]:
    """Read a board that is written like a QFEN, slashes optional, but whose letter case is only colour."""
    if not (isinstance(to_move, str) and to_move in COLOURS):
        raise NotationError(f"the colour to move is upper or lower, not {quoted(to_move)}")
    if not isinstance(text, str):
        raise NotationError(f"a board is text, not {quoted(text)}")
    if unbroken := _UNBROKEN.fullmatch(text.strip()):
        if len(unbroken[0]) != 16:
            raise NotationError(
                f"{quoted(text)} is not a board: it needs 16 cells and has {len(unbroken[0])}"
            )
        text = in_rows(unbroken[0])
    letters = standard_form(text, "a board")
    return _read_letters(letters, COLOURS.index(to_move), (UPPER_FIRST, LOWER_FIRST), rules)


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
    if len(labels) > 2:
        others = " and ".join(map(quoted, labels[1:]))
        raise NotationError(
            f"there are more than two players: {quoted(to_move)} is to move, and the grid has {others}"
        )
    opponent = labels[1] if len(labels) == 2 else None
    # The player to move has been written in upper case.
    by_starter = Players("grid", (to_move, opponent)), Players("grid", (opponent, to_move))
    return _read_letters(in_rows(letters), 0, by_starter, rules)
