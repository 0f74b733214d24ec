"""Solving the game by backward induction.

Most positions are finished or won by completing a zone, which shows on the board. The rest take the best
of their children's distances, from the fullest boards down to the empty one.
"""

from functools import partial

import numpy as np
from numpy.typing import NDArray

from ..constants import RULES
from ..db.format import CensusRow, Distances, census_rows, count_distances, digest_of
from ..db.index import Arrays, Index, locate, store_distance
from ..db.order import BLOCKS_PER_TASK, block_states, possible_blocks
from ..db.queries import distance_of
from ..db.solutions import SOLUTIONS
from ..game.kernels.distance import MAX_DISTANCE, UNSEEN, better
from ..game.kernels.rules import (
    MAX_PIECES,
    States,
    distance_at_sight,
    legal_actions,
    piece_count,
    state_after,
    take_action,
)
from ..runtime.compiling.decorators import batch_kernel
from ..runtime.errors import WriteError
from ..runtime.parallel import for_all_rows, on_all_cores, slices
from ..runtime.progress import Progress

Counts = NDArray[np.int64]
"""[pieces, distance]: a number of positions."""


@batch_kernel
def _settle_at_sight(states: States, distances: Distances, pieces: Distances, counts: Counts) -> None:
    for row in range(len(states)):
        state = states[row]
        distance = distance_at_sight(state)
        distances[row], pieces[row] = distance, piece_count(state)
        counts[piece_count(state), distance] += 1


@batch_kernel
def _solve_from_children(arrays: Arrays, states: States, distances: Distances) -> None:
    for row in range(len(states)):
        state = states[row]
        actions, best = legal_actions(state), 0
        while actions:
            action, actions = take_action(actions)
            best = better(best, distance_of(arrays, state_after(state, action)) + 1)
        store_distance(arrays, locate(arrays, state), best)
        distances[row] = best


def _enumerate(index: Index, rules: int, blocks: list[int]) -> tuple[States, Distances, Counts]:
    """Add blocks to the index. Returns their unsolved states, the pieces in each, and the counts so far."""
    unsolved_states, unsolved_pieces = [], []
    counts = np.zeros((MAX_PIECES + 1, UNSEEN + 1), np.int64)
    for block in blocks:
        states = block_states(block, rules)
        distances, pieces = np.empty((2, len(states)), np.uint8)
        _settle_at_sight(states, distances, pieces, counts)
        if len(states):
            index.add(block, states, distances)
        unsolved = np.flatnonzero(distances == UNSEEN)
        unsolved_states.append(states[unsolved])
        unsolved_pieces.append(pieces[unsolved])
    return np.concatenate(unsolved_states), np.concatenate(unsolved_pieces), counts


def _wrong_result(evidence: str) -> WriteError:
    return WriteError(
        f"this machine computed a wrong result ({evidence}), so no table was written; an emulator or bad "
        "memory can cause this, so build the table on another machine and copy it here"
    )


def _solve_states(index: Index, states: States) -> Distances:
    distances = np.empty(len(states), np.uint8)
    for_all_rows(
        lambda part: _solve_from_children(index.arrays, states[part], distances[part]), len(states), 8192
    )
    if (distances > MAX_DISTANCE).any():
        raise _wrong_result("a distance is out of range")
    return distances


def solve(rules: int, progress: Progress) -> tuple[dict[int, Distances], list[CensusRow]]:
    """The distances of every block, and the census. Raises `WriteError` if they are not the solution."""
    index, blocks = Index(), possible_blocks(rules)
    tasks = [blocks[part] for part in slices(len(blocks), BLOCKS_PER_TASK)]
    parts = on_all_cores(partial(_enumerate, index, rules), tasks, partial(progress, "Enumerating"))
    states, pieces, counts = zip(*parts, strict=True)
    unsolved, unsolved_pieces = np.concatenate(states), np.concatenate(pieces)
    census = np.sum(counts, axis=0)[:, :UNSEEN]

    for count in reversed(range(MAX_PIECES + 1)):
        census[count] += count_distances(_solve_states(index, unsolved[unsolved_pieces == count]))
        progress("Solving", MAX_PIECES + 1 - count, MAX_PIECES + 1)

    solved = {block: index.distances(block) for block in blocks if block in index}
    if digest_of(solved.values()) != SOLUTIONS[RULES[rules]].digest:
        raise _wrong_result("the values do not have the known digest")
    return solved, census_rows(census)
