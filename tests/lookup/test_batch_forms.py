"""Every container, integer type, null and slice gives what single probes give, with no object for a row."""

import io

import duckdb
import numpy as np
import pandas as pd
import polars as pl
import pyarrow as pa
import pytest
from support import CLASH, EMPTY, KNOWN_ANSWERS, OPENED, cases

from quantik_tablebase.game import GameError, NotationError, Position, board_planes, to_boards, to_qfens
from quantik_tablebase.game.batches.batch import Batch
from quantik_tablebase.game.batches.entries import entries_of
from quantik_tablebase.lookup import label_boards, label_qfens

BOARDS = to_boards([EMPTY, OPENED])
LETTERS = list("ABCDabcd")

ON_D4 = "..../..../..../...A"
"""In an int16, this piece is the sign."""

QFENS = [EMPTY, OPENED, "B.../..../..../....", ON_D4, *(known["qfen"] for known in KNOWN_ANSWERS[10::25])]
"""They all differ, so a row cannot pass for its neighbour."""

NULL_ROW, CLASH_ROW = 4, 6
SLICES = cases("part", {"whole": slice(0, len(QFENS)), "sliced": slice(3, len(QFENS) - 2)})


def in_two_chunks(column):
    return pa.chunked_array([column[:5], column[5:]])


def in_pandas(column):
    return pd.Series(pd.arrays.ArrowExtensionArray(column))


def lists_of(masks, list_type=pa.list_):
    """`masks` is a masked array. A row that is wholly masked becomes one null."""
    rows = [None if row == [None] * 8 else row for row in masks.tolist()]
    return pa.array(rows, list_type(pa.from_numpy_dtype(masks.dtype)))


def arrays_of(masks):
    return lists_of(masks, lambda kind: pa.list_(kind, 8))


def columns_of(masks):
    return [pa.array(column.data, mask=column.mask) for column in masks.T]


def structs_of(masks):
    """Beneath a null there are numbers, as after a join."""
    is_null = masks.mask.all(axis=1)
    fields = columns_of(np.ma.array(masks.data, mask=masks.mask & ~is_null[:, None]))
    return pa.StructArray.from_arrays(fields, LETTERS, mask=pa.array(is_null))


def frame_of(masks):
    return pa.table(columns_of(masks), LETTERS)


def nullable_frame_of(masks):
    columns = [pd.arrays.IntegerArray(column.data, column.mask) for column in masks.T]
    return pd.DataFrame(dict(zip(LETTERS, columns, strict=True)))


def rows_of(masks):
    return [None if row.mask.any() else row.data for row in masks]


ROW_CONTAINERS = {
    "masked array": lambda masks: masks,
    "list of arrays": rows_of,
    "pandas objects": lambda masks: pd.Series(rows_of(masks)),
    "Arrow list": lists_of,
    "Arrow large list": lambda masks: lists_of(masks, pa.large_list),
    "Arrow fixed list": arrays_of,
    "Arrow chunks": lambda masks: in_two_chunks(lists_of(masks)),
    "Arrow struct": structs_of,
    "Arrow table": frame_of,
    "pandas Arrow list": lambda masks: in_pandas(lists_of(masks)),
    "pandas nullable frame": nullable_frame_of,
    "polars List": lambda masks: pl.Series(lists_of(masks)),
    "polars Array": lambda masks: pl.Series(arrays_of(masks)),
    "polars Struct": lambda masks: pl.Series(structs_of(masks)),
    "polars frame": lambda masks: pl.DataFrame(frame_of(masks)),
}


def single_probe(table, position):
    try:
        return table.probe(position).plies
    except GameError as error:
        return error.code


def assert_like_single_probes(table, batch, singles):
    """`singles` has each row as one position, or None."""
    expected = [single_probe(table, position) for position in singles]
    labels = label_qfens(table, batch)
    assert [getattr(label, "code", None) or label.plies for label in labels] == expected
    bad_rows = [row for row, result in enumerate(expected) if isinstance(result, str)]
    for row, label in enumerate(labels):
        assert row in bad_rows or label.qfen == Position(singles[row]).qfen
    # Only the bad rows are read one by one.
    assert Batch(batch, table.rules).doubtful_rows == bad_rows
    with pytest.raises(GameError) as raised:
        table.probe_many(batch)
    assert raised.value.code == expected[bad_rows[0]]


@SLICES
@cases("null", {"no null": np.s_[:0], "a null row": NULL_ROW, "a null mask": (NULL_ROW, 2)})
@pytest.mark.parametrize("kind", ["uint8", "int8", "uint16", "int16", "uint32", "int32", "uint64", "int64"])
@cases("container", ROW_CONTAINERS)
def test_board_rows(table, container, kind, null, part):
    masks = np.ma.array(to_boards(QFENS).astype(kind), mask=False)
    masks[CLASH_ROW] = [1, 0, 0, 0, 2, 0, 0, 0]
    masks[null] = np.ma.masked
    batch = container(masks)[part]
    assert entries_of(batch).typed.values.dtype == kind
    assert_like_single_probes(table, batch, rows_of(masks)[part])


def categories_of(texts, kind):
    encoded = pa.array(texts).dictionary_encode()
    return pa.DictionaryArray.from_arrays(encoded.indices, pa.array(encoded.dictionary.to_pylist(), kind))


