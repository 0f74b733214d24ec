"""The mirror rule in Generalized Quantik. The rules here are plain ones for any even n."""

import random
from collections import Counter, defaultdict
from itertools import product

import pytest

from quantik_tablebase.game import Position
from quantik_tablebase.play.coaching.mirroring import mirror


class Board:
    """n² by n² cells in regions of n by n, and n² shapes, of which each player has n²/2 or `endless` many."""

    def __init__(self, n, rules="standard", endless=False):
        self.n, self.size, self.pieces, self.used = n, n * n, {}, Counter()
        self.repeats, self.supply = rules == "standard", n**4 if endless else n * n // 2
        self.cells = list(product(range(self.size), repeat=2))
        self.zones, self.held = defaultdict(list), defaultdict(set)
        for cell in self.cells:
            for zone in self.zones_of(cell):
                self.zones[zone].append(cell)

    def zones_of(self, cell):
        row, column = cell
        return ("row", row), ("column", column), (row // self.n, column // self.n)

    def is_legal(self, shape, cell):
        side = len(self.pieces) % 2
        barring = {(1 - side, shape)} if self.repeats else {(0, shape), (1, shape)}
        is_barred = any(barring & self.held[zone] for zone in self.zones_of(cell))
        return cell not in self.pieces and not is_barred and self.used[side, shape] < self.supply

    def shapes_in(self, zone):
        return {shape for _, shape in self.held[zone]}

    def moves(self, cells=None):
        empty_cells = [cell for cell in cells or self.cells if cell not in self.pieces]
        return [move for move in product(range(self.size), empty_cells) if self.is_legal(*move)]

    def winning_moves(self):
        nearly = (zone for zone in self.zones if len(self.shapes_in(zone)) == self.size - 1)
        return sorted(
            move
            for zone in nearly
            for move in self.moves(self.zones[zone])
            if move[0] not in self.shapes_in(zone)
        )

    def play(self, shape, cell):
        """Says whether the move wins."""
        assert self.is_legal(shape, cell)
        self.pieces[cell] = piece = len(self.pieces) % 2, shape
        self.used[piece] += 1
        for zone in self.zones_of(cell):
            self.held[zone].add(piece)
        return any(len(self.shapes_in(zone)) == self.size for zone in self.zones_of(cell))

    def mirror(self, shape, cell):
        """Complete a zone if possible; else play the partner shape in the region's opposite cell."""
        opposite = tuple(line - line % self.n + self.n - 1 - line % self.n for line in cell)
        return next(iter(self.winning_moves()), (shape ^ 1, opposite))

    def is_beaten_by(self, moves):
        *before, last = moves
        assert not any(self.play(*move) or self.play(*self.mirror(*move)) for move in before)
        return self.play(*last)


@pytest.mark.parametrize("rules", ["standard", "no-repeats"])
def test_at_n_2_these_are_our_rules_and_our_mirror(rules):
    rng = random.Random(9)
    for _ in range(60):
        board, position = Board(2, rules), Position(rules=rules)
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
    assert board.is_beaten_by(
        [(x, (0, 8)), *((shape, (row, 0)) for row, shape in enumerate(shapes, 1)), (x, target)]
    )
    assert len(board.pieces) == 33


def threatening_move(board, rng):
    """A win if there is one, else mostly a move in the fullest row or column that has any."""
    if wins := board.winning_moves():
        return wins[0]
    zones = rng.sample(list(board.zones), len(board.zones))
    if rng.random() < 0.8:
        zones.sort(key=lambda zone: -len(board.held[zone]) * (zone[0] in ("row", "column")))
    return next((rng.choice(moves) for zone in zones if (moves := board.moves(board.zones[zone]))), None)


def test_under_no_repeats_with_endless_pieces_mirroring_wins_at_16_by_16():
    rng, completed = random.Random(16), set()
    for _ in range(40):
        board = Board(4, "no-repeats", endless=True)
        while move := threatening_move(board, rng):
            assert not board.play(*move)
            if board.play(*board.mirror(*move)):
                break
        completed.update(zone[0] for zone in board.zones if len(board.shapes_in(zone)) == board.size)
    assert {"row", "column"} <= completed


def test_under_no_repeats_with_eight_of_each_shape_it_loses_in_45_plies():
    # Eight of shape 1 use up the mirror's shape 0. Then column 0 is filled until it lacks only shape 0.
    spent = [(1, cell) for cell in [(0, 4), (1, 8), (2, 12), (4, 5), (5, 9), (8, 6), (9, 13)]]
    shapes = [2, 4, 6, 8, 10, 12, 14, 3, 5, 7, 9, 11, 13, 15]
    rows = [row for row in range(16) if row not in (6, 15)]
    line = [
        *spent,
        (1, (6, 0)),
        *((shape, (row, 0)) for shape, row in zip(shapes, rows, strict=True)),
        (0, (15, 0)),
    ]
    board = Board(4, "no-repeats")
    assert (board.is_beaten_by(line), len(board.pieces)) == (True, 45)
