"""Kernels that read an index. A negative result is `~block`: add that block and ask again."""

import numpy as np
from numpy.typing import NDArray

from ..game.kernels import (
    ACTION_COUNT,
    BEST_FIRST,
    Boards,
    board_after,
    canonical,
    completed_zones,
    completing_actions,
    legal_actions,
    take_action,
)
from ..runtime.compiling import batch_kernel, helper, kernel
from .format import Distances
from .index import Arrays, distance_at, locate


@kernel
def distance_of(arrays: Arrays, board: int) -> int:
    return distance_at(arrays, locate(arrays, canonical(board)))


@helper
def distance_after(arrays: Arrays, board: int, action: int) -> int:
    """The opponent's distance after a move. Most show on the board, which is quicker than looking."""
    child = board_after(board, action)
    if completed_zones(child):
        return 0
    return 1 if completing_actions(child) else distance_of(arrays, child)


@kernel
def value_moves(arrays: Arrays, board: int, plies: bytearray) -> int:
    """Write each legal action's distance, counting the move, into 64 zeros."""
    actions = legal_actions(board)
    while actions:
        action, actions = take_action(actions)
        reply = distance_after(arrays, board, action)
        if reply < 0:
            return reply
        plies[action] = reply + 1
    return 0


@kernel
def rank_moves(arrays: Arrays, board: int, plies: bytearray, ranking: NDArray[np.int64]) -> int:
    """Fill `plies`, and list 64 * distance + action for each legal move, best first. Returns their number."""
    missing = value_moves(arrays, board, plies)
    if missing < 0:
        return missing
    present = count = 0
    for action in range(ACTION_COUNT):
        present |= 1 << plies[action]
    for distance in BEST_FIRST:
        if present >> distance & 1:
            for action in range(ACTION_COUNT):
                ranking[count] = ACTION_COUNT * distance + action
                count += plies[action] == distance
    return count


@kernel
def list_best(arrays: Arrays, board: int, best: bytearray) -> tuple[int, int]:
    """List the actions that have the board's distance. Returns that distance, and their number."""
    distance = 1 if completing_actions(board) else distance_of(arrays, board)
    actions, count = legal_actions(board), 0
    while actions and distance > 0:
        action, actions = take_action(actions)
        best[count] = action
        if distance == 1:
            count += legal_actions(board_after(board, action)) == 0
            continue
        reply = distance_after(arrays, board, action)
        if reply < 0:
            return reply, 0
        count += reply + 1 == distance
    return distance, count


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
def value_moves_of(arrays: Arrays, boards: Boards, plies: Distances, results: NDArray[np.int64]) -> None:
    for row in range(len(boards)):
        results[row] = value_moves(arrays, boards[row], plies[row])


@batch_kernel
def list_best_of(arrays: Arrays, boards: Boards, best: Distances, results: NDArray[np.int64]) -> None:
    for row in range(len(boards)):
        distance, count = list_best(arrays, boards[row], best[row])
        results[row] = distance if distance < 0 else count
