import os
from pathlib import Path

import numpy as np
import pytest
import reference
from support import CENSUS, QUANTIK, SMALL, run

from quantik_tablebase.game import Position, random_symmetries, to_boards, to_qfens
from quantik_tablebase.lookup import ExportError, export_training_data

pytestmark = pytest.mark.usefixtures("table_path")


def export(path, *options):
    run("export", path, *options)
    with np.load(path) as arrays:
        return {name: array for name, array in arrays.items() if name != "rules"}


def test_chosen_plies_are_complete(tmp_path):
    data = export(tmp_path / "data.npz", "--plies", "0-4,15")
    types = {
        "boards": "uint16",
        "value_target": "float32",
        "optimal_mask": "uint64",
        "legal_mask": "uint64",
        "plies": "int16",
        "distance": "int8",
    }
    assert {name: array.dtype.name for name, array in data.items()} == types
    expected = {
        row["ply"]: row["positions"] - row["by_plies"].get("0", 0) for row in [*CENSUS[:5], CENSUS[15]]
    }
    assert dict(zip(*np.unique(data["plies"], return_counts=True), strict=True)) == expected
    assert len(np.unique(data["boards"], axis=0)) == sum(expected.values())


def test_a_sample_is_seeded_and_exact(tmp_path, no_repeats):
    data, again, other = (
        export(tmp_path / "data.npz", "--sample", 500, "--seed", seed, *SMALL) for seed in (1, 1, 2)
    )
    assert data["boards"].tolist() == again["boards"].tolist() != other["boards"].tolist()
    for row, masks in enumerate(data["boards"].tolist()):
        letters = {
            cell: "ABCDabcd"[piece] for piece in range(8) for cell in range(16) if masks[piece] >> cell & 1
        }
        position = Position(
            reference.qfen("".join(letters.get(cell, ".") for cell in range(16))), "no-repeats"
        )
        value = no_repeats.probe(position)
        keeping = [
            move.move.action_index for move in no_repeats.moves(position) if move.outcome == value.outcome
        ]
        assert int(data["legal_mask"][row]) == sum(1 << move.action_index for move in position.legal_moves())
        assert (data["plies"][row], data["distance"][row]) == (position.ply, value.plies)
        assert data["value_target"][row] == (1 if value.outcome == "win" else -1)
        assert int(data["optimal_mask"][row]) == sum(1 << action for action in keeping) != 0


def test_each_position_comes_once_under_a_random_symmetry(tmp_path):
    turned, canonical = (
        [Position(row) for row in export(tmp_path / "data.npz", "--plies", 4, *SMALL, *options)["boards"]]
        for options in ([], ["--canonical"])
    )
    assert sorted(str(position.canonical()) for position in turned) == sorted(map(str, canonical))
    assert len(set(turned) & set(canonical)) < len(turned) / 20


def test_a_sample_draws_no_position_twice(tmp_path):
    boards = export(tmp_path / "data.npz", "--plies", 4, "--sample", 586, *SMALL)["boards"]
    assert len({Position(row).canonical() for row in boards}) == 586  # There are only 587.


def test_rows_are_shuffled_unless_they_are_canonical(tmp_path):
    def mean_pieces_of_each_half(*options):
        pieces = export(tmp_path / "data.npz", "--per-ply", 2000, *SMALL, *options)["plies"]
        return [half.mean() for half in np.array_split(pieces, 2)]

    assert (
        abs(np.diff(mean_pieces_of_each_half()))
        < 0.2
        < 2
        < abs(np.diff(mean_pieces_of_each_half("--canonical")))
    )


def test_random_symmetries_say_where_each_action_goes(table, boards):
    qfens = list(map(reference.qfen, boards))
    turned, new_actions = random_symmetries(qfens, seed=1)
    assert (
        np.take_along_axis(table.moves_many(turned), new_actions, axis=1) == table.moves_many(qfens)
    ).all()
    assert new_actions.dtype == np.int8
    assert (np.sort(new_actions) == np.arange(64)).all()
    assert random_symmetries(to_boards(qfens), 1)[0].tolist() == turned.tolist()
    board = "CBdB.dA.ac..a..C"
    images = to_qfens(random_symmetries([reference.qfen(board)] * 50_000, seed=2)[0])
    assert set(images) == set(map(reference.qfen, reference.images(board)))


@pytest.mark.parametrize(
    ("options", "status", "cause"),
    [
        (["--plies", "16"], 2, "0 to 15"),
        (["--plies", "6-4"], 2, "6-4"),
        (["--plies", "2", "--sample", "8", *SMALL], 1, "have 7"),
        (["--plies", "13-15", *SMALL], 1, "no unfinished position"),
        (["--plies", "13-15", "--per-ply", "5", *SMALL], 1, "no unfinished position"),
    ],
)
def test_impossible_requests_write_nothing(tmp_path, options, status, cause):
    assert cause in run("export", tmp_path / "data.npz", *options, status=status).stderr
    assert not list(tmp_path.iterdir())


def test_a_number_per_ply_reaches_the_opening(tmp_path):
    data = export(tmp_path / "data.npz", "--per-ply", 50, "--seed", -1)
    unfinished = [row["positions"] - row["by_plies"].get("0", 0) for row in CENSUS[:16]]
    assert np.bincount(data["plies"]).tolist() == [min(50, count) for count in unfinished]
    assert len(np.unique(data["boards"], axis=0)) == len(data["boards"])


def test_the_library_takes_one_ply_and_any_seed(table, tmp_path):
    assert export_training_data(table, tmp_path / "data.npz", plies=2, seed=-1) == 7
    assert export_training_data(table, tmp_path / "data.npz", plies=np.arange(3), sample=np.int64(5)) == 5


@pytest.mark.parametrize(
    "options",
    [
        {"plies": "4-6"},
        {"plies": []},
        {"seed": 0.5},
        {"sample": 0},
        {"per_ply": 1.5},
        {"sample": 1, "per_ply": 1},
    ],
)
def test_the_library_refuses_in_its_own_words(table, tmp_path, options):
    with pytest.raises(ExportError):
        export_training_data(table, tmp_path / "data.npz", **options)


@pytest.mark.parametrize("name", ["out.csv", "OUT.JSONL", "out.parquet"])
def test_a_name_of_another_format_is_refused(tmp_path, name):
    assert "is a NumPy .npz file" in run("export", tmp_path / name, "--force", status=1).stderr
    assert not list(tmp_path.iterdir())


def test_the_refusal_shows_a_way_to_csv_that_works(tmp_path, monkeypatch):
    monkeypatch.setenv("PATH", str(Path(QUANTIK).parent), prepend=os.pathsep)
    commands = run("export", "data.csv", cwd=tmp_path, status=1).stderr.partition("label them:")[2]
    run("export", "data.npz", "--plies", 2, cwd=tmp_path)
    run("-e", "-c", commands, program="sh", cwd=tmp_path)
    header, *rows = (tmp_path / "data.csv").read_text().splitlines()
    assert (header, len(rows)) == ("qfen,outcome,plies,error", 7)
    assert "export a .csv file" in run("label", tmp_path / "data.npz", status=1).stderr


def test_of_two_overlapping_exports_the_later_to_finish_has_its_own_rows(no_repeats, tmp_path):
    file, overlaps = tmp_path / "data.npz", []

    def export_meanwhile(stage, done, total):
        if (stage, done) == ("Writing", 1):
            overlaps.append(export_training_data(no_repeats, file, plies=2))

    rows = export_training_data(no_repeats, file, plies=4, progress=export_meanwhile)
    with np.load(file) as arrays:
        assert len(arrays["boards"]) == rows > overlaps[0]
