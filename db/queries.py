"""Kernels that read an index. A negative result is `~block`: add that block and ask again."""

import numpy as np
from numpy.typing import NDArray

from ..game.compiled import batch_kernel, kernel
from ..game.distance import rank_of
from ..game.rules import ACTION_COUNT, Boards, board_after, legal_actions, take_action
from ..game.symmetry import canonical
from .index import Arrays, distance_at, locate


@kernel
def distance_of(arrays: Arrays, board: int) -> int:
    return distance_at(arrays, locate(arrays, canonical(board)))


@kernel
def rank_moves(arrays: Arrays, board: int, ranking: NDArray[np.int16]) -> int:
    """Fill `ranking` with 64 * rank + action for each legal move, ascending, and return their number."""
    actions, count = legal_actions(board), 0
    while actions:
        action, actions = take_action(actions)
        reply = distance_of(arrays, board_after(board, action))
        if reply < 0:
            return reply
        key, slot = ACTION_COUNT * rank_of(reply + 1) + action, count
        while slot and ranking[slot - 1] > key:
            ranking[slot] = ranking[slot - 1]
            slot -= 1
        ranking[slot] = key
        count += 1
    return count


@batch_kernel
def distances_of(arrays: Arrays, boards: Boards, results: NDArray[np.int64]) -> None:
    # In separate loops, the cache misses of one position overlap with those of the next.
    for row in range(len(boards)):
        results[row] = canonical(boards[row])
    for row in range(len(boards)):
        results[row] = locate(arrays, results[row])
    for row in range(len(boards)):
        results[row] = distance_at(arrays, results[row])


@batch_kernel
def good_actions_of(arrays: Arrays, boards: Boards, keep_distance: bool, results: NDArray[np.int64]) -> None:
    """The sets of actions that keep each board's outcome, or its distance too. Needs every block."""
    compared_bits = -1 if keep_distance else 1
    for row in range(len(boards)):
        board = boards[row]
        actions, good, distance = legal_actions(board), 0, distance_of(arrays, board)
        while actions:
            action, actions = take_action(actions)
            after_move = distance_of(arrays, board_after(board, action)) + 1
            good |= ((after_move ^ distance) & compared_bits == 0) << action
        results[row] = good
