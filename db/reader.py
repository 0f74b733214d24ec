"""Distances by board, from a table file whose blocks are decoded on first use."""

from collections.abc import Callable, Iterable
from functools import cached_property
from operator import index
from typing import Any

import numpy as np
from numpy.typing import NDArray

from ..game.kernels.rules import ACTION_COUNT, MAX_PLY, Boards
from ..runtime.parallel import for_all_rows
from . import queries
from .errors import damaged
from .file import TableFile
from .format import Distances
from .index import Index, select_boards
from .order import block_boards


def _bits(numbers: Iterable[int]) -> int:
    return sum({1 << index(number) for number in numbers})


class Reader:
    """Safe to share between threads. Every board given to it must be reachable, under its rules."""

    def __init__(self, file: TableFile) -> None:
        self.file = file
        self._index = Index()
        self.arrays = self._index.arrays
        self._is_loaded = False

    def _read_block(self, block: int) -> tuple[Boards, Distances]:
        boards, distances = block_boards(block, self.file.rules_number), self.file.distances(block)
        if len(boards) != len(distances):
            raise damaged(self.file.path, f"block {block} has the wrong number of positions")
        return boards, distances

    def _load(self, blocks: list[int]) -> None:
        if self._is_loaded:
            return

        def load_part(part: slice) -> None:
            for block in blocks[part]:
                if block not in self._index:
                    self._index.add(block, *self._read_block(block))

        for_all_rows(load_part, len(blocks), rows_per_task=16)

    def load_all(self) -> None:
        self._load(self.file.blocks)
        self._is_loaded = True

    def distance(self, board: int) -> int:
        while (result := queries.distance_of(self.arrays, board)) < 0:
            self._load([~result])
        return result

    def move_distances(self, board: int) -> bytearray:
        """By action: the distance for the mover, counting the move, or 0 if it is illegal."""
        plies = bytearray(ACTION_COUNT)
        while (result := queries.value_moves(self.arrays, board, plies)) < 0:
            self._load([~result])
        return plies

    def best_actions(self, board: int, most: int = ACTION_COUNT) -> tuple[int, int]:
        """The board's distance, and the set of the first `most` actions that have it."""
        while (result := queries.find_best(self.arrays, board, most))[0] < 0:
            self._load([~result[0]])
        return result

    def best_line(self, board: int) -> bytearray:
        line = bytearray(MAX_PLY)
        while (result := queries.follow_best(self.arrays, board, line)) < 0:
            self._load([~result])
        return line[:result]

    def verdicts(self, board: int, actions: bytes) -> bytearray:
        """Four numbers for each of a game's actions: see `judge_line`."""
        verdicts = bytearray(4 * len(actions))
        while (result := queries.judge_line(self.arrays, board, actions, verdicts)) < 0:
            self._load([~result])
        return verdicts

    def ranking(self, board: int) -> NDArray[np.int64]:
        """64 * distance + action for each legal move, best first."""
        ranking = np.empty(ACTION_COUNT + 1, np.int64)  # the kernel writes one ahead
        while (result := queries.rank_moves(self.arrays, board, bytearray(ACTION_COUNT), ranking)) < 0:
            self._load([~result])
        return ranking[:result]

    def _look_up(
        self, kernel: Callable[..., None], boards: Boards, *outputs: NDArray[Any]
    ) -> NDArray[np.int64]:
        """A batch kernel's results. The rows that ask for a block are run again once it is loaded."""
        results = np.empty_like(boards)
        kernel(self.arrays, boards, *outputs, results)
        if results.min() < 0:
            rows = np.flatnonzero(results < 0)
            self._load(np.unique(~results[rows]).tolist())
            again = [output[rows] for output in outputs]
            results[rows] = self._look_up(kernel, boards[rows], *again)
            for output, filled in zip(outputs, again, strict=True):
                output[rows] = filled
        return results

    def distances(self, boards: Boards) -> Distances:
        distances = np.empty(len(boards), np.uint8)

        def look_up(part: slice) -> None:
            distances[part] = self._look_up(queries.distances_of, boards[part])

        for_all_rows(look_up, len(boards))
        return distances

    def _fill(self, kernel: Callable[..., None], boards: Boards, output: NDArray[Any]) -> NDArray[Any]:
        for_all_rows(lambda part: self._look_up(kernel, boards[part], output[part]), len(boards), 1024)
        return output

    def move_distances_of(self, boards: Boards) -> Distances:
        """A row of `move_distances` for each board."""
        return self._fill(queries.value_moves_of, boards, np.zeros((len(boards), ACTION_COUNT), np.uint8))

    def best_actions_of(self, boards: Boards) -> NDArray[np.int64]:
        """Each board's set of best actions."""
        return self._fill(queries.find_best_of, boards, np.empty_like(boards))

    def select(
        self, plies: Iterable[int] | None, distances: Iterable[int], rows: slice = slice(None)
    ) -> Boards:
        """The canonical boards with those plies (None is any) and distances, in some rows of the blocks."""
        blocks = self.file.blocks[rows]
        self._load(blocks)
        boards = np.empty(sum(map(self.file.sizes.__getitem__, blocks)), np.int64)  # untouched pages are free
        ply_bits = -1 if plies is None else _bits(plies)
        rules = self.file.rules_number
        return boards[
            : select_boards(self.arrays, np.array(blocks), rules, ply_bits, _bits(distances), boards)
        ]

    @cached_property
    def running_counts(self) -> NDArray[np.int64]:
        """[distance, row of the file's blocks]: the positions with that distance, up to that block's end."""
        return np.ascontiguousarray(self.file.distance_counts.cumsum(axis=0).T)
