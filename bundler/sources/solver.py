"""Perfect play for the board game Quantik, in one file. It needs only Python 3.9 or newer.

    grid = [[None] * 4 for _ in range(4)]
    grid[0][0] = ("black", 0)
    best_move(grid, "white")  # Move(shape=1, row=0, column=1, outcome="win", plies=9), or an equal move

A grid is 4 rows of 4 cells, or 16 cells. A cell is None or (player, shape). The players are any two labels,
and a shape is 0-3 or "A"-"D". `plies` counts single moves to the end of the game with perfect play.

This file follows the porting specification of quantik-tablebase step by step, so it is also a model port.
"""

from __future__ import annotations

import binascii
import random
import struct
from collections.abc import Iterable
from functools import cache
from typing import Any, Literal, NamedTuple, get_args

__all__ = ["Engine", "Evaluation", "Move", "best_move", "engines", "evaluate", "rank_moves", "rules"]


class Move(NamedTuple):
    """`outcome` is "win" or "loss" for the player who makes the move, and `plies` counts the move itself."""

    shape: int
    row: int
    column: int
    outcome: str
    plies: int


class Evaluation(NamedTuple):
    """How a game stands for the player to move. An opponent with no piece on the grid is called None."""

    status: str  # This is "ongoing", "zone_completed" or "no_legal_move".
    outcome: str
    plies: int
    winner: Any  # This player has won, or wins with perfect play.
    zones: list[list[int]]  # Each completed zone is a list of cells, numbered 4 * row + column.
    remaining: list[tuple[Any, int]]  # Each unplayed piece is (player, shape).


Engine = Literal["perfect"]  # The bundler writes the other names here.

engines: tuple[Engine, ...] = get_args(Engine)
"""The engines' names, from the weakest to the strongest."""

_SIGHT: dict[str, float] = {}  # The bundler writes the rated engines here.
_DATA = binascii.a2b_base64("")  # The bundler writes quantik.bin here.
_VERSION, _SEED, _THIRD = struct.unpack_from("<3I", _DATA, 4)

rules = "standard" if _VERSION == 1 else "no-repeats"

# The rules. A set of cells is a 16-bit mask, with bit 4 * row + column. A position is eight masks: the cells
# of the mover's four shapes, and then the cells of the opponent's four shapes.

_Position = list[int]

_ROWS, _COLUMNS = [0x000F, 0x00F0, 0x0F00, 0xF000], [0x1111, 0x2222, 0x4444, 0x8888]
_ZONES = [*_ROWS, *_COLUMNS, 0x0033, 0x00CC, 0x3300, 0xCC00]


@cache
def _bits_of(mask: int) -> list[int]:
    return [bit for bit in range(mask.bit_length()) if mask >> bit & 1]


@cache
def _zones_at(cells: int) -> int:
    """The zones that hold any of these cells, as a 12-bit mask."""
    return sum(1 << number for number, zone in enumerate(_ZONES) if zone & cells)


@cache
def _cells_in(zones: int) -> int:
    return sum(1 << cell for cell in range(16) if _zones_at(1 << cell) & zones)


def _zones_by_shape(position: _Position) -> tuple[int, int, int, int]:
    a, b, c, d, their_a, their_b, their_c, their_d = position
    return _zones_at(a | their_a), _zones_at(b | their_b), _zones_at(c | their_c), _zones_at(d | their_d)


def _complete_zones(position: _Position) -> int:
    a, b, c, d = _zones_by_shape(position)
    return a & b & c & d


@cache
def _open_cells(mine: int, theirs: int) -> int:
    """Where the mover may put one shape, given both players' cells for that shape, if the cell is empty."""
    if len(_bits_of(mine)) == 2:
        return 0
    barring = theirs if rules == "standard" else theirs | mine
    return 0xFFFF & ~_cells_in(_zones_at(barring))


def _legal_cells(position: _Position, shape: int) -> int:
    return _open_cells(position[shape], position[shape + 4]) & ~sum(position)


def _can_complete(position: _Position) -> bool:
    a, b, c, d = _zones_by_shape(position)
    for shape, zones_with_the_others in enumerate((b & c & d, a & c & d, a & b & d, a & b & c)):
        if zones_with_the_others and _cells_in(zones_with_the_others) & _legal_cells(position, shape):
            return True
    return False


def _legal_moves(position: _Position) -> list[tuple[int, int]]:
    """Each move is a shape and a cell."""
    return [(shape, cell) for shape in range(4) for cell in _bits_of(_legal_cells(position, shape))]


def _after(position: _Position, shape: int, cell: int) -> _Position:
    child = position[4:] + position[:4]
    child[shape + 4] |= 1 << cell
    return child


