"""Distances by board, from a table file whose blocks are decoded on first use."""

from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from ..game.order import BLOCKS_PER_TASK, block_boards
from ..game.parallel import for_all_rows
from ..game.rules import ACTION_COUNT, Boards
from . import queries
from .errors import damaged
from .file import TableFile
from .format import Distances
from .index import Index


class Reader:
    """Safe to share between threads. Every board given to it must be reachable."""

    def __init__(self, path: Path) -> None:
        self.file = TableFile(path)
        self._index = Index()
        self.arrays = self._index.arrays
        self._is_loaded = False

    def read_block(self, block: int) -> tuple[Boards, Distances]:
        boards, distances = block_boards(block), self.file.distances(block)
        if len(boards) != len(distances):
            raise damaged(self.file.path, f"block {block} has the wrong number of positions")
        return boards, distances

    def _load(self, blocks: list[int]) -> None:
        def load_part(part: slice) -> None:
            for block in blocks[part]:
                if block not in self._index:
                    self._index.add(block, *self.read_block(block))

        for_all_rows(load_part, len(blocks), BLOCKS_PER_TASK)

    def load_all(self) -> None:
        if not self._is_loaded:
            self._load(self.file.blocks)
            self._is_loaded = True

    def distance(self, board: int) -> int:
        while (result := queries.distance_of(self.arrays, board)) < 0:
            self._load([~result])
        return result

    def ranking(self, board: int) -> list[int]:
        """64 * rank + action for each legal move, best first."""
        ranking = np.empty(ACTION_COUNT, np.int16)
        while (result := queries.rank_moves(self.arrays, board, ranking)) < 0:
            self._load([~result])
        keys: list[int] = ranking[:result].tolist()
        return keys

    def distances(self, boards: Boards) -> Distances:
        distances = np.empty(len(boards), np.uint8)

        def look_up(part: slice) -> None:
            results = np.empty_like(boards[part])
            queries.distances_of(self.arrays, boards[part], results)
            if results.min() < 0:
                self._load(np.unique(~results[results < 0]).tolist())
                queries.distances_of(self.arrays, boards[part], results)
            distances[part] = results

        for_all_rows(look_up, len(boards))
        return distances

    def good_actions(self, boards: Boards, *, keep_distance: bool) -> NDArray[np.int64]:
        """For each board, a bit per action that keeps its outcome, or its distance too."""
        self.load_all()
        actions = np.empty(len(boards), np.int64)
        for_all_rows(
            lambda part: queries.good_actions_of(self.arrays, boards[part], keep_distance, actions[part]),
            len(boards),
            rows_per_task=4096,
        )
        return actions
