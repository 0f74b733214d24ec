"""Kernels that read an index. A negative result is `~block`: add that block and ask again."""

import numpy as np
from numpy.typing import NDArray

from ..game.kernels.distance import BEST_FIRST
from ..game.kernels.rules import (
    ACTION_COUNT,
    EMPTY_BOARD,
    Boards,
    board_after,
    completed_zones,
    completing_actions,
    legal_actions,
    take_action,
)
from ..game.kernels.symmetry import canonical
from ..runtime.compiling.decorators import batch_kernel, helper, kernel
from .format import Distances
from .index import Arrays, Index, distance_at, locate, select_boards
from .order import block_boards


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
def find_best(arrays: Arrays, board: int, most: int) -> tuple[int, int]:
    """The board's distance, and the set of the actions that have it: the first `most` of them."""
    distance = 1 if completing_actions(board) else distance_of(arrays, board)
    actions, best = legal_actions(board), 0
    while actions and most and distance > 0:
        action, actions = take_action(actions)
        if distance == 1:
            reply = 1 if legal_actions(board_after(board, action)) else 0
        else:
            reply = distance_after(arrays, board, action)
        if reply < 0:
            return reply, 0
        if reply + 1 == distance:
            best, most = best | 1 << action, most - 1
    return distance, best


@kernel
def follow_best(arrays: Arrays, board: int, line: bytearray) -> int:
    """Write the first best action of each position to the end of the game. Returns their number."""
    count = 0
    while legal_actions(board):
        distance, best = find_best(arrays, board, 1)
        if distance < 0:
            return distance
        action, _ = take_action(best)
        line[count], board, count = action, board_after(board, action), count + 1
    return count


@kernel
def judge_line(arrays: Arrays, board: int, actions: bytes, verdicts: bytearray) -> int:
    """For each action of a game, write four numbers: its plies, the best plies, the first action that has
    those, and whether it was the only one that wins though there were others."""
    for turn in range(len(actions)):
        action = actions[turn]
        (distance, best), reply = find_best(arrays, board, 1), distance_after(arrays, board, action)
        if distance < 0 or reply < 0:
            return distance if distance < 0 else reply
        others = legal_actions(board) & ~(1 << action)
        is_only = others != 0 and reply % 2 == 0
        while others and is_only:
            other, others = take_action(others)
            answer = distance_after(arrays, board, other)
            if answer < 0:
                return answer
            is_only = answer % 2 == 1
        verdicts[4 * turn], verdicts[4 * turn + 1] = reply + 1, distance
        verdicts[4 * turn + 2], verdicts[4 * turn + 3] = take_action(best)[0], is_only
        board = board_after(board, action)
    return 0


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
def find_best_of(arrays: Arrays, boards: Boards, best: NDArray[np.int64], results: NDArray[np.int64]) -> None:
    for row in range(len(boards)):
        results[row], best[row] = find_best(arrays, boards[row], ACTION_COUNT)


def load_query_kernels() -> None:
    """Compile or load what single positions, whole games and labels need, with no table."""
    index, row, boards = Index(), bytearray(ACTION_COUNT), np.array([EMPTY_BOARD])
    index.add(0, block_boards(0, 0), np.empty(0, np.uint8))  # no position is in that block
    arrays = index.arrays
    rank_moves(arrays, EMPTY_BOARD, row, np.empty(ACTION_COUNT + 1, np.int64))
    value_moves(arrays, EMPTY_BOARD, row)
    distance_of(arrays, EMPTY_BOARD)
    find_best(arrays, EMPTY_BOARD, 1)
    follow_best(arrays, EMPTY_BOARD, row)
    judge_line(arrays, EMPTY_BOARD, b"", row)
    distances_of(arrays, boards, boards.copy())
    find_best_of(arrays, boards, boards.copy(), boards.copy())
    select_boards(arrays, boards[:0], 0, 0, 0, boards)
