import multiprocessing
import random
import sys
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pandas as pd
import pytest
import reference
from support import CLASH, EMPTY, KNOWN_ANSWERS

from quantik_tablebase.db import ClosedTableError, MissingTableError
from quantik_tablebase.game import (
    Game,
    IllegalPositionError,
    Move,
    NotationError,
    Position,
    to_boards,
    to_qfens,
)
from quantik_tablebase.lookup import Label, Tablebase, label_qfens
from quantik_tablebase.play import ENGINES

pytestmark = pytest.mark.usefixtures("table_path")

QFENS = [known["qfen"] for known in KNOWN_ANSWERS]
PLIES = [known["plies"] for known in KNOWN_ANSWERS]
ARRAY = np.array([reference.masks(qfen.replace("/", "")) for qfen in QFENS], np.uint16)


def test_known_answers(table):
    for known in KNOWN_ANSWERS:
        value = table.probe(known["qfen"])
        assert (value.outcome, value.plies) == (["loss", "win"][known["plies"] % 2], known["plies"])
        assert Position(known["qfen"]).status == known["status"]
        assert [(str(move.move), move.plies) for move in table.moves(known["qfen"])] == list(
            known["moves"].items()
        )


def test_the_reference_solver_agrees(table, boards):
    late = [board for board in boards if board.count(".") <= 9]
    assert len(late) > 400
    assert [table.probe(reference.qfen(board)).plies for board in late] == list(map(reference.distance, late))


def test_a_value_survives_every_symmetry(table):
    for known in random.Random(4).sample(KNOWN_ANSWERS, 30):
        images = map(reference.qfen, reference.images(known["qfen"].replace("/", "")))
        assert set(table.probe_many(images)) == {known["plies"]}


def test_the_best_move_and_mainline_bear_out_the_value(table, boards):
    for qfen in map(reference.qfen, boards):
        value, best, line = table.probe(qfen), table.best_move(qfen), table.mainline(qfen)
        assert (value.outcome, value.plies) == ((best.outcome, best.plies) if best else ("loss", 0))
        assert len(line) == value.plies
        assert Game(line, qfen).position.is_over


@pytest.mark.parametrize(
    "positions",
    [
        QFENS,
        np.array(QFENS),
        [f" {qfen}" for qfen in QFENS],
        list(map(Position, QFENS)),
        ARRAY,
        ARRAY.astype(np.int64),
        ARRAY.astype(">u2"),
        np.asfortranarray(ARRAY),
        list(ARRAY),
        pd.DataFrame(ARRAY),
        pd.DataFrame({"id": range(len(QFENS)), "qfen": QFENS}),
        pd.Series(QFENS),
        np.frombuffer(ARRAY.tobytes(), np.uint16).reshape(-1, 8),
    ],
)
def test_probe_many_on_a_cold_table(positions):
    plies = Tablebase.open().probe_many(positions)
    assert (plies.dtype, plies.tolist()) == (np.int8, PLIES)


def test_probe_many_across_threads_and_of_nothing(table):
    assert Tablebase.open().probe_many(np.tile(ARRAY, (500, 1))).tolist() == PLIES * 500
    assert table.probe_many([]).tolist() == table.probe_many(ARRAY[:0]).tolist() == []


@pytest.mark.parametrize(
    ("positions", "error", "message"),
    [
        (ARRAY[0], NotationError, r"shape \(n, 8\), not \(8,\)"),
        (ARRAY[:, :7], NotationError, "shape"),
        (ARRAY.astype(float), NotationError, "integers"),
        (np.array([[0] * 8, [1 << 16] + [0] * 7]), NotationError, "index 1: .* out of range"),
        (np.array([[-1] + [0] * 7]), NotationError, "index 0: .* out of range"),
        (
            np.array([[0] * 8, [1, 0, 0, 0, 0, 1, 0, 0], [-1] * 8]),
            IllegalPositionError,
            "index 1: more than one .* a1",
        ),
        (np.full((1, 8), 0xFFFF, np.uint16), IllegalPositionError, "index 0"),
        ([EMPTY, CLASH, "x"], IllegalPositionError, "index 1: shape clash"),
        ([EMPTY[:-1], f".{EMPTY}"], NotationError, "index 0"),
        ([EMPTY, f"{EMPTY}\0{EMPTY}", EMPTY], NotationError, "index 1"),
        ([EMPTY, f"{EMPTY}\0"], NotationError, "index 1"),
        ([EMPTY, 7], NotationError, "index 1"),
        (pd.DataFrame({"board": [EMPTY]}), NotationError, "pass the column of QFENs"),
        (EMPTY, NotationError, "for one, use probe"),
    ],
)
def test_probe_many_refuses(table, positions, error, message):
    with pytest.raises(error, match=message):
        table.probe_many(positions)


