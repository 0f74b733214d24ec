"""The rules over arrays of states."""

import numpy as np
from numpy.typing import NDArray

from ...runtime.compiling.decorators import batch_kernel
from .rules import ACTION_COUNT, States, legal_actions, piece_count, try_action
from .symmetry import image_of


@batch_kernel
def _count_pieces(states: States, pieces: NDArray[np.uint8]) -> None:
    for row in range(len(states)):
        pieces[row] = piece_count(states[row])


@batch_kernel
def _find_legal(states: States, actions: NDArray[np.int64]) -> None:
    for row in range(len(states)):
        actions[row] = legal_actions(states[row])


@batch_kernel
def _try_each(states: States, actions: NDArray[np.uint8], after: States) -> None:
    for row in range(len(states)):
        after[row] = try_action(states[row], actions[row])


@batch_kernel
def _turn_each(states: States, symmetries: NDArray[np.int64], images: States) -> None:
    for row in range(len(states)):
        images[row] = image_of(states[row], symmetries[row])


def images_of(states: States, symmetries: NDArray[np.int64]) -> States:
    """Each state under its own symmetry."""
    images = np.empty_like(states)
    _turn_each(states, symmetries, images)
    return images


def piece_counts(states: States) -> NDArray[np.uint8]:
    """The number of pieces on each board."""
    pieces = np.empty(len(states), np.uint8)
    _count_pieces(states, pieces)
    return pieces


def legal_action_sets(states: States) -> NDArray[np.int64]:
    actions = np.empty(len(states), np.int64)
    _find_legal(states, actions)
    return actions


def try_actions(states: States, actions: NDArray[np.uint8]) -> States:
    """Each state after its action, or NO_STATE if that is illegal."""
    after = np.empty_like(states)
    _try_each(states, actions, after)
    return after


def members_of(action_sets: NDArray[np.int64]) -> NDArray[np.uint8]:
    """[set, action]: 1 if it is in the set."""
    return np.unpackbits(action_sets.astype("<i8").view(np.uint8), bitorder="little").reshape(
        -1, ACTION_COUNT
    )


def sets_of(members: NDArray[np.bool_]) -> NDArray[np.int64]:
    """The reverse of `members_of`."""
    return np.packbits(members, bitorder="little").view("<i8")
