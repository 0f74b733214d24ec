"""The rules over arrays of boards."""

import numpy as np
from numpy.typing import NDArray

from ...runtime.compiling.decorators import batch_kernel
from .rules import ACTION_COUNT, Boards, legal_actions, ply_of, try_action


@batch_kernel
def _count_pieces(boards: Boards, plies: NDArray[np.uint8]) -> None:
    for row in range(len(boards)):
        plies[row] = ply_of(boards[row])


@batch_kernel
def _find_legal(boards: Boards, actions: NDArray[np.int64]) -> None:
    for row in range(len(boards)):
        actions[row] = legal_actions(boards[row])


@batch_kernel
def _try_each(boards: Boards, actions: NDArray[np.uint8], after: Boards) -> None:
    for row in range(len(boards)):
        after[row] = try_action(boards[row], actions[row])


def plies_of(boards: Boards) -> NDArray[np.uint8]:
    """The number of pieces on each board."""
    plies = np.empty(len(boards), np.uint8)
    _count_pieces(boards, plies)
    return plies


def legal_action_sets(boards: Boards) -> NDArray[np.int64]:
    actions = np.empty(len(boards), np.int64)
    _find_legal(boards, actions)
    return actions


def try_actions(boards: Boards, actions: NDArray[np.uint8]) -> Boards:
    """Each board after its action, or NO_BOARD if that is illegal."""
    after = np.empty_like(boards)
    _try_each(boards, actions, after)
    return after


def members_of(action_sets: NDArray[np.int64]) -> NDArray[np.uint8]:
    """[set, action]: 1 if it is in the set."""
    return np.unpackbits(action_sets.astype("<i8").view(np.uint8), bitorder="little").reshape(
        -1, ACTION_COUNT
    )
