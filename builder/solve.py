"""Solving the game by backward induction.

Most positions are finished or won by completing a zone, which shows on the board. The rest take the best
of their children's distances, from the fullest boards down to the empty one.
"""

from functools import partial

import numpy as np
from numpy.typing import NDArray

from ..db.format import CensusRow, Distances, census_rows, count_distances
from ..db.index import Arrays, Index, locate, store_distance
from ..db.order import BLOCKS_PER_TASK, block_boards, possible_blocks
from ..db.queries import distance_after
from ..game.kernels.distance import MAX_DISTANCE, better
from ..game.kernels.rules import MAX_PLY, Boards, completing_actions, legal_actions, ply_of, take_action
from ..runtime.compiling.decorators import batch_kernel
from ..runtime.parallel import Progress, for_all_rows, on_all_cores, slices

Counts = NDArray[np.int64]
"""[ply, distance]: a number of positions."""

_UNSOLVED = MAX_DISTANCE + 1


@batch_kernel
def _settle_at_sight(boards: Boards, distances: Distances, plies: Distances, counts: Counts) -> None:
    for row in range(len(boards)):
        board = boards[row]
        distance = 1 if completing_actions(board) else _UNSOLVED if legal_actions(board) else 0
        distances[row], plies[row] = distance, ply_of(board)
        counts[ply_of(board), distance] += 1


@batch_kernel
def _solve_from_children(arrays: Arrays, boards: Boards, distances: Distances) -> None:
    for row in range(len(boards)):
        board = boards[row]
        actions, best = legal_actions(board), 0
        while actions:
            action, actions = take_action(actions)
            best = better(best, distance_after(arrays, board, action) + 1)
        store_distance(arrays, locate(arrays, board), best)
        distances[row] = best


def _enumerate(index: Index, rules: int, blocks: list[int]) -> tuple[Boards, Distances, Counts]:
    """Add blocks to the index. Returns their unsolved boards, those boards' plies, and the counts so far."""
    unsolved_boards, unsolved_plies = [], []
    counts = np.zeros((MAX_PLY + 1, _UNSOLVED + 1), np.int64)
    for block in blocks:
        boards = block_boards(block, rules)
        distances, plies = np.empty((2, len(boards)), np.uint8)
        _settle_at_sight(boards, distances, plies, counts)
        if len(boards):
            index.add(block, boards, distances)
        unsolved = np.flatnonzero(distances == _UNSOLVED)
        unsolved_boards.append(boards[unsolved])
        unsolved_plies.append(plies[unsolved])
    return np.concatenate(unsolved_boards), np.concatenate(unsolved_plies), counts


def _solve_ply(index: Index, boards: Boards) -> Distances:
    distances = np.empty(len(boards), np.uint8)
    for_all_rows(
        lambda part: _solve_from_children(index.arrays, boards[part], distances[part]), len(boards), 8192
    )
    return distances


def solve(rules: int, progress: Progress) -> tuple[dict[int, Distances], list[CensusRow]]:
    """The distances of every block, and the census."""
    index, blocks = Index(), possible_blocks(rules)
    tasks = [blocks[part] for part in slices(len(blocks), BLOCKS_PER_TASK)]
    parts = on_all_cores(partial(_enumerate, index, rules), tasks, partial(progress, "Enumerating"))
    boards, plies, counts = zip(*parts, strict=True)
    unsolved, unsolved_plies = np.concatenate(boards), np.concatenate(plies)
    census = np.sum(counts, axis=0)[:, :_UNSOLVED]

    for ply in reversed(range(MAX_PLY + 1)):
        census[ply] += count_distances(_solve_ply(index, unsolved[unsolved_plies == ply]))
        progress("Solving", MAX_PLY + 1 - ply, MAX_PLY + 1)
    return {block: index.distances(block) for block in blocks if block in index}, census_rows(census)
