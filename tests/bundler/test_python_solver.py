"""quantik_solver.py, the worked port, held to the table under both rules."""

import ast
import random
import runpy
import subprocess
import sys
from types import SimpleNamespace

import numpy as np
import pytest
import reference
from support import ROOT, data, grid_of

from quantik_tablebase.game import IllegalPositionError, Position, random_symmetries, to_qfens
from quantik_tablebase.game.kernels.many import piece_counts
from quantik_tablebase.game.notation.arrays import board_array_of
from quantik_tablebase.lookup.scan import select_positions
from quantik_tablebase.play import ENGINES

FOLDERS = {"standard": ROOT / "bundle", "no-repeats": ROOT / "bundle" / "no-repeats"}


@pytest.fixture(scope="module", params=["table", "no_repeats"])
def game(request):
    table = request.getfixturevalue(request.param)
    return table, SimpleNamespace(**runpy.run_path(FOLDERS[table.rules] / "quantik_solver.py"))


def question(qfen):
    board = qfen.replace("/", "")
    return grid_of(board), "black" if board.count(".") % 2 else "white"


def as_tuple(ranked):
    return ranked.move.shape, ranked.move.row, ranked.move.column, ranked.outcome, ranked.plies


def test_every_position_up_to_six_pieces(game):
    table, solver = game
    boards, _ = random_symmetries(select_positions(table, range(7), range(12)), seed=1)
    assert len(boards) == sum(row.positions for row in table.stats.census[:7])
    assert [solver.evaluate(*question(qfen)).plies for qfen in to_qfens(boards)] == table.probe_many(
        boards
    ).tolist()
    assert solver.rules == table.rules


def sample_of(table, distance, rng):
    """Six random QFENs for each number of pieces that has this distance."""
    states = table.reader.select(None, [distance])
    pieces = piece_counts(states)
    for row in table.stats.census:
        if distance in row.by_plies:
            boards = board_array_of(rng.choice(states[pieces == row.ply], 6))
            yield from to_qfens(random_symmetries(boards, seed=3)[0])


def test_every_move_in_a_sample_of_each_number_of_pieces_and_distance(game):
    (table, solver), rng = game, np.random.default_rng(2)
    for distance in range(12):
        for qfen in sample_of(table, distance, rng):
            position, (grid, to_move) = Position(qfen, table.rules), question(qfen)
            assert solver.rank_moves(grid, to_move) == list(map(as_tuple, table.moves(position)))
            evaluation = solver.evaluate(grid, to_move)
            assert (evaluation.status, evaluation.plies, evaluation.zones) == (
                position.status,
                distance,
                position.completed_zones(),
            )
            assert (evaluation.winner == to_move, len(evaluation.remaining)) == (
                distance % 2,
                qfen.count("."),
            )


def test_it_refuses_exactly_the_grids_that_the_library_does(game, boards):
    (table, solver), rng, refused = game, random.Random(4), 0
    illegal = [case["qfen"].replace("/", "") for case in data("illegal-positions")]
    for board in illegal + [board for board in boards if board.count(".") < 9 or board.count(".") > 11]:
        cells = list(board)
        cells[rng.randrange(16)] = rng.choice("ABCDabcd..")
        for grid, to_move in question(board), (grid_of(cells), rng.choice(["white", "black"])):
            try:
                expected = table.probe(Position.from_grid(grid, to_move, table.rules)).plies
            except IllegalPositionError:
                refused += 1
                with pytest.raises(ValueError, match="No game reaches this grid: "):
                    solver.evaluate(grid, to_move)
            else:
                assert solver.evaluate(grid, to_move).plies == expected
    assert refused > 500


@pytest.mark.parametrize(
    ("grid", "to_move", "cause"),
    [
        (None, "white", "4 rows of 4 cells"),
        ([[None] * 4] * 3, "white", "4 rows of 4 cells"),
        ([None] * 16, None, "to_move is needed"),
        ([None, ("white", 4)] + [None] * 14, "black", r"\[0\]\[1\] holds \('white', 4\)"),
        (grid_of("A....b.........."), "White", "more than two players"),
    ],
)
def test_an_unreadable_grid_names_its_cause(game, grid, to_move, cause):
    with pytest.raises(ValueError, match=cause):
        game[1].best_move(grid, to_move)


@pytest.mark.parametrize("engine", ["elo-400", "elo-900", "elo-1500", "perfect"])
def test_an_engine_chooses_among_the_same_moves_as_the_librarys(game, engine):
    (table, solver), rng = game, random.Random(5)
    for _ in range(6):
        qfen = reference.qfen(reference.random_game(rng, repeats=False)[-2])
        ours = [solver.best_move(*question(qfen), engine, seed) for seed in range(400)]
        assert set(ours) == {as_tuple(ENGINES[engine].choose(table, qfen, seed)) for seed in range(2000)}
        assert ours[7] == solver.best_move(*question(qfen), engine, 7)
    assert solver.best_move(*question("AbCd/..../..../...."), engine) is None
    with pytest.raises(ValueError, match="no engine 'elo-450'"):
        solver.best_move([None] * 16, "white", "elo-450")


def test_without_a_seed_it_follows_the_random_module(game):
    def moves_after_seeding(seed):
        random.seed(seed)
        return [game[1].best_move([None] * 16, "white", "elo-400") for _ in range(8)]

    assert moves_after_seeding(1) == moves_after_seeding(1) != moves_after_seeding(2)


def test_both_files_list_the_engines(game, node):
    table, solver = game
    listed = subprocess.check_output(
        [node, "-p", 'require("./quantik.js").engines.join(" ")'], cwd=FOLDERS[table.rules], text=True
    )
    assert [*solver.engines, "trapper"] == listed.split() == list(ENGINES)


@pytest.mark.parametrize("folder", FOLDERS.values(), ids=FOLDERS)
def test_it_is_small_and_needs_only_the_standard_library_of_python_3_9(folder):
    file = folder / "quantik_solver.py"
    assert file.stat().st_size < 48_000
    ast.parse(file.read_text(), feature_version=(3, 9))
    script = "import quantik_solver; print(quantik_solver.evaluate([None] * 16, 1).plies)"
    assert (
        subprocess.check_output([sys.executable, "-B", "-S", "-c", script], cwd=folder, text=True) == "10\n"
    )
