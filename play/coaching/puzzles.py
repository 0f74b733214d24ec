"""Puzzles: positions in which the winner has only one winning move at every turn but the last.

Finding all puzzles of one length would read the whole table. So the table's blocks are dealt into groups, a
seed chooses a group and a place in it, and only that group is searched.
"""

import math
import secrets
from operator import index
from typing import NamedTuple

import msgspec
import numpy as np
from numpy.typing import NDArray

from ...constants import DEFAULT_PUZZLE_PLIES, Rules
from ...db.reader import Reader
from ...game.kernels.many import try_actions
from ...game.kernels.rules import States, try_action
from ...game.kernels.symmetry import ACTION_IMAGES, SYMMETRY_COUNT, image_of
from ...game.move import MOVE_NAMES, actions_in
from ...game.position import position_at
from ...lookup import Tablebase
from ..dice import Dice
from ..errors import NoPuzzleError

_LONGEST_PUZZLE = 9
_CANDIDATES_PER_GROUP = 4096


class Puzzle(msgspec.Struct, frozen=True):
    """The side to move wins in `plies`. `solution` has both players' moves, with a longest defence.

    Each of the solver's moves in `solution` is the only move that wins, except the last. `finishes` has every
    move that ends the game at that last turn.
    """

    qfen: str
    side_to_move: int
    plies: int
    solution: list[str]
    finishes: list[str]
    rules: Rules


class _Solved(NamedTuple):
    """Some of a batch of states, and for each a line of actions that stops before the last move."""

    rows: NDArray[np.intp]
    lines: NDArray[np.uint8]


def _single_solutions(reader: Reader, states: States, plies: int) -> _Solved:
    """Of states that are won in `plies`, those that have a line with only one winning move at each turn."""
    if plies == 1:
        return _Solved(np.arange(len(states)), np.empty((len(states), 0), np.uint8))
    wins = reader.move_distances_of(states) % 2
    rows = np.flatnonzero(wins.sum(axis=1) == 1)
    attacks = wins[rows].argmax(axis=1).astype(np.uint8)
    attacked = try_actions(states[rows], attacks)

    parents, actions = np.nonzero(reader.move_distances_of(attacked) == plies - 1)
    defences = actions.astype(np.uint8)
    later = _single_solutions(reader, try_actions(attacked[parents], defences), plies - 2)

    # A state may have several defences that leave a single solution. The first of them is kept.
    solved, firsts = np.unique(parents[later.rows], return_index=True)
    lines = np.column_stack([attacks[solved], defences[later.rows[firsts]], later.lines[firsts]])
    return _Solved(rows[solved], lines)


class PuzzleGroup(NamedTuple):
    states: States
    lines: NDArray[np.uint8]


def group_count(table: Tablebase, plies: int) -> int:
    return math.ceil(int(table.reader.running_counts[plies, -1]) / _CANDIDATES_PER_GROUP)


_known_groups: dict[tuple[Rules, int, int], PuzzleGroup] = {}


def puzzle_group(table: Tablebase, plies: int, number: int) -> PuzzleGroup:
    """The canonical puzzles in one group of blocks, in a fixed order that looks random."""
    key = table.rules, plies, number
    if key not in _known_groups:
        reader = table.reader
        states = reader.select(None, [plies], slice(number, None, group_count(table, plies)))
        states = states[np.argsort(states * 0x2545F4914F6CDD1D)]
        options = reader.move_distances_of(states)
        has_one_win = (options % 2).sum(axis=1) == 1
        has_a_wrong_move = np.count_nonzero(options, axis=1) > 1
        states = states[has_one_win & has_a_wrong_move]
        rows, lines = _single_solutions(reader, states, plies)
        _known_groups[key] = PuzzleGroup(states[rows], lines)
    return _known_groups[key]


def find_puzzle(table: Tablebase, plies: int = DEFAULT_PUZZLE_PLIES, seed: int | None = None) -> Puzzle:
    """Return a puzzle that is won in `plies`. The same `seed` gives the same puzzle.

    Consecutive seeds repeat no position within 365 seeds, or until every puzzle of that length has been used.
    Raises `NoPuzzleError` if there is no puzzle of that length.
    """
    if not isinstance(plies, int | np.integer) or plies < 1 or plies % 2 == 0:
        raise NoPuzzleError(
            f"there is no win in {plies} plies: the winner moves last, so it takes 1, 3, 5..."
        )
    plies, seed = int(plies), secrets.randbits(63) if seed is None else index(seed)
    if plies > _LONGEST_PUZZLE:
        raise NoPuzzleError(
            f"no win in {plies} plies has a single solution; the longest has {_LONGEST_PUZZLE}"
        )
    place, number = divmod(seed, group_count(table, plies))
    states, lines = puzzle_group(table, plies, number)
    place %= len(states)

    symmetry = Dice(seed, plies).below(SYMMETRY_COUNT)
    state = image_of(int(states[place]), symmetry)
    position, solution = position_at(state), []
    for action in ACTION_IMAGES[symmetry, lines[place]].tolist():
        solution.append(MOVE_NAMES[action])
        state = try_action(state, action)
    _, last_actions = table.reader.best_actions(state)
    finishes = [MOVE_NAMES[action] for action in actions_in(last_actions)]
    return Puzzle(
        position.qfen, position.side_to_move, plies, [*solution, finishes[0]], finishes, table.rules
    )