def test_labels_list_all_best_moves(table):
    for known, label in zip(
        KNOWN_ANSWERS, label_qfens(table, map(Position, QFENS), best_moves=True), strict=True
    ):
        best = tuple(move for move, plies in known["moves"].items() if plies == known["plies"])
        assert label == Label(known["qfen"], ["loss", "win"][known["plies"] % 2], known["plies"], best)


def plies_from(table):
    return [table.probe(qfen).plies for qfen in QFENS]


def test_threads_share_a_cold_table_and_open_their_own():
    shared = Tablebase.open()
    with ThreadPoolExecutor(8) as pool:
        assert (
            list(pool.map(lambda n: plies_from(shared if n % 2 else Tablebase.open()), range(16)))
            == [PLIES] * 16
        )


@pytest.mark.parametrize("method", ["fork", "spawn"])
def test_a_table_goes_to_a_process_pool(table, method):
    with multiprocessing.get_context(method).Pool(2) as pool:
        assert pool.map(plies_from, [table] * 2) == [PLIES] * 2
        with pytest.raises(IllegalPositionError, match="shape clash"):
            pool.apply(table.probe, [CLASH])


def test_the_copies_in_a_pool_open_the_file_once_and_report_its_absence(own_table):
    table = Tablebase.open(own_table)
    with (
        multiprocessing.get_context("fork").Pool(1) as early,
        multiprocessing.get_context("fork").Pool(1) as late,
    ):
        assert early.apply(table.probe, [EMPTY]).plies == 10
        own_table.unlink()
        assert early.apply(table.probe, [EMPTY]).plies == 10
        with pytest.raises(MissingTableError):
            late.map_async(table.probe, [EMPTY]).get(60)


def test_a_fork_inherits_an_open_table():
    table = Tablebase.open()
    table.probe_many(np.tile(ARRAY[:9], (10_000, 1)))

    def child():
        sys.exit(table.probe_many(np.tile(ARRAY, (300, 1))).tolist() != PLIES * 300)

    process = multiprocessing.get_context("fork").Process(target=child)
    process.start()
    process.join(60)
    assert process.exitcode == 0


def test_use_after_close(table):
    with Tablebase.open() as closed:
        pass
    for method in closed.probe, closed.moves, closed.best_move, closed.mainline:
        with pytest.raises(ClosedTableError, match="is closed"):
            method(EMPTY)
    with pytest.raises(ClosedTableError):
        closed.probe_many([EMPTY])
    assert table.probe(EMPTY).plies == 10


def test_moves_many_on_a_cold_table():
    expected = [[known["moves"].get(str(Move(action)), 0) for action in range(64)] for known in KNOWN_ANSWERS]
    for positions in QFENS, np.tile(ARRAY, (30, 1)):
        plies = Tablebase.open().moves_many(positions)
        assert (plies.dtype, plies.tolist()) == (np.int8, expected * (len(positions) // len(QFENS)))


def test_best_moves_on_a_cold_table_are_the_first_of_moves(table, boards):
    cold = Tablebase.open()
    for qfen in [*QFENS, *map(reference.qfen, boards)]:
        assert cold.best_moves(qfen) == [
            move for move in table.moves(qfen) if move.plies == table.probe(qfen).plies
        ]
    assert table.moves_many([]).shape == (0, 64)


def test_arrays_and_qfens_convert_both_ways():
    assert (to_boards(QFENS).dtype, to_boards(QFENS).tolist()) == (np.uint16, ARRAY.tolist())
    assert (to_qfens(ARRAY), to_qfens(ARRAY[:0])) == (QFENS, [])
    with pytest.raises(IllegalPositionError, match="index 1: shape clash"):
        to_boards([EMPTY, CLASH])


def test_one_row_works_wherever_a_position_does(table):
    row, qfen = ARRAY[2], QFENS[2]
    for use in table.probe, table.moves, table.best_move, table.mainline, Position:
        assert use(row) == use(row.astype(int)) == use(qfen)
    assert Game([], row).position.qfen == qfen
    assert ENGINES["trapper"].choose(table, row, 1) == ENGINES["trapper"].choose(table, qfen, 1)
    assert label_qfens(table, ARRAY) == label_qfens(table, QFENS)
    for bad, cause in (ARRAY, r"shape \(8,\)"), (row - 1.0, "integers"), (np.full(8, -1), "out of range"):
        with pytest.raises(NotationError, match=cause):
            table.probe(bad)


def test_a_label_has_the_qfen_of_a_position_by_colour(table):
    batch = [Position.from_board("a.../..../..../....", "upper"), " A.../..../..../.... "]
    given = list(batch)
    assert label_qfens(table, batch) == [Label("A.../..../..../....", "win", 9)] * 2
    assert batch == given


def test_numpy_strings_do_not_leak_into_labels(table):
    good, bad = label_qfens(table, list(np.array([EMPTY, "oops"])))
    assert (type(good.qfen), type(bad.qfen)) == (str, str)
    assert bad.error.startswith("'oops' is not")
