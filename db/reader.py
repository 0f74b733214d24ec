"""Distances by state, from a table file whose blocks are decoded on first use."""

import struct
from collections.abc import Callable, Iterable
from functools import cached_property
from itertools import starmap
from operator import index

import numpy as np
from msgspec import Struct
from numpy.typing import NDArray

from ..game.kernels.distance import UNSEEN
from ..game.kernels.rules import ACTION_COUNT, MAX_PIECES, States
from ..runtime.parallel import ROWS_PER_TASK, for_all_rows, on_all_cores
from . import queries
from .file import TableFile
from .format import Distances
from .index import Index, select_states
from .order import block_states


class Verdict(Struct, gc=False):
    """How a move compares with the best move.

    `is_only_win` means that there were other moves, and they all lose. `is_chance` means that the player had
    both a winning and a losing move.
    """

    plies: int
    best_plies: int
    is_only_win: bool
    is_chance: bool


_VERDICT = struct.Struct("BB??")
"""A verdict as the kernel writes it, with a byte for each field."""


def _bits(numbers: Iterable[int]) -> int:
    return sum({1 << index(number) for number in numbers})


class Reader:
    """Safe to share between threads. Every state given to it must be reachable, under its rules."""

    def __init__(self, file: TableFile) -> None:
        self.file = file
        self._index = Index()
        self.arrays = self._index.arrays
        self._is_loaded = False

    def _read_block(self, block: int) -> tuple[States, Distances]:
        states, distances = block_states(block, self.file.rules_number), self.file.distances(block)
        if len(states) != len(distances):
            raise self.file.damaged(f"block {block} has the wrong number of positions")
        return states, distances

    def _load(self, blocks: Iterable[int]) -> None:
        """Only for the caller's own thread, because this may compile the decoder and start threads."""
        if self._is_loaded:
            return
        missing = [block for block in blocks if block not in self._index]

        def load_part(part: slice) -> None:
            for block in missing[part]:
                self._index.add(block, *self._read_block(block))

        for_all_rows(load_part, len(missing), rows_per_task=16)

    def load_all(self) -> None:
        self._load(self.file.blocks)
        self._is_loaded = True

    def distance(self, state: int) -> int:
        while (result := queries.distance_of(self.arrays, state)) < 0:
            self._load([~result])
        return result

    def move_distances(self, state: int) -> bytearray:
        """By action: the distance for the mover, counting the move, or 0 if it is illegal."""
        plies = bytearray(ACTION_COUNT)
        while (result := queries.value_moves(self.arrays, state, plies)) < 0:
            self._load([~result])
        return plies

    def best_actions(self, state: int, most: int = ACTION_COUNT) -> tuple[int, int]:
        """The state's distance, and the set of the first `most` actions that have it."""
        while (result := queries.find_best(self.arrays, state, most))[0] < 0:
            self._load([~result[0]])
        return result

    def best_line(self, state: int) -> list[int]:
        """64 * distance + action for each move of the perfect game."""
        line = bytearray(MAX_PIECES)
        while (result := queries.follow_best(self.arrays, state, line)) < 0:
            self._load([~result])
        return [ACTION_COUNT * (result - turn) + line[turn] for turn in range(result)]

    def verdicts(self, state: int, actions: bytes) -> list[Verdict]:
        """For each action of a legal game that starts from the state."""
        fields = bytearray(queries.VERDICT_FIELDS * len(actions))
        while (result := queries.judge_moves(self.arrays, state, actions, fields)) < 0:
            self._load([~result])
        return list(starmap(Verdict, _VERDICT.iter_unpack(fields)))

    def ranking(self, state: int) -> list[int]:
        """64 * distance + action for each legal move, best first."""
        ranking = np.empty(ACTION_COUNT + 1, np.int64)  # the kernel writes one ahead
        while (result := queries.rank_moves(self.arrays, state, bytearray(ACTION_COUNT), ranking)) < 0:
            self._load([~result])
        keys: list[int] = ranking[:result].tolist()
        return keys

    def _fill_in_two_passes(self, fill: Callable[[slice], list[int]], count: int, rows_per_task: int) -> None:
        """`fill` returns the blocks that its rows lack. We decode those, and give it the rows again."""
        unfinished: list[slice] = []
        missing: list[int] = []

        def try_part(part: slice) -> None:
            if blocks := fill(part):
                unfinished.append(part)
                missing.extend(blocks)

        for_all_rows(try_part, count, rows_per_task)
        if unfinished:
            self._load(sorted(set(missing)))
            on_all_cores(fill, unfinished)

    def _fill_distances(self, states: States, distances: Distances) -> list[int]:
        """Only the rows whose distance does not show on the board are gathered and looked up.

        Returns the blocks that are missing. The distances are right only if there are none.
        """
        queries.settle_at_sight(states, distances)
        unseen = np.flatnonzero(distances == UNSEEN)
        results = np.empty(len(unseen), np.int64)
        queries.stored_distances(self.arrays, states[unseen], results)
        distances[unseen] = results
        waiting = results[results < 0]
        blocks: list[int] = np.unique(~waiting).tolist() if len(waiting) else []
        return blocks

    def distances(self, states: States) -> Distances:
        distances = np.empty(len(states), np.uint8)
        self._fill_in_two_passes(
            lambda part: self._fill_distances(states[part], distances[part]), len(states), ROWS_PER_TASK
        )
        return distances

    def _fill_move_distances(self, states: States, plies: Distances) -> list[int]:
        children, slots = np.empty((2, ACTION_COUNT * len(states)), np.int64)
        count = queries.list_children(states, children, slots)
        replies = np.empty(count, np.uint8)
        missing = self._fill_distances(children[:count], replies)
        plies.ravel()[slots[:count]] = replies + 1
        return missing

    def move_distances_of(self, states: States) -> Distances:
        """A row of `move_distances` for each state."""
        plies = np.zeros((len(states), ACTION_COUNT), np.uint8)
        self._fill_in_two_passes(
            lambda part: self._fill_move_distances(states[part], plies[part]), len(states), 4096
        )
        return plies

    def select(
        self, pieces: Iterable[int] | None, distances: Iterable[int], rows: slice = slice(None)
    ) -> States:
        """The canonical states with those pieces (None is any) and distances, in some rows of the blocks."""
        blocks = self.file.blocks[rows]
        self._load(blocks)
        states = np.empty(sum(map(self.file.sizes.__getitem__, blocks)), np.int64)  # untouched pages are free
        piece_bits = -1 if pieces is None else _bits(pieces)
        rules = self.file.rules_number
        return states[
            : select_states(self.arrays, np.array(blocks), rules, piece_bits, _bits(distances), states)
        ]

    @cached_property
    def running_counts(self) -> NDArray[np.int64]:
        """[distance, row of the file's blocks]: the positions with that distance, up to that block's end."""
        return np.ascontiguousarray(self.file.distance_counts.cumsum(axis=0).T)
