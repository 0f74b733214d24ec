"""Data frames as batches: their columns, their claims and their missing entries."""

import enum
import io

import msgspec
import numpy as np
import pandas as pd
import polars as pl
import pyarrow as pa
import pyarrow.parquet as pq
import pytest
from support import CLASH, EMPTY, OPENED, cases

from quantik_tablebase.game import IllegalPositionError, NotationError, to_boards
from quantik_tablebase.lookup import label_boards, label_qfens


def test_labels_as_a_frame(table):
    frame = pd.DataFrame(msgspec.to_builtins(label_qfens(table, [OPENED, CLASH])))
    assert list(frame) == ["qfen", "outcome", "plies", "error", "code", "cells"]
    assert (frame.plies[0], frame.code[1]) == (9, "illegal_position")


def test_a_frame_by_colour(table):
    frame = pd.DataFrame({"board": [OPENED.swapcase(), None, EMPTY], "to_move": ["upper", "upper", None]})
    good, *bad = label_boards(table, frame.board, frame.to_move)
    assert ((good.plies, good.winner), [each.code for each in bad]) == ((9, "upper"), ["bad_notation"] * 2)
    with pytest.raises(NotationError, match="each one's to_move"):
        label_boards(table, frame.board, "upper")


def test_a_frames_to_move_must_agree_with_its_qfens(table):
    frame = pd.DataFrame({"qfen": [OPENED, EMPTY], "to_move": ["lower", "lower"]}, [3, 8])
    assert [getattr(label, "code", None) for label in label_qfens(table, frame)] == [None, "illegal_position"]
    with pytest.raises(IllegalPositionError, match="index 8: to_move is lower"):
        table.probe_many(frame)


FRAMES = cases("frame", {"pandas": pd.DataFrame, "polars": pl.DataFrame, "pyarrow": pa.table})


@FRAMES
def test_a_frames_names_and_colours_may_be_in_any_case(table, frame):
    assert table.probe_many(frame({"QFEN": [OPENED], "To_move": ["Lower"]})).tolist() == [9]
    with pytest.raises(IllegalPositionError, match="index 0: to_move is upper"):
        table.probe_many(frame({"QFEN": [OPENED], "To_move": ["Upper "]}))


@FRAMES
def test_the_columns_of_any_frame(table, frame):
    rows = frame({"qfen": [EMPTY, OPENED], "to_move": ["upper", "lower"]})
    assert table.probe_many(rows).tolist() == table.probe_many(rows["qfen"]).tolist() == [10, 9]
    assert [label.plies for label in label_boards(table, rows["qfen"], rows["to_move"])] == [10, 9]
    masks = frame({f"mask {number}": column for number, column in enumerate(to_boards([EMPTY, OPENED]).T)})
    assert table.probe_many(masks).tolist() == [10, 9]


@FRAMES
def test_our_columns_may_stand_anywhere_among_others(table, frame):
    rows = frame({"id": [1, 2], "to_move": ["upper", "upper"], "ID": [3, 4], "qfen": [EMPTY, OPENED]})
    good, bad = label_qfens(table, rows)
    assert (good.plies, bad.qfen, bad.code) == (10, OPENED, "illegal_position")


def through_parquet(columns):
    file = io.BytesIO()
    pd.DataFrame(columns).astype("category").to_parquet(file)
    return pq.read_table(file)


def pandas_column(rows, kind, **options):
    file = io.BytesIO()
    pq.write_table(pa.table({"board": pa.array(rows, kind)}), file)
    return pd.read_parquet(file, **options)["board"]


MASKS = to_boards([EMPTY, EMPTY, OPENED])
ROWS_WITH_A_GAP = [MASKS[0].tolist(), None, MASKS[2].tolist()]
ONE_MASK_MISSING = [[0] * 8, [None] + [0] * 7, MASKS[2].tolist()]
STRUCTS_WITH_A_GAP = [row and dict(zip("ABCDabcd", row, strict=True)) for row in ROWS_WITH_A_GAP]
MASKS_WITH_A_GAP = {f"mask {number}": [0, None, int(mask)] for number, mask in enumerate(MASKS[2])}


