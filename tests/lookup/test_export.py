import resource
import sys
from functools import partial
from itertools import islice

import numpy as np
import pandas as pd
import pyarrow.parquet
import pytest
import reference
from support import CENSUS, SMALL, run

from quantik_tablebase.game import Position, random_symmetries, to_boards, to_qfens
from quantik_tablebase.lookup import ExportError, export_training_data, label_qfens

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


@pytest.mark.parametrize(
    "name", ["out.tsv", "OUT.JSONL", "out.csv.gz", "a.sqlite", "a.duckdb", "a.csv.bz2", "data"]
)
def test_a_name_of_another_format_is_refused(tmp_path, name):
    assert "is a .npz, .parquet or .csv file" in run("export", tmp_path / name, "--force", status=1).stderr
    assert not list(tmp_path.iterdir())


READERS = {"data.parquet": pd.read_parquet, "DATA.CSV": pd.read_csv}


@pytest.mark.parametrize("name", READERS)
@pytest.mark.parametrize("options", [["--sample", 140_000, "--seed", 3], ["--plies", "0-3", "--canonical"]])
def test_a_table_has_the_same_rows_as_the_arrays_and_their_labels(tmp_path, no_repeats, name, options):
    arrays = export(tmp_path / "data.npz", *options, *SMALL)
    assert "Writing" in run("export", tmp_path / name, *options, *SMALL).stderr
    frame = READERS[name](tmp_path / name)
    counts = frame.pop("legal_moves"), frame.pop("winning_moves")
    assert list(frame) == ["qfen", "pieces", "outcome", "plies", "best_moves", "rules"]
    for qfen, legal, winning in islice(zip(frame["qfen"], *counts, strict=True), 0, None, 7):
        outcomes = [move.outcome for move in no_repeats.moves(qfen)]
        assert (legal, winning) == (len(outcomes), outcomes.count("win"))
    labels = label_qfens(no_repeats, arrays["boards"], best_moves=True)
    assert frame.to_numpy().tolist() == [
        [label.qfen, pieces, label.outcome, label.plies, " ".join(label.best_moves), "no-repeats"]
        for label, pieces in zip(labels, arrays["plies"].tolist(), strict=True)
    ]
    assert no_repeats.probe_many(frame).tolist() == arrays["distance"].tolist()


def test_parquet_has_wide_numbers_and_zstd_and_the_counts_come_last(tmp_path, table):
    export_training_data(table, file := tmp_path / "data.parquet", plies=1)
    numbers = pd.read_parquet(file).select_dtypes("number")
    assert list(numbers) == ["pieces", "plies", "legal_moves", "winning_moves"]
    assert (set(map(str, numbers.dtypes)), (numbers["plies"] * 100).tolist()) == ({"int32"}, [900])
    assert list(pd.read_parquet(file))[-2:] == ["legal_moves", "winning_moves"]
    assert pyarrow.parquet.read_metadata(file).row_group(0).column(0).compression == "ZSTD"


@pytest.mark.parametrize("name", READERS)
def test_a_table_is_replaced_only_by_force(tmp_path, name):
    file = tmp_path / name
    run("export", file, "--plies", 2, *SMALL)
    assert "--force" in run("export", file, "--plies", 1, *SMALL, status=1).stderr
    assert len(READERS[name](file)) == 7
    assert "1 position with 1 piece," in run("export", file, "--plies", 1, "--force", *SMALL).stdout
    assert (len(READERS[name](file)), list(tmp_path.iterdir())) == (1, [file])


@pytest.mark.parametrize("name", READERS)
def test_a_full_disk_leaves_no_table(tmp_path, name):
    limit = partial(resource.setrlimit, resource.RLIMIT_FSIZE, (1 << 23, 1 << 23))
    done = run("export", tmp_path / name, "--plies", 9, status=1, preexec_fn=limit)
    assert ("Error: cannot write" in done.stderr, list(tmp_path.iterdir())) == (True, [])


def test_without_pyarrow_the_error_says_what_to_install_and_arrays_still_work(tmp_path):
    script = "import sys; sys.modules['pyarrow'] = None; from quantik_tablebase.cli import main; main()"
    command = "-c", script, "export", "--plies", "1-2,4", *SMALL
    done = run(*command, tmp_path / "data.csv", program=sys.executable, status=1)
    assert ("pip install pyarrow" in done.stderr, list(tmp_path.iterdir())) == (True, [])
    assert "with 1 to 2 or 4 pieces" in run(*command, tmp_path / "data.npz", program=sys.executable).stdout
    assert "export a .csv file" in run("label", tmp_path / "data.npz", status=1).stderr


def test_of_two_overlapping_exports_the_later_to_finish_has_its_own_rows(no_repeats, tmp_path):
    file, overlaps = tmp_path / "data.npz", []

    def export_meanwhile(stage, done, total):
        if (stage, done) == ("Writing", 1):
            overlaps.append(export_training_data(no_repeats, file, plies=2))

    rows = export_training_data(no_repeats, file, plies=4, progress=export_meanwhile)
    with np.load(file) as arrays:
        assert len(arrays["boards"]) == rows > overlaps[0]
