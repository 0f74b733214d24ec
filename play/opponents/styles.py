"""Ways of choosing among moves, from each action's plies."""

import numpy as np
from numpy.typing import NDArray

from ...game.kernels.distance import MAX_DISTANCE, better
from ...game.kernels.rules import ACTION_BITS, ACTION_COUNT, States, count_bits, take_action, try_action
from ...game.kernels.symmetry import canonical
from ...lookup import Tablebase
from ...runtime.compiling.decorators import batch_kernel, helper, kernel

WHOLE_GAME = MAX_DISTANCE + 1
"""The horizon of perfect play."""

_LOW_HALF = 0xFFFFFFFF
_LIKELY_HORIZONS = (2, 4, 6, 8)


@helper
def within_horizon(options: bytearray, horizon: int) -> int:
    """The actions that look best to a player who sees only the results at most `horizon` plies away."""
    best = unseen = equally_best = 0
    for plies in options:
        best = better(best, plies)
    for action in range(ACTION_COUNT):
        unseen |= (options[action] > horizon) << action
        equally_best |= (options[action] == best != 0) << action
    return equally_best if not unseen or (best % 2 == 1 and best <= horizon) else unseen


@helper
def _stirred(bits: int) -> int:
    """64 bits that look random, however alike the inputs."""
    for _ in range(3):
        bits = (bits ^ bits >> 32 & _LOW_HALF) * 0x2545F4914F6CDD1D
    return bits ^ bits >> 32 & _LOW_HALF


@kernel
def pick_action(actions: int, luck: int) -> int:
    """The action of a set that `luck` falls on. For an empty set, 0."""
    for _ in range((_stirred(luck) >> 32 & _LOW_HALF) * count_bits(actions) >> 32):
        actions &= actions - 1
    return take_action(actions)[0] if actions else 0


@kernel
def choose_action(options: bytearray, sight: float, luck: int) -> int:
    """With a sight of 3.25, see 4 plies ahead on a quarter of the moves and 3 on the others."""
    horizon = int(sight + (_stirred(luck) & _LOW_HALF) / (_LOW_HALF + 1))
    return pick_action(within_horizon(options, horizon), luck)


@batch_kernel
def choose_actions(
    options: NDArray[np.uint8], sight: float, luck: States, actions: NDArray[np.uint8]
) -> None:
    for row in range(len(actions)):
        actions[row] = choose_action(options[row], sight, luck[row])


@kernel
def _chance_of_blunder(replies: bytearray, fastest_win: int) -> float:
    """How likely players of middling horizons are to throw away a win, given each action's plies.

    Those who cannot see the win play any move that `within_horizon` leaves.
    """
    chance = 0.0
    for horizon in _LIKELY_HORIZONS:
        if horizon < fastest_win:
            unseen = losing = 0
            for plies in replies:
                unseen += plies > horizon
                losing += (plies > horizon) & (plies % 2 == 0)
            chance += losing / unseen
    return chance / len(_LIKELY_HORIZONS)


def traps(table: Tablebase, state: int, options: bytearray) -> int:
    """In a lost position: the set of actions that are the hardest to answer, and then the longest."""
    chances, ranks = {}, {}
    for action, plies in enumerate(bytes(options)):
        if plies > 2:
            # Symmetric moves are equally hard to answer, and the opening has little else.
            if (child := canonical(try_action(state, action))) not in chances:
                chances[child] = _chance_of_blunder(table.reader.move_distances(child), plies - 1)
            ranks[action] = chances[child], plies
    hardest = max(ranks.values())
    return sum(ACTION_BITS[action] for action in ranks if ranks[action] == hardest)


def load_style_kernels() -> None:
    _chance_of_blunder(
        bytearray(ACTION_COUNT), pick_action(0, choose_action(bytearray(ACTION_COUNT), 0.0, 0))
    )