TEXT_COLUMNS = {
    "Arrow string": pa.array,
    "Arrow large string": lambda texts: pa.array(texts, pa.large_string()),
    "Arrow string view": lambda texts: pa.array(texts, pa.string_view()),
    "Arrow chunks": lambda texts: in_two_chunks(pa.array(texts)),
    "Arrow dictionary": lambda texts: categories_of(texts, pa.string()),
    "Arrow dictionary of views": lambda texts: in_two_chunks(categories_of(texts, pa.string_view())),
    "Arrow table": lambda texts: pa.table({"qfen": texts}),
    "pandas Arrow string": lambda texts: in_pandas(pa.array(texts)),
    "pandas string": lambda texts: pd.Series(texts, dtype="string[pyarrow]"),
    "polars String": pl.Series,
    "polars Categorical": lambda texts: pl.Series(texts, dtype=pl.Categorical),
}
TEXT_LISTS = {
    "list": list,
    "NumPy objects": lambda texts: np.array(texts, object),
    "pandas objects": lambda texts: pd.Series(texts, dtype=object),
    "pandas categories": lambda texts: pd.Series(texts, dtype="category"),
}


@SLICES
@cases("has_null", {"no null": False, "a null": True})
@cases("form", {"clean": "{}", "LF": "{}\n", "CRLF": "{}\r\n", "spaces": " {}\t"})
@pytest.mark.parametrize("container", TEXT_COLUMNS | TEXT_LISTS)
def test_qfens(table, container, form, has_null, part):
    texts = [form.format(qfen) for qfen in QFENS]
    texts[CLASH_ROW] = form.format(CLASH)
    if has_null:
        texts[NULL_ROW] = None
    batch = (TEXT_COLUMNS | TEXT_LISTS)[container](texts)[part]
    assert (entries_of(batch).typed is not None) == (container in TEXT_COLUMNS)
    assert_like_single_probes(table, batch, texts[part])
    assert label_qfens(table, batch)[CLASH_ROW - part.start].qfen == texts[CLASH_ROW]


@pytest.mark.parametrize("line_end", ["\n", "\r\n"])
def test_the_lines_of_a_file(table, line_end):
    def lines():
        return io.StringIO(line_end.join(QFENS), newline="")

    assert Batch(lines(), table.rules).doubtful_rows == []
    assert label_qfens(table, lines(), best_moves=True) == label_qfens(table, QFENS, best_moves=True)
    assert (to_qfens(lines()), board_planes(lines()).tolist()) == (QFENS, board_planes(QFENS).tolist())
    (label,) = label_boards(table, [OPENED + line_end], ["lower"])
    assert (label.board, label.plies) == (OPENED, 9)


@pytest.mark.parametrize("text", ["", "\n", f"{OPENED}\n", f"é\n\n{OPENED}", f"{CLASH}\r\n {OPENED} \n\n"])
def test_a_file_gives_what_the_list_of_its_lines_gives(table, text):
    assert label_qfens(table, io.StringIO(text)) == label_qfens(table, list(io.StringIO(text)))


@pytest.mark.parametrize("kind", [pl.Array(pl.UInt16, 8), pl.List(pl.UInt16)], ids=["Array", "List"])
def test_the_unmatched_row_of_a_join_is_missing(table, kind):
    known = pl.DataFrame({"id": [1, 3], "board": pl.Series(BOARDS.tolist(), dtype=kind)})
    joined = pl.DataFrame({"id": [1, 2, 3]}).join(known, on="id", how="left").sort("id")
    assert [getattr(label, "plies", None) for label in label_qfens(table, joined["board"])] == [10, None, 9]


def test_polars_masks_of_128_bits(table):
    rows = pl.Series([BOARDS[1].tolist(), [1 << 100] + [0] * 7], dtype=pl.List(pl.Int128))
    assert [getattr(label, "plies", None) for label in label_qfens(table, rows)] == [9, None]


def test_a_stream_from_duckdb_is_a_table(table):
    rows = f"('{EMPTY}', 'standard'), (NULL, NULL), ('{OPENED}', NULL), ('{OPENED}', 'no-repeats')"
    stream = duckdb.sql(f"SELECT * FROM (VALUES {rows}) AS games(qfen, rules)").arrow()
    results = [getattr(label, "code", None) or label.plies for label in label_qfens(table, stream)]
    assert results == [10, "bad_notation", 9, "wrong_rules"]
    assert table.probe_many(pa.table({"qfen": [EMPTY, OPENED]}).to_reader(1)).tolist() == [10, 9]


def test_every_column_of_a_frame_may_be_a_dictionary_of_views(table):
    cells = {"qfen": [EMPTY, OPENED, OPENED], "to_move": ["upper", None, "upper"], "rules": ["standard"] * 3}
    frame = pa.table({name: categories_of(texts, pa.string_view()) for name, texts in cells.items()})
    assert [getattr(label, "plies", None) for label in label_qfens(table, frame)] == [10, 9, None]
    assert label_boards(table, frame["qfen"], frame["to_move"])[0].plies == 10


@pytest.mark.parametrize("other", ["int64", "float64", "object", "UInt16"])
def test_each_column_of_a_frame_keeps_its_own_type(table, other):
    corner = to_boards([ON_D4])
    assert table.probe_many(pd.DataFrame(corner.astype("int16")).astype({7: other})).tolist() == [9]
    with pytest.raises(NotationError, match="needs 16 bits, so as uint8"):
        table.probe_many(pd.DataFrame(corner.astype("uint8")).astype({7: other}))


@pytest.mark.parametrize("mask", [0.5, np.inf, np.float16(4097)], ids=str)
def test_a_float_that_may_not_be_the_mask_is_refused(table, mask):
    frame = pd.DataFrame(np.array([[0] * 8, [mask] + [0] * 7], np.asarray(mask).dtype))
    assert [getattr(label, "plies", None) for label in label_qfens(table, frame)] == [10, None]


def test_other_forms_may_stand_among_rows_in_a_list(table):
    batch = [BOARDS[0], OPENED, Position(OPENED), BOARDS[1].tolist(), np.array(7)]
    assert [getattr(label, "plies", None) for label in label_qfens(table, batch)] == [10, 9, 9, 9, None]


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
