"""The table as users see it."""

from functools import lru_cache
from pathlib import Path
from typing import Self

import numpy as np
from numpy.typing import NDArray

from ..constants import RULES, Rules
from ..db import ClosedTableError
from ..db.file import TableFile
from ..db.format import Header
from ..db.location import choose_table
from ..db.reader import Reader
from ..game.batches.batch import read_positions
from ..game.batches.entries import Positions
from ..game.kernels.rules import ACTION_COUNT
from ..game.move import actions_in
from ..game.position import PositionLike, state_of
from ..runtime.atomic import PathLike
from .values import RANKED_MOVES, VALUES, RankedMove, Value


def _open_reader(path: Path, rules: Rules | None) -> Reader:
    file = TableFile(path, rules)
    file.check_solution()
    return Reader(file)


_shared_reader = lru_cache(maxsize=len(RULES))(_open_reader)
"""A pool unpickles a table for each task, and all those copies share this reader."""


class Tablebase:
    """The exact value of every Quantik position.

        with Tablebase.open() as table:
            table.probe("A.../..../..../....")  # Value(outcome='win', plies=9)

    A position is a `Position`, a QFEN or one row of a board array. A bad position raises `NotationError` or
    `IllegalPositionError`. A QFEN or a row is read under the table's `rules`, and a `Position` that has other
    rules raises `RulesError`. A damaged file raises `DamagedTableError`, and never gives a wrong value.

    You can share a table between threads, inherit it in a fork, or pickle it for another process.
    """

    def __init__(self, path: PathLike | None = None, rules: Rules | None = None) -> None:
        choice = choose_table(path, rules)
        reader = _open_reader(choice.path, choice.rules)
        self.path: Path = choice.path
        self.rules: Rules = reader.file.header.rules
        self._reader: Reader | None = reader
        self._is_closed = False

    @classmethod
    def open(cls, path: PathLike | None = None, *, rules: Rules | None = None) -> Self:
        """Open a table file. This never builds one: `ensure_table` does that.

        The default `path` is $QUANTIK_TABLE, or else the table for `rules` in the user's cache folder. Raises
        `TableError` if the file cannot be read, and `RulesError` if it has other rules than `rules`.
        """
        return cls(path, rules)

    def close(self) -> None:
        """Free the table's memory. Any later use raises `ClosedTableError`."""
        self._is_closed = True
        self._reader = None

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *exception: object) -> None:
        self.close()

    def __getstate__(self) -> dict[str, object]:
        # The copy opens the file on its first use, because a pool loses a task that fails to unpickle.
        return vars(self) | {"_reader": None}

    @property
    def reader(self) -> Reader:
        """The layer below, for this package alone."""
        reader = self._reader
        if reader is None:
            if self._is_closed:
                raise ClosedTableError(f"the table {self.path} is closed; open it again with Tablebase.open")
            reader = self._reader = _shared_reader(self.path, self.rules)
        return reader

    @property
    def stats(self) -> Header:
        """The table's `format`, number of `positions`, `digest`, `census` and `rules`."""
        return self.reader.file.header

    def load(self) -> None:
        """Decode the whole table now, so that no later call waits for a block. This takes about 45 MB."""
        self.reader.load_all()

    def probe(self, position: PositionLike) -> Value:
        """Return the position's value for the player to move."""
        return VALUES[self.reader.distance(state_of(position, self.rules))]

    def moves(self, position: PositionLike) -> list[RankedMove]:
        """Return every legal move with its value, or an empty list when the game is over.

        The fastest win comes first, and the fastest loss comes last. Equal moves are in the order of their
        action indices.
        """
        return [RANKED_MOVES[key] for key in self.reader.ranking(state_of(position, self.rules))]

    def action_plies(self, position: PositionLike) -> bytearray:
        """Return the `plies` of each of the 64 actions. An illegal action has 0."""
        return self.reader.move_distances(state_of(position, self.rules))

    def best_moves(self, position: PositionLike) -> list[RankedMove]:
        """Return all the moves that are as good as the best move."""
        distance, actions = self.reader.best_actions(state_of(position, self.rules))
        return [RANKED_MOVES[ACTION_COUNT * distance + action] for action in actions_in(actions)]

    def best_move(self, position: PositionLike) -> RankedMove | None:
        """Return the first of the best moves, or None when the game is over."""
        distance, actions = self.reader.best_actions(state_of(position, self.rules), 1)
        return RANKED_MOVES[ACTION_COUNT * distance + actions.bit_length() - 1] if actions else None

    def mainline(self, position: PositionLike) -> list[RankedMove]:
        """Return a perfect game from this position to the end, with both players' moves."""
        return [RANKED_MOVES[key] for key in self.reader.best_line(state_of(position, self.rules))]

    def probe_many(self, positions: Positions) -> NDArray[np.int8]:
        """Return an array with the `plies` of each position. Odd is a win for the player to move.

        `positions` is a board array of shape (n, 8), a list of positions, or a data frame with a `qfen`
        column. The first bad entry raises `NotationError` or `IllegalPositionError`, and the error has that
        entry's `index`.
        """
        return self.reader.distances(read_positions(positions, self.rules)).view(np.int8)

    def moves_many(self, positions: Positions) -> NDArray[np.int8]:
        """Return an array of shape (n, 64) with the `plies` of each action in each position.

        An odd number is a win for the player who makes the move, and 0 is an illegal action. This method
        takes the same input as `probe_many`, and raises the same errors.
        """
        return self.reader.move_distances_of(read_positions(positions, self.rules)).view(np.int8)