@cases(
    "batch",
    {
        "categories from Parquet": through_parquet({"qfen": [EMPTY, None, OPENED]}),
        "their column": through_parquet({"qfen": [EMPTY, None, OPENED]})["qfen"],
        "pandas categories": pd.Series([EMPTY, None, OPENED], dtype="category"),
        "polars categories": pl.Series([EMPTY, None, OPENED], dtype=pl.Categorical),
        "masked row": np.ma.array(MASKS, mask=[[False] * 8, [True] * 8, [False] * 8]),
        "a masked row in a list": [[0] * 8, np.ma.array(MASKS[1], mask=True), ROWS_WITH_A_GAP[2]],
        "masked QFEN": np.ma.array([EMPTY, EMPTY, OPENED], mask=[False, True, False]),
        "polars arrays": pl.Series(ROWS_WITH_A_GAP, dtype=pl.Array(pl.UInt16, 8)),
        "a gap inside one": pl.Series(
            [[0] * 8, [None] * 8, ROWS_WITH_A_GAP[2]], dtype=pl.Array(pl.UInt16, 8)
        ),
        "pyarrow lists": pa.array(ROWS_WITH_A_GAP, pa.list_(pa.uint16(), 8)),
        "a gap inside a list": pa.array([[0] * 8, [None] * 8, ROWS_WITH_A_GAP[2]], pa.list_(pa.uint16(), 8)),
        "pandas lists": pandas_column(ROWS_WITH_A_GAP, pa.list_(pa.uint16())),
        "a gap inside a pandas list": pandas_column(ONE_MASK_MISSING, pa.list_(pa.uint16())),
        "its values": pandas_column(ONE_MASK_MISSING, pa.list_(pa.int64())).to_numpy(),
        "pyarrow lists in pandas": pandas_column(
            ONE_MASK_MISSING, pa.list_(pa.uint16()), dtype_backend="pyarrow"
        ),
        "its list": pandas_column(ONE_MASK_MISSING, pa.list_(pa.int64())).tolist(),
        "a pyarrow array in pandas": pd.Series([EMPTY, None, OPENED], dtype=pd.ArrowDtype(pa.string())).array,
        "polars lists": pl.Series(ONE_MASK_MISSING, dtype=pl.List(pl.UInt16)),
        "polars structs": pl.Series(STRUCTS_WITH_A_GAP),
        "pyarrow structs": pa.array(STRUCTS_WITH_A_GAP),
        "pandas structs": pandas_column(STRUCTS_WITH_A_GAP, None),
        "string views": pd.Series(
            pd.arrays.ArrowExtensionArray(pa.array([EMPTY, None, OPENED], pa.string_view()))
        ),
        "masks that pandas made floats": pd.DataFrame(MASKS_WITH_A_GAP),
        "polars masks": pl.DataFrame(MASKS_WITH_A_GAP),
        "pyarrow masks": pa.table(MASKS_WITH_A_GAP),
        "pandas masks": pd.DataFrame(MASKS_WITH_A_GAP, dtype="UInt16"),
    },
)
def test_a_missing_entry_stays_missing_and_spoils_no_other(table, batch):
    assert [getattr(label, "plies", None) for label in label_qfens(table, batch)] == [10, None, 9]
    with pytest.raises(NotationError, match=r"^index 1: "):
        table.probe_many(batch)


def test_a_missing_claim_claims_nothing(table):
    frame = through_parquet(
        {"qfen": [OPENED, EMPTY], "to_move": [None, "upper"], "rules": [None, "no-repeats"]}
    )
    good, bad = label_qfens(table, frame)
    assert (good.plies, bad.code) == (9, "wrong_rules")
    assert [type(each).__name__ for each in label_boards(table, frame["qfen"], frame["to_move"])] == [
        "BoardRefusal",
        "BoardLabel",
    ]


@FRAMES
@pytest.mark.parametrize("name", ["qfen", "rules", "to_move"])
def test_a_column_that_we_read_may_not_come_twice(table, frame, name):
    columns = {"qfen": [EMPTY], name: [EMPTY], name.upper(): [OPENED]}
    with pytest.raises(NotationError, match=f"exactly one column named {name}"):
        label_qfens(table, frame(columns))