# The lookup, for up to 6 pieces. All symmetric positions have the same hash. It picks three slots of the
# data, and the exclusive or of those slots is the distance.

_ORDERS = [
    list(map(int, order)) for order in ["0123", "0132", "1023", "1032", "2301", "2310", "3201", "3210"]
]
_UPRIGHT = [
    [4 * row + column for row in rows for column in columns] for rows in _ORDERS for columns in _ORDERS
]
_SYMMETRIES = _UPRIGHT + [[images[4 * (cell % 4) + cell // 4] for cell in range(16)] for images in _UPRIGHT]


# The hash does the same arithmetic for each of the 128 symmetries. A loop over them is slow in Python, so
# they share one long integer, in which each has a lane of 64 bits. A lane holds a 32-bit word, and its upper
# half is room for a product or a sum. One operation on the long integer then works on all the lanes:
#
#        lane 127              lane 1        lane 0
#     | room | word | ... | room | word | room | word |

_WORD = 0xFFFFFFFF


def _in_lanes(words: Iterable[int]) -> int:
    return sum(word << 64 * lane for lane, word in enumerate(words))


def _sum_of_lanes(lanes: int) -> int:
    """This is like casting out nines: in base 2**64, the digits add up to the remainder by 2**64 - 1."""
    return lanes % (2**64 - 1)


_ALL_WORDS = _in_lanes([_WORD] * 128)
_ALL_SEEDS = _in_lanes([_SEED] * 128)
_CELL_IMAGES = [_in_lanes(1 << images[cell] for images in _SYMMETRIES) for cell in range(16)]


def _mix(x: int, words: int = _WORD) -> int:
    """Mix one word, or with `_ALL_WORDS` the word in each lane. The masks keep the lanes apart."""
    x &= words
    x = ((x ^ x >> 16) & words) * 0x045D9F3B & words
    x = ((x ^ x >> 16) & words) * 0x045D9F3B & words
    return (x ^ x >> 16) & words


@cache
def _mixed_images(mine: int, theirs: int) -> int:
    """One shape's part of the hash, with a lane for each symmetry."""
    low = sum(_CELL_IMAGES[cell] for cell in _bits_of(mine))
    high = sum(_CELL_IMAGES[cell] for cell in _bits_of(theirs))
    return _mix((low | high << 16) ^ _ALL_SEEDS, _ALL_WORDS)


def _look_up(position: _Position) -> int:
    sums = sum(map(_mixed_images, position[:4], position[4:]))
    position_hash = _sum_of_lanes(_mix(sums, _ALL_WORDS))
    distance = 0
    for part in range(3):
        slot = part * _THIRD + _mix(position_hash + part) % _THIRD
        distance ^= _DATA[16 + slot // 2] >> 4 * (slot % 2) & 15
    return distance


# For each number of pieces, the move that was last the best. It often is again, so it is tried first.
_last_best = [(0, 0)] * 17


def _search(position: _Position, pieces: int, alpha: int, beta: int) -> int:
    """Alpha-beta, for 7 pieces or more. A game that ends with n pieces scores 17 - n for its winner."""
    if _can_complete(position):
        return 16 - pieces
    alpha = max(alpha, pieces - 17)  # Having no move loses now.
    beta = min(beta, 16 - pieces)  # Nothing is better than winning with the next move.
    if alpha >= beta:
        return alpha
    last_best = _last_best[pieces]
    for move in sorted(_legal_moves(position), key=lambda move: move != last_best):
        score = -_search(_after(position, *move), pieces + 1, -beta, -alpha)
        if score > alpha:
            alpha, _last_best[pieces] = score, move
            if alpha >= beta:
                break
    return alpha


def _distance(position: _Position) -> int:
    """The plies to the end with perfect play. The last mover wins, so an odd number is a win."""
    if _complete_zones(position):
        return 0
    if _can_complete(position):
        return 1
    pieces = bin(sum(position)).count("1")
    if pieces <= 6:
        return _look_up(position)
    return 17 - pieces - abs(_search(position, pieces, -17, 17))


# Reading a caller's grid.


def _where(cells: int) -> str:
    return ", ".join(f"[{cell // 4}][{cell % 4}]" for cell in _bits_of(cells))


def _fault(position: _Position, mover: object) -> str | None:
    """Why no game reaches the position, or None if a game does."""
    for cells in position:
        if len(_bits_of(cells)) > 2:
            return f"a player has a third piece of one shape, on {_where(cells)}"
    mine, theirs = sum(position[:4]), sum(position[4:])
    if len(_bits_of(theirs)) - len(_bits_of(mine)) not in (0, 1):
        counts = f"{len(_bits_of(mine))} to the opponent's {len(_bits_of(theirs))}"
        return f"it cannot be the turn of {mover!r}, who has played {counts}"
    for own, other in zip(position[:4], position[4:]):
        if _zones_at(own) & _zones_at(other):
            return f"both players have the same shape in one zone, among {_where(own | other)}"
    for cells in position:
        if rules == "no-repeats" and any(len(_bits_of(cells & zone)) == 2 for zone in _ZONES):
            return f"the no-repeats rules forbid the same shape twice in one zone, as on {_where(cells)}"
    possible_last_moves = theirs
    for zone in _bits_of(_complete_zones(position)):
        possible_last_moves &= _ZONES[zone]
        if not possible_last_moves:
            return f"play went on after the end, with a zone complete on {_where(_ZONES[zone])}"
    return None


def _read_grid(grid: Iterable[Any], to_move: object) -> tuple[_Position, list[Any]]:
    """The position, and the labels of the mover and the opponent."""
    try:
        cells = list(grid)
        if len(cells) == 4 and all(len(row) == 4 for row in cells):
            cells = [cell for row in cells for cell in row]
    except TypeError:
        cells = []
    if len(cells) != 16:
        raise ValueError("A grid is 4 rows of 4 cells, or 16 cells.")
    if to_move is None:
        raise ValueError("to_move is needed: the pieces do not show whose turn it is.")
    position, players = [0] * 8, [to_move]
    for number, cell in enumerate(cells):
        if cell is None:
            continue
        try:
            player, shape_name = cell
            shape = [0, 1, 2, 3, "A", "B", "C", "D"].index(shape_name) % 4
        except (TypeError, ValueError):
            expected = 'None or (player, shape), with a shape of 0-3 or "A"-"D"'
            raise ValueError(
                f"The cell {_where(1 << number)} holds {cell!r}, but must be {expected}."
            ) from None
        if player not in players:
            players.append(player)
        if len(players) > 2:
            raise ValueError(f"There are more than two players, counting to_move: {players}.")
        position[4 * players.index(player) + shape] |= 1 << number
    if fault := _fault(position, to_move):
        raise ValueError(f"No game reaches this grid: {fault}.")
    return position, players if len(players) == 2 else [to_move, None]


# What callers use. Each function raises ValueError for an impossible grid.


def rank_moves(grid: Iterable[Any], to_move: object) -> list[Move]:
    """Return every legal move: the fastest win first, and then the slowest loss.

    When the game is over, the list is empty and `to_move` has lost.
    """
    position, _ = _read_grid(grid, to_move)
    if _complete_zones(position):
        return []
    moves = []
    for shape, cell in _legal_moves(position):
        plies = 1 + _distance(_after(position, shape, cell))
        moves.append(Move(shape, cell // 4, cell % 4, "win" if plies % 2 else "loss", plies))
    return sorted(moves, key=lambda move: move.plies if move.outcome == "win" else 32 - move.plies)


def evaluate(grid: Iterable[Any], to_move: object) -> Evaluation:
    """Return how the game stands for `to_move`. A finished game is a loss in 0 plies."""
    position, (mover, opponent) = _read_grid(grid, to_move)
    plies = _distance(position)
    zones = [list(_bits_of(_ZONES[zone])) for zone in _bits_of(_complete_zones(position))]
    ending = "zone_completed" if zones else "no_legal_move"
    remaining = []
    for piece, cells in enumerate(position):
        remaining += [(mover if piece < 4 else opponent, piece % 4)] * (2 - len(_bits_of(cells)))
    outcome, winner = ("win", mover) if plies % 2 else ("loss", opponent)
    return Evaluation("ongoing" if plies else ending, outcome, plies, winner, zones, remaining)


def best_move(
    grid: Iterable[Any], to_move: object, engine: str = "perfect", seed: int | None = None
) -> Move | None:
    """Return the engine's move, or None when the game is over.

    `engine` is one of `engines`. The same `seed` and position give the same move. Without a `seed`, the
    `random` module's own generator chooses, so `random.seed` makes the moves repeatable.
    """
    if engine not in engines:
        raise ValueError(f"There is no engine {engine!r}: choose {', '.join(engines)}.")
    moves = rank_moves(grid, to_move)
    if not moves:
        return None
    roll = random.random if seed is None else random.Random(f"{seed} {moves}").random
    horizon = 16 if engine == "perfect" else int(_SIGHT[engine] + roll())
    choices = [move for move in moves if move.plies > horizon]  # The engine cannot see how these moves end.
    sees_a_win = moves[0].outcome == "win" and moves[0].plies <= horizon
    if sees_a_win or not choices:
        choices = [move for move in moves if move.plies == moves[0].plies]
    return choices[int(roll() * len(choices))]
