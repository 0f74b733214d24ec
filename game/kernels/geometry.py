"""The empty board: its cells, zones and symmetries.

A set of cells is a 16-bit mask, and a set of zones a 12-bit mask. The cells' bits are:

         a  b    c  d
    1    0  1 |  2  3
    2    4  5 |  6  7
        ------+------
    3    8  9 | 10 11
    4   12 13 | 14 15
"""

from itertools import product

import numpy as np

SHAPES = "ABCD"
SHAPE_NAMES = ("sphere", "cylinder", "cone", "cube")
SIDE_NAMES = ("first player", "second player")
PIECES_PER_SHAPE = 2

CELL_NAMES = tuple(column + row for row in "1234" for column in "abcd")
ALL_CELLS = 0xFFFF

ZONES = {
    **{f"row {name}": 0x000F << 4 * row for row, name in enumerate("1234")},
    **{f"column {name}": 0x1111 << column for column, name in enumerate("abcd")},
    "the top left quadrant": 0x0033,
    "the top right quadrant": 0x00CC,
    "the bottom left quadrant": 0x3300,
    "the bottom right quadrant": 0xCC00,
}


def cells_in(mask: int) -> list[int]:
    return [cell for cell in range(16) if mask >> cell & 1]


def _board_symmetries() -> list[list[int]]:
    # Rows may swap within their band, and the two bands may swap; so may columns.
    top, bottom = [(0, 1), (1, 0)], [(2, 3), (3, 2)]
    orders = [a + b for a, b in (*product(top, bottom), *product(bottom, top))]
    upright = [[4 * r + c for r in rows for c in columns] for rows, columns in product(orders, orders)]
    transposed = [[4 * (cell % 4) + cell // 4 for cell in images] for images in upright]
    return upright + transposed


BOARD_SYMMETRIES = np.array(_board_symmetries())
"""[symmetry, cell]: where each of the 128 zone-preserving symmetries takes each cell."""