@FRAMES
def test_a_frame_with_no_columns_is_no_batch(table, frame):
    with pytest.raises(NotationError, match=r"not \(n, 0\)"):
        table.probe_many(frame({}))


def test_a_mask_too_large_for_int64_is_refused(table):
    frame = pd.DataFrame(BOARDS).astype("int64").astype({0: "uint64"})
    frame.loc[0, 0] = 1 << 63
    assert [getattr(label, "plies", None) for label in label_qfens(table, frame)] == [None, 9]


def test_colours_may_be_an_enum(table):
    colour = enum.Enum("Colour", {"IVORY": "upper", "ORANGE": "lower"}, type=str)
    (label,) = label_boards(table, [OPENED], [colour.ORANGE])
    assert (label.to_move, label.plies, label.winner) == ("lower", 9, "lower")


def test_a_lazy_frame_is_told_to_collect(table):
    with pytest.raises(NotationError, match=r"collect\(\)"):
        table.probe_many(pl.LazyFrame({"qfen": [EMPTY]}))


@cases(
    "batch, index",
    {
        "list": ([EMPTY, CLASH], 1),
        "filtered frame": (pd.DataFrame({"qfen": [EMPTY, CLASH]}, [7, 40]), 40),
        "named series": (pd.Series([EMPTY, CLASH], ["x", "y"]), "y"),
        "frame of masks": (pd.DataFrame([[0] * 8, [1, 0, 0, 0, 2, 0, 0, 0]], [7, 40]), 40),
    },
)
def test_an_error_has_the_index_that_the_caller_would_use(table, batch, index):
    with pytest.raises(IllegalPositionError, match=f"^index {index!r}: shape clash") as raised:
        table.probe_many(batch)
    assert (raised.value.index, raised.value.cells) == (index, [0, 1])


BOARDS = to_boards([EMPTY, OPENED])


@cases(
    "batch, plies",
    {
        "lists": (BOARDS.tolist(), [10, 9]),
        "nullable integers": (pd.DataFrame(BOARDS).convert_dtypes(), [10, 9]),
        "uint64 beside int64": (pd.DataFrame(BOARDS).astype("int64").astype({0: "uint64"}), [10, 9]),
        "string views": (
            pd.DataFrame(
                {"qfen": pd.arrays.ArrowExtensionArray(pa.array([EMPTY, OPENED], pa.string_view()))}
            ),
            [10, 9],
        ),
        "structs": (pa.array([dict(zip("ABCDabcd", row, strict=True)) for row in BOARDS.tolist()]), [10, 9]),
        "empty column": (pd.DataFrame({"qfen": []}), []),
        "empty series": (pd.Series([], dtype=float), []),
    },
)
def test_batches_as_notebooks_make_them(table, batch, plies):
    assert table.probe_many(batch).tolist() == [label.plies for label in label_qfens(table, batch)] == plies


@cases(
    "batch",
    {
        "all NaN": pd.DataFrame({"qfen": [np.nan, np.nan]}),
        "missing mask": pd.DataFrame([[pd.NA] + [0] * 7] * 2, dtype="Int64"),
        "ragged": [[0] * 7, [0] * 9],
    },
)
def test_missing_values_are_refused_one_by_one(table, batch):
    assert [each.code for each in label_qfens(table, batch)] == ["bad_notation"] * 2
    with pytest.raises(
        NotationError, match=r"^index 0: (nan is not a position|the row is missing|.*not \(7,\))"
    ):
        table.probe_many(batch)


@FRAMES
def test_one_row_of_other_rules_among_many_is_found(table, frame):
    rows = frame({"qfen": [EMPTY] * 3, "rules": ["standard", "No repeats", "standard"]})
    assert [getattr(label, "code", None) for label in label_qfens(table, rows)] == [None, "wrong_rules", None]
    assert table.probe_many(frame({"qfen": [EMPTY], "rules": [["a list"]]})).tolist() == [10]
