"""A slow, plain Quantik solver that shares no code with the product. A board is 16 characters."""

from functools import cache
from itertools import permutations
from operator import itemgetter

EMPTY = "." * 16
ZONES = (
    [[4 * row + column for column in range(4)] for row in range(4)]
    + [[4 * row + column for row in range(4)] for column in range(4)]
    + [[corner, corner + 1, corner + 4, corner + 5] for corner in (0, 2, 8, 10)]
)
NEIGHBOURS = [{other for zone in ZONES if cell in zone for other in zone} for cell in range(16)]

_ORDERS = [order for order in permutations(range(4)) if order[0] // 2 == order[1] // 2]
_UPRIGHT = [[4 * r + c for r in rows for c in columns] for rows in _ORDERS for columns in _ORDERS]
SYMMETRIES = _UPRIGHT + [[cells[4 * (cell % 4) + cell // 4] for cell in range(16)] for cells in _UPRIGHT]

_ZONE_READERS = [itemgetter(*zone) for zone in ZONES]
_NEIGHBOUR_READERS = [itemgetter(*cells) for cells in NEIGHBOURS]
_COMPLETE = set(permutations("abcd"))


def qfen(board):
    return "/".join(board[start : start + 4] for start in range(0, 16, 4))


def masks(board):
    return [sum(1 << cell for cell in range(16) if board[cell] == letter) for letter in "ABCDabcd"]


def has_complete_zone(board):
    return _has_four_shapes_in_a_zone(board.lower())


@cache
def _has_four_shapes_in_a_zone(shapes):
    return any(pieces_in(shapes) in _COMPLETE for pieces_in in _ZONE_READERS)


def can_play(board, letter, cell, repeats):
    near = _NEIGHBOUR_READERS[cell](board)
    return (
        board[cell] == "."
        and letter.islower() == (board.count(".") % 2 == 1)
        and board.count(letter) < 2
        and letter.swapcase() not in near
        and (repeats or letter not in near)
    )


def children(board, repeats=True):
    """{move: board after it}, by action index."""
    if has_complete_zone(board):
        return {}
    empty_cells = [cell for cell in range(16) if board[cell] == "."]
    return {
        letter.upper() + "abcd"[cell % 4] + str(cell // 4 + 1): board[:cell] + letter + board[cell + 1 :]
        for letter in ("abcd" if board.count(".") % 2 else "ABCD")
        if board.count(letter) < 2
        for cell in empty_cells
        if can_play(board, letter, cell, repeats)
    }


@cache
def distance(board, repeats=True):
    after = children(board, repeats).values()
    if any(map(has_complete_zone, after)):
        return 1
    lengths = [distance(child, repeats) + 1 for child in after]
    wins = [length for length in lengths if length % 2]
    return min(wins) if wins else max(lengths, default=0)


@cache
def is_reachable(board, repeats=True):
    """By taking back every possible last move."""
    for cell, letter in enumerate(board):
        before = board[:cell] + "." + board[cell + 1 :]
        if (
            letter != "."
            and can_play(before, letter, cell, repeats)
            and not has_complete_zone(before)
            and is_reachable(before, repeats)
        ):
            return True
    return board == EMPTY


def random_game(rng, repeats=True):
    """Every board of a game, from the empty one to the end."""
    boards = [EMPTY]
    while options := children(boards[-1], repeats):
        boards.append(rng.choice(list(options.values())))
    return boards


def images(board):
    """All 3,072 of them."""
    for shapes in map("".join, permutations("abcd")):
        renamed = board.translate(str.maketrans("abcdABCD", shapes + shapes.upper()))
        for cells in SYMMETRIES:
            yield "".join(renamed[cell] for cell in cells)
