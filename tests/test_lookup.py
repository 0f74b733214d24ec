import multiprocessing
import os
import random
import shutil
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pytest
import reference
from support import CLASH, EMPTY, KNOWN_ANSWERS, OPENED, ROOT

from quantik_tablebase.db import ClosedTableError
from quantik_tablebase.game import Game, IllegalPositionError, NotationError, Position
from quantik_tablebase.lookup import Label, Tablebase, label_qfens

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
        np.frombuffer(ARRAY.tobytes(), np.uint16).reshape(-1, 8),
    ],
)
def test_probe_many_on_a_cold_table(positions):
    plies = Tablebase.open().probe_many(positions)
    assert (plies.dtype, plies.tolist()) == (np.uint8, PLIES)


def test_probe_many_across_threads_and_of_nothing(table):
    assert Tablebase.open().probe_many(np.tile(ARRAY, (500, 1))).tolist() == PLIES * 500
    assert table.probe_many([]).tolist() == table.probe_many(ARRAY[:0]).tolist() == []


@pytest.mark.parametrize(
    ("positions", "error", "message"),
    [
        (ARRAY[0], NotationError, r"shape \(n, 8\), not \(8,\)"),
        (ARRAY[:, :7], NotationError, "shape"),
        (ARRAY.astype(float), NotationError, "integers"),
        (np.array([[0] * 8, [1 << 16] + [0] * 7]), NotationError, "row 1: .* out of range"),
        (np.array([[-1] + [0] * 7]), NotationError, "row 0: .* out of range"),
        (
            np.array([[0] * 8, [1, 0, 0, 0, 0, 1, 0, 0], [-1] * 8]),
            IllegalPositionError,
            "row 1: more than one .* a1",
        ),
        (np.full((1, 8), 0xFFFF, np.uint16), IllegalPositionError, "row 0"),
        ([EMPTY, CLASH, "x"], IllegalPositionError, "row 1: shape clash"),
        ([EMPTY[:-1], f".{EMPTY}"], NotationError, "row 0"),
        ([EMPTY, 7], NotationError, "row 1"),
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


def test_a_read_only_install_table_and_home(own_table, tmp_path):
    # Permissions do not bind root, so a file stands wherever a cache folder would be made.
    for package in "game", "db", "lookup":
        copy = tmp_path / "quantik_tablebase" / package
        shutil.copytree(ROOT / package, copy, ignore=shutil.ignore_patterns("__pycache__"))
        (copy / "__pycache__").touch()
    (tmp_path / "quantik_tablebase" / "__init__.py").touch()
    own_table.chmod(0o444)
    before = sorted(tmp_path.rglob("*"))
    probe = f"lookup.Tablebase.open('own.lmdb').probe({OPENED!r})"
    script = f"from quantik_tablebase import lookup; print(lookup.__file__, {probe})"
    environment = {"HOME": os.devnull, "PYTHONPATH": str(tmp_path)}
    output = subprocess.check_output(
        [sys.executable, "-B", "-c", script], cwd=tmp_path, env=environment, text=True
    )
    assert output.startswith(str(tmp_path))
    assert "plies=9" in output
    assert sorted(tmp_path.rglob("*")) == before
