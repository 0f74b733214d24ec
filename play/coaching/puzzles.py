"""Puzzles: positions that exactly one move wins."""

import msgspec
import numpy as np

from ...constants import DEFAULT_PUZZLE_PLIES, Rules
from ...game.kernels.distance import MAX_DISTANCE
from ...game.kernels.rules import ACTION_COUNT
from ...lookup import Tablebase
from ...lookup.scan import positions_at_distance
from ..dice import Dice
from ..errors import NoPuzzleError

_EVEN = bytes(range(0, MAX_DISTANCE + 2, 2))


class Puzzle(msgspec.Struct, frozen=True):
    """The side to move wins in `plies` with the first move of `solution`, and loses with any other."""

    qfen: str
    side_to_move: int
    plies: int
    solution: list[str]
    rules: Rules


def _has_one_win(options: bytearray) -> bool:
    """Whether exactly one of a position's `action_plies` wins, and there is a wrong one to choose."""
    return len(options.translate(None, _EVEN)) == 1 < ACTION_COUNT - options.count(0)


def find_puzzle(table: Tablebase, plies: int = DEFAULT_PUZZLE_PLIES, seed: int | None = None) -> Puzzle:
    """A random "win in `plies`", the same for the same seed. Raises `NoPuzzleError`."""
    if not isinstance(plies, int | np.integer) or plies < 1 or plies % 2 == 0:
        raise NoPuzzleError(
            f"there is no win in {plies} plies: the winner moves last, so it takes 1, 3, 5..."
        )
    plies = int(plies)
    dice = Dice(seed, plies)
    for candidate in positions_at_distance(table, plies, dice.fraction()):
        if _has_one_win(table.action_plies(candidate)):
            position = dice.reoriented(candidate)
            return Puzzle(
                position.qfen,
                position.side_to_move,
                plies,
                list(map(str, table.mainline(position))),
                table.rules,
            )
    raise NoPuzzleError(
        f"no position is a win in {plies} plies with exactly one winning move; try fewer plies"
    )
