"""The table as users see it."""

from collections.abc import Iterable
from pathlib import Path
from typing import Any, Self

import numpy as np
from numpy.typing import NDArray

from ..db import ClosedTableError, PathLike, table_path
from ..db.format import Header
from ..db.reader import Reader
from ..game import PositionLike
from ..game.batch import list_of_positions, read_board_array, read_positions
from ..game.position import as_position, board_at
from .values import RANKED_MOVES, VALUES, RankedMove, Value


class Tablebase:
    """The exact value of every Quantik position.

        with Tablebase.open() as table:
            table.probe("A.../..../..../....")  # Value(outcome='win', plies=9)

    A position is a `Position` or a QFEN; a bad one raises `NotationError` or `IllegalPositionError`.
    Damage to the file raises `DamagedTableError` and never gives a wrong value. A table may be shared
    between threads, inherited by a fork, or pickled for another process.
    """

    def __init__(self, path: PathLike | None = None) -> None:
        self.path: Path = table_path(path)
        self._reader: Reader | None = Reader(self.path)

    @classmethod
    def open(cls, path: PathLike | None = None) -> Self:
        """Open the table at `path`, else at $QUANTIK_TABLE, else in the user's cache. Raises `TableError`."""
        return cls(path)

    def close(self) -> None:
        """Free the table's memory. Any later use raises `ClosedTableError`."""
        self._reader = None

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *exception: object) -> None:
        self.close()

    def __reduce__(self) -> tuple[type[Self], tuple[Path]]:
        return type(self), (self.reader.file.path,)

    @property
    def reader(self) -> Reader:
        """The layer below, for this project's own bulk jobs."""
        reader = self._reader
        if reader is None:
            raise ClosedTableError(f"the table {self.path} is closed; open it again with Tablebase.open")
        return reader

    @property
    def stats(self) -> Header:
        """The table's `format`, number of `positions`, `digest` and `census`."""
        return self.reader.file.header

    def load(self) -> None:
        """Decode all blocks now, instead of each on first use. Takes about 45 MB."""
        self.reader.load_all()

    def probe(self, position: PositionLike) -> Value:
        """The position's value for the side to move."""
        return VALUES[self.reader.distance(board_at(position))]

    def moves(self, position: PositionLike) -> list[RankedMove]:
        """Every legal move: the fastest win first, then the slowest loss, ties by action index."""
        return [RANKED_MOVES[key] for key in self.reader.ranking(board_at(position))]

    def best_move(self, position: PositionLike) -> RankedMove | None:
        """The first of `moves`, or None when the game is over."""
        ranking = self.reader.ranking(board_at(position))
        return RANKED_MOVES[ranking[0]] if ranking else None

    def mainline(self, position: PositionLike) -> list[RankedMove]:
        """Best moves for both sides to the end of the game: as many as the position's `plies`."""
        line, current = [], as_position(position)
        while best := self.best_move(current):
            line.append(best)
            current = current.play(best.move)
        return line

    def probe_many(self, positions: NDArray[Any] | Iterable[PositionLike]) -> NDArray[np.uint8]:
        """The `plies` of each position: odd is a win for the side to move, even a loss.

        Takes a board array of shape (n, 8), or QFENs. The first bad entry raises, naming its row.
        """
        if isinstance(positions, np.ndarray) and (positions.ndim != 1 or positions.dtype.kind not in "UOT"):
            return self.reader.distances(read_board_array(positions))
        return self.reader.distances(read_positions(list_of_positions(positions)))
