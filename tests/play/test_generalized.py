"""Mirroring loses Generalized Quantik at 16x16. The rules here are plain ones for any even n."""

import random
from itertools import product

from quantik_tablebase.game import Position
from quantik_tablebase.play.judging.strategies import mirror


class Board:
    """n² by n² cells in regions of n by n, and n² shapes, of which each player has n²/2 each."""

    def __init__(self, n):
        self.n, self.size, self.pieces = n, n * n, {}
        self.cells = list(product(range(self.size), repeat=2))

    def zones_of(self, cell):
        row, column = cell
        top, left = row - row % self.n, column - column % self.n
        region = [(top + down, left + right) for down in range(self.n) for right in range(self.n)]
        return (
            [(row, other) for other in range(self.size)],
            [(other, column) for other in range(self.size)],
            region,
        )

    def is_legal(self, shape, cell):
        side = len(self.pieces) % 2
        barred = any(
            self.pieces.get(other) == (1 - side, shape) for zone in self.zones_of(cell) for other in zone
        )
        used = list(self.pieces.values()).count((side, shape))
        return cell not in self.pieces and not barred and used < self.size // 2

    def completes(self, shape, cell):
        shapes = (
            {self.pieces[other][1] for other in zone if other in self.pieces} for zone in self.zones_of(cell)
        )
        return any(len(present) == self.size - 1 and shape not in present for present in shapes)

    def moves(self):
        return [
            (shape, cell) for shape in range(self.size) for cell in self.cells if self.is_legal(shape, cell)
        ]

    def play(self, shape, cell):
        """Says whether the move wins."""
        assert self.is_legal(shape, cell)
        wins = self.completes(shape, cell)
        self.pieces[cell] = len(self.pieces) % 2, shape
        return wins

    def mirror(self, shape, cell):
        """Complete a zone if possible; else play the partner shape in the region's opposite cell."""
        winning = (
            move
            for move in product(range(self.size), self.cells)
            if self.completes(*move) and self.is_legal(*move)
        )
        return next(
            winning, (shape ^ 1, tuple(line - line % self.n + self.n - 1 - line % self.n for line in cell))
        )


def test_at_n_2_these_are_our_rules_and_our_mirror():
    rng = random.Random(9)
    for _ in range(60):
        board, position = Board(2), Position()
        while not position.is_over:
            assert board.moves() == [(move.shape, (move.row, move.column)) for move in position.legal_moves()]
            move = rng.choice(position.legal_moves())
            position = position.play(move)
            assert board.play(move.shape, (move.row, move.column)) == (position.status == "zone_completed")
            if not position.is_over:
                answer = mirror(position, move)
                assert board.mirror(move.shape, (move.row, move.column)) == (
                    answer.shape,
                    (answer.row, answer.column),
                )
        assert position.status == "zone_completed" or not board.moves()


def test_mirroring_loses_at_16_by_16_in_33_plies():
    board, x, target = Board(4), 0, (0, 0)
    # Partners go in different regions, so that no mirrored piece bars a later one.
    shapes = [2, 4, 6, 8, 10, 12, 14, 1, 3, 5, 7, 9, 11, 13, 15]
    for move in [(x, (0, 8)), *((shape, (row, 0)) for row, shape in enumerate(shapes, 1))]:
        assert not board.play(*move)
        assert not board.play(*board.mirror(*move))
    assert board.play(x, target)
    assert len(board.pieces) == 33
