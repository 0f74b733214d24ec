"""Arrays and columns are read without an object for each row, and give what a list gives."""

import numpy as np
import pandas as pd
import polars as pl
import pyarrow as pa
import pytest
import reference
from support import CLASH, EMPTY, OPENED, cases

from quantik_tablebase.game import NotationError, board_planes, to_boards, to_qfens
from quantik_tablebase.lookup import label_qfens

BOARDS = to_boards([EMPTY, OPENED])


def in_two_chunks_with_offsets(entries, kind):
    whole = pa.array([entries[0], *entries], kind)
    return pa.chunked_array([whole[1:3], whole[3:]])


def quick_forms(qfens, rows):
    """The forms that are read without an object for each row."""
    for kind in pa.string(), pa.large_string():
        yield from (pa.array(["x", *qfens], kind)[1:], in_two_chunks_with_offsets(qfens, kind))
    for kind in pa.list_(pa.uint16()), pa.large_list(pa.int64()), pa.list_(pa.int32(), 8):
        column = in_two_chunks_with_offsets(rows, kind)
        yield from (column, pa.array([rows[-1], *rows], kind)[1:])
        yield from (pl.Series(column), column.to_pandas(), pd.Series(pd.arrays.ArrowExtensionArray(column)))
    yield from (pl.Series(qfens), pd.Series(qfens, dtype="str"), np.array(rows), list(np.array(rows)))


def test_every_form_of_a_batch_gives_the_same_answers_and_errors(table, boards):
    qfens = [reference.qfen(board) for board in boards[:50]]
    rows = to_boards(qfens).tolist()
    labels = label_qfens(table, qfens, best_moves=True)
    for batch in quick_forms(qfens, rows):
        assert (to_qfens(batch), label_qfens(table, batch, best_moves=True)) == (qfens, labels)
        assert np.array_equal(board_planes(batch), board_planes(qfens))
    qfens[7], rows[7] = CLASH, [1, 0, 0, 0, 2, 0, 0, 0]
    for batch in quick_forms(qfens, rows):
        *_, before, bad, after = label_qfens(table, batch, best_moves=True)[:9]
        assert (before, after, bad.cells, bad.qfen in (CLASH, str(rows[7]))) == (
            labels[6],
            labels[8],
            [0, 1],
            True,
        )


@cases("column", {"pyarrow": pa.array, "polars": pl.Series})
@pytest.mark.parametrize(
    "odd", ["A... .... .... ....", "A...\0..../..../....", "é../..../..../....", "A.../"]
)
def test_an_odd_text_in_a_column_is_read_as_in_a_list(table, column, odd):
    qfens = [EMPTY, odd, OPENED]
    assert label_qfens(table, column(qfens)) == label_qfens(table, qfens)


@cases("column", {"pyarrow": pa.array, "polars": pl.Series})
def test_lists_of_other_lengths_do_not_shift_their_neighbours(table, column):
    labels = label_qfens(table, column([[0] * 7, [0] * 9, BOARDS[1].tolist()]))
    assert [getattr(label, "plies", None) for label in labels] == [None, None, 9]


NARROW = to_boards(["..../..../..../...A"]).astype(np.uint8)


@cases(
    "batch",
    {
        "an array": NARROW,
        "its rows": list(NARROW),
        "beside a wide row": [NARROW[0], BOARDS[0]],
        "a column": pa.array(list(NARROW)),
        "a column with a null": pa.array([NARROW[0], None]),
        "a polars column with a null": pl.Series([NARROW[0].tolist(), None], dtype=pl.List(pl.UInt8)),
        "a frame": pd.DataFrame(NARROW),
    },
)
def test_no_function_takes_boards_that_have_lost_bits_for_the_empty_board(table, batch):
    for function in table.probe_many, to_qfens, board_planes:
        with pytest.raises(NotationError, match="needs 16 bits, so as uint8"):
            function(batch)
    assert "needs 16 bits" in label_qfens(table, batch)[0].error


def test_a_polars_column_of_objects_may_name_the_rules(table):
    frame = pl.DataFrame({"qfen": [EMPTY], "rules": pl.Series(["standard"], dtype=pl.Object)})
    assert table.probe_many(frame).tolist() == [10]


@cases(
    "batch",
    {
        "polars": pl.Series([[[0, 0]] * 8], dtype=pl.List(pl.Array(pl.Int64, 2))),
        "NumPy": [np.zeros((8, 1), int)],
    },
)
def test_a_nested_row_is_one_bad_row(table, batch):
    assert [each.code for each in label_qfens(table, batch)] == ["bad_notation"]
