"""Proving a table right.

If every finished position has distance 0 and every other is one more than its best child, then by
induction from the full boards down, every distance is right. The check shares only the rules and the
reader with the solver: it plays each move and reads each child, and takes nothing as won at sight.
"""

from functools import partial

import numpy as np

from ..constants import Rules
from ..db.file import TableFile
from ..db.format import Distances, census_rows, count_distances
from ..db.index import Arrays
from ..db.location import choose_table
from ..db.order import BLOCKS_PER_TASK, block_states
from ..db.queries import stored_distance
from ..db.reader import Reader
from ..game.kernels.distance import MAX_DISTANCE
from ..game.kernels.many import piece_counts
from ..game.kernels.rules import MAX_PIECES, States, legal_actions, state_after, take_action
from ..game.position import position_at
from ..runtime.atomic import PathLike
from ..runtime.compiling.decorators import batch_kernel
from ..runtime.parallel import on_all_cores, slices
from ..runtime.progress import Progress, no_progress
from .solve import Counts

_NO_WIN = 99
_MOST_NAMED = 5

Mistake = tuple[int, int, int, int]
"""A position's pieces and state, its stored distance, and the distance that its children imply."""


@batch_kernel
def _derive(arrays: Arrays, states: States, stored: Distances, derived: Distances) -> None:
    for row in range(len(states)):
        state = states[row]
        actions, fastest_win, slowest_loss = legal_actions(state), _NO_WIN, 0
        while actions:
            action, actions = take_action(actions)
            reply = stored_distance(arrays, state_after(state, action))
            if reply % 2 == 0:
                fastest_win = min(fastest_win, reply + 1)
            else:
                slowest_loss = max(slowest_loss, reply + 1)
        derived[row] = slowest_loss if fastest_win == _NO_WIN else fastest_win
        stored[row] = stored_distance(arrays, state)


def _check_blocks(reader: Reader, part: slice) -> tuple[list[Mistake], Counts]:
    states = np.concatenate(
        [block_states(block, reader.file.rules_number) for block in reader.file.blocks[part]]
    )
    stored, derived = np.empty((2, len(states)), np.uint8)
    _derive(reader.arrays, states, stored, derived)
    pieces = piece_counts(states)
    wrong = np.flatnonzero(stored != derived)
    wrong = wrong[np.argsort(pieces[wrong])][-_MOST_NAMED:]
    mistakes = [(int(pieces[row]), int(states[row]), int(stored[row]), int(derived[row])) for row in wrong]
    width = MAX_DISTANCE + 1
    counts = np.bincount(pieces.astype(int) * width + stored, minlength=(MAX_PIECES + 1) * width)
    return mistakes, counts.reshape(-1, width)


def _describe(mistakes: list[Mistake]) -> str:
    # A wrong value also upsets its parents, so the fullest board is the one to blame.
    return "; ".join(
        f"{position_at(state)} is stored as {stored} plies, but the rules and its children give {derived}"
        for _, state, stored, derived in sorted(mistakes, reverse=True)[:_MOST_NAMED]
    )


def verify_table(
    path: PathLike | None = None, *, rules: Rules | None = None, progress: Progress = no_progress
) -> int:
    """Check a table's file and prove every value in it. Return the number of values.

    Raises `DamagedTableError` if a value is wrong, and the message names the position. Raises another
    `TableError` if the file cannot be read.
    """
    progress("Checking the file", 0, 1)
    choice = choose_table(path, rules)
    file = TableFile(choice.path, choice.rules)
    reader = Reader(file)
    file.check_digest()
    reader.load_all()
    progress("Checking the file", 1, 1)

    parts = slices(len(file.blocks), BLOCKS_PER_TASK)
    checked = on_all_cores(partial(_check_blocks, reader), parts, partial(progress, "Deriving every value"))
    counts = np.sum([counted for _, counted in checked], axis=0)
    if mistakes := [mistake for found, _ in checked for mistake in found]:
        raise file.damaged(_describe(mistakes))
    counts_by_block = [count_distances(file.distances(block)) for block in file.blocks]
    if census_rows(counts) != file.header.census or not np.array_equal(counts_by_block, file.distance_counts):
        raise file.damaged("its census does not match its values")
    return int(counts.sum())
