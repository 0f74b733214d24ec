"""Kernels that read an index. A negative result is `~block`: add that block and ask again."""

import numpy as np
from numpy.typing import NDArray

from ..game.kernels.distance import BEST_FIRST, UNSEEN
from ..game.kernels.rules import (
    ACTION_COUNT,
    EMPTY_STATE,
    States,
    distance_at_sight,
    legal_actions,
    state_after,
    take_action,
)
from ..game.kernels.symmetry import canonical
from ..runtime.compiling.decorators import batch_kernel, helper, kernel
from .format import Distances
from .index import Arrays, Index, distance_at, locate, select_states
from .order import block_states

VERDICT_FIELDS = 4


@helper
def stored_distance(arrays: Arrays, state: int) -> int:
    return distance_at(arrays, locate(arrays, canonical(state)))


@kernel
def distance_of(arrays: Arrays, state: int) -> int:
    """A distance that shows on the board needs no lookup."""
    distance = distance_at_sight(state)
    return stored_distance(arrays, state) if distance == UNSEEN else distance


@kernel
def value_moves(arrays: Arrays, state: int, plies: bytearray) -> int:
    """Write each legal action's distance, counting the move, into 64 zeros."""
    actions = legal_actions(state)
    while actions:
        action, actions = take_action(actions)
        reply = distance_of(arrays, state_after(state, action))
        if reply < 0:
            return reply
        plies[action] = reply + 1
    return 0


@kernel
def rank_moves(arrays: Arrays, state: int, plies: bytearray, ranking: NDArray[np.int64]) -> int:
    """Fill `plies`, and list 64 * distance + action for each legal move, best first. Returns their number."""
    missing = value_moves(arrays, state, plies)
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
def find_best(arrays: Arrays, state: int, most: int) -> tuple[int, int]:
    """The state's distance, and the set of the actions that have it: the first `most` of them."""
    distance = distance_of(arrays, state)
    actions, best = legal_actions(state), 0
    while actions and most and distance > 0:
        action, actions = take_action(actions)
        if distance == 1:
            reply = 1 if legal_actions(state_after(state, action)) else 0
        else:
            reply = distance_of(arrays, state_after(state, action))
        if reply < 0:
            return reply, 0
        if reply + 1 == distance:
            best, most = best | 1 << action, most - 1
    return distance, best


@kernel
def follow_best(arrays: Arrays, state: int, line: bytearray) -> int:
    """Write the first best action of each position to the end of the game. Returns their number."""
    count = 0
    while legal_actions(state):
        distance, best = find_best(arrays, state, 1)
        if distance < 0:
            return distance
        action, _ = take_action(best)
        line[count], state, count = action, state_after(state, action), count + 1
    return count


@helper
def _judge_move(arrays: Arrays, state: int, action: int) -> tuple[int, int, bool, bool]:
    """The fields of a `Verdict`. The first is negative if a block is missing."""
    best_plies = distance_of(arrays, state)
    reply = distance_of(arrays, state_after(state, action))
    if best_plies < 0 or reply < 0:
        return min(best_plies, reply), 0, False, False
    others = legal_actions(state) & ~(1 << action)
    wins = reply % 2 == 0
    another_wins = another_loses = False
    while others and wins and not (another_wins and another_loses):
        other, others = take_action(others)
        other_reply = distance_of(arrays, state_after(state, other))
        if other_reply < 0:
            return other_reply, 0, False, False
        another_wins |= other_reply % 2 == 0
        another_loses |= other_reply % 2 == 1
    is_only_win = another_loses and not another_wins
    is_chance = another_loses if wins else best_plies % 2 == 1
    return reply + 1, best_plies, is_only_win, is_chance


@kernel
def judge_moves(arrays: Arrays, state: int, actions: bytes, fields: bytearray) -> int:
    """Play legal actions in turn, and write the fields of each one's `Verdict`."""
    for turn in range(len(actions)):
        plies, best_plies, is_only_win, is_chance = _judge_move(arrays, state, actions[turn])
        if plies < 0:
            return plies
        first = VERDICT_FIELDS * turn
        fields[first], fields[first + 1] = plies, best_plies
        fields[first + 2], fields[first + 3] = is_only_win, is_chance
        state = state_after(state, actions[turn])
    return 0


@batch_kernel
def stored_distances(arrays: Arrays, states: States, results: NDArray[np.int64]) -> None:
    # In separate loops, the cache misses of one position overlap with those of the next.
    for row in range(len(states)):
        results[row] = canonical(states[row])
    for row in range(len(states)):
        results[row] = locate(arrays, results[row])
    for row in range(len(states)):
        results[row] = distance_at(arrays, results[row])


@batch_kernel
def settle_at_sight(states: States, distances: Distances) -> None:
    for row in range(len(states)):
        distances[row] = distance_at_sight(states[row])


@batch_kernel
def list_children(states: States, children: States, slots: NDArray[np.int64]) -> int:
    """List the state after each legal move, and its slot 64 * row + action. Returns their number."""
    count = 0
    for row in range(len(states)):
        actions = legal_actions(states[row])
        while actions:
            action, actions = take_action(actions)
            children[count], slots[count] = state_after(states[row], action), ACTION_COUNT * row + action
            count += 1
    return count


def load_query_kernels() -> None:
    """Compile or load what single positions, whole games and labels need, with no table."""
    index, row, states = Index(), bytearray(ACTION_COUNT), np.array([EMPTY_STATE])
    index.add(0, block_states(0, 0), np.empty(0, np.uint8))  # no position is in that block
    arrays = index.arrays
    rank_moves(arrays, EMPTY_STATE, row, np.empty(ACTION_COUNT + 1, np.int64))
    value_moves(arrays, EMPTY_STATE, row)
    distance_of(arrays, EMPTY_STATE)
    find_best(arrays, EMPTY_STATE, 1)
    follow_best(arrays, EMPTY_STATE, row)
    judge_moves(arrays, EMPTY_STATE, b"", row)
    stored_distances(arrays, states, states.copy())
    settle_at_sight(states, np.empty(1, np.uint8))
    list_children(states[:0], states, states)
    select_states(arrays, states[:0], 0, 0, 0, states)
