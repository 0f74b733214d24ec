"""The table as users see it."""

from collections.abc import Callable
from functools import lru_cache, partial
from pathlib import Path
from typing import Self

import numpy as np
from numpy.typing import NDArray

from ..constants import RULES, Rules
from ..db import ClosedTableError
from ..db.file import TableFile
from ..db.format import Header
from ..db.location import table_path
from ..db.reader import Reader
from ..game.batch import Positions, read_positions
from ..game.kernels.rules import ACTION_COUNT
from ..game.move import actions_in
from ..game.position import PositionLike, state_of
from ..runtime.atomic import PathLike
from .values import RANKED_MOVES, VALUES, RankedMove, Value


@lru_cache(maxsize=len(RULES))
def _shared_reader(path: Path, rules: Rules) -> Reader:
    """A pool unpickles a table for each task, and all those copies share this reader."""
    return Reader(TableFile(path, rules))


class Tablebase:
    """The exact value of every Quantik position.

        with Tablebase.open() as table:
            table.probe("A.../..../..../....")  # Value(outcome='win', plies=9)

    A position is a `Position`, a QFEN or a row of a board array; a bad one raises `NotationError` or
    `IllegalPositionError`. Text and rows are read under the table's `rules`, and a `Position` with others
    raises `RulesError`. Damage to the file raises `DamagedTableError` and never gives a wrong value. A
    table may be shared between threads, inherited by a fork, or pickled for another process.
    """

    def __init__(self, source: PathLike | TableFile | None = None, rules: Rules | None = None) -> None:
        file = source if isinstance(source, TableFile) else TableFile(table_path(source, rules), rules)
        self.path: Path = file.path
        self.rules: Rules = file.header.rules
        self._reader: Reader | None = Reader(file)
        self._is_closed = False

    @classmethod
    def open(cls, path: PathLike | None = None, *, rules: Rules | None = None) -> Self:
        """Open the table at `path`, else at $QUANTIK_TABLE, else the one for `rules` in the user's cache.

        Raises `TableError`, or `RulesError` if `rules` are named and the file has others.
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

    def snapshot(self) -> Callable[[], Self]:
        """A function that opens this table again, whatever becomes of its file. It pickles to 5 MB.

        Checks every block first, so that the copy cannot turn out damaged.
        """
        self.reader.file.check_digest()
        return partial(type(self), self.reader.file)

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
        """Decode all blocks now, instead of each on first use. Takes about 45 MB."""
        self.reader.load_all()

    def probe(self, position: PositionLike) -> Value:
        """The position's value for the side to move."""
        return VALUES[self.reader.distance(state_of(position, self.rules))]

    def moves(self, position: PositionLike) -> list[RankedMove]:
        """Every legal move: the fastest win first, then the slowest loss, ties by action index."""
        return [RANKED_MOVES[key] for key in self.reader.ranking(state_of(position, self.rules)).tolist()]

    def action_plies(self, position: PositionLike) -> bytearray:
        """One row of `moves_many`: each of the 64 actions' `plies`, and 0 where it is illegal."""
        return self.reader.move_distances(state_of(position, self.rules))

    def best_moves(self, position: PositionLike) -> list[RankedMove]:
        """Those of `moves` that are as good as the first."""
        distance, actions = self.reader.best_actions(state_of(position, self.rules))
        return [RANKED_MOVES[ACTION_COUNT * distance + action] for action in actions_in(actions)]

    def best_move(self, position: PositionLike) -> RankedMove | None:
        """The first of `moves`, or None when the game is over."""
        distance, actions = self.reader.best_actions(state_of(position, self.rules), 1)
        return RANKED_MOVES[ACTION_COUNT * distance + actions.bit_length() - 1] if actions else None

    def mainline(self, position: PositionLike) -> list[RankedMove]:
        """Best moves for both sides to the end of the game: as many as the position's `plies`."""
        line = self.reader.best_line(state_of(position, self.rules))
        return [RANKED_MOVES[ACTION_COUNT * (len(line) - turn) + action] for turn, action in enumerate(line)]

    def probe_many(self, positions: Positions) -> NDArray[np.uint8]:
        """The `plies` of each position: odd is a win for the side to move, even a loss.

        Takes a board array of shape (n, 8), or QFENs. The first bad entry raises, with its index.
        """
        return self.reader.distances(read_positions(positions, self.rules))

    def moves_many(self, positions: Positions) -> NDArray[np.uint8]:
        """Shape (n, 64): each action's `plies`, odd if it wins, and 0 where it is illegal.

        Takes what `probe_many` takes.
        """
        return self.reader.move_distances_of(read_positions(positions, self.rules))
