"""Training data cannot be damaged in silence by an array's type."""

import numpy as np
import pandas as pd
import polars as pl
import pyarrow as pa
import pytest
import reference

from quantik_tablebase.game import IllegalPositionError, NotationError, action_flags, board_planes, to_boards

MASKS = np.array([0, 1, 1 << 32 | 5, 1 << 63 | 1 << 21], np.uint64)
ACTIONS = [[], [0], [0, 2, 32], [21, 63]]


@pytest.mark.parametrize("kind", ["uint16", "int16", ">u2", "int32", "uint32", "int64", "uint64"])
def test_planes_are_the_movers_shapes_and_then_the_opponents(boards, kind):
    expected = [
        [
            [cell == letter for cell in board]
            for letter in ("abcdABCD" if board.count(".") % 2 else "ABCDabcd")
        ]
        for board in boards
    ]
    planes = board_planes(to_boards(map(reference.qfen, boards)).astype(kind))
    assert (planes.shape, planes.dtype) == ((len(boards), 8, 4, 4), np.float32)
    assert planes.reshape(-1, 8, 16).tolist() == expected


def test_planes_of_other_batches():
    assert np.argwhere(board_planes(["A.../..b./..../...C"])[0]).tolist() == [[1, 1, 2], [4, 0, 0], [6, 3, 3]]
    assert len(board_planes(iter(["A.../..../..../...."] * 3))) == 3
    assert board_planes(np.empty((0, 8), np.int64)).shape == (0, 8, 4, 4)


@pytest.mark.parametrize(
    ("boards", "error", "cause"),
    [
        (np.zeros((2, 8), np.uint8), NotationError, "needs 16 bits, so as uint8"),
        (np.zeros((2, 8), np.float32), NotationError, "not float32"),
        (np.full((2, 8), 1 << 16), NotationError, "out of range"),
        (np.zeros((2, 4), np.uint16), NotationError, "shape"),
        (np.ones((2, 8), np.uint16), IllegalPositionError, "more than one piece"),
    ],
)
def test_damaged_boards_are_refused(boards, error, cause):
    with pytest.raises(error, match=cause):
        board_planes(boards)


@pytest.mark.parametrize(
    "masks",
    [
        MASKS,
        MASKS.astype(np.int64),
        MASKS.astype(">u8"),
        MASKS.repeat(2)[::2],
        MASKS.tolist(),
        pa.array(MASKS),
    ],
    ids=["uint64", "int64", "big-endian", "strided", "list", "column"],
)
def test_flags_are_a_masks_actions(masks):
    assert [np.flatnonzero(row).tolist() for row in action_flags(masks)] == ACTIONS


def test_flags_keep_the_shape_of_the_masks():
    shapes = [action_flags(masks).shape for masks in (MASKS[3], MASKS.reshape(2, 2), MASKS[:0])]
    assert shapes == [(64,), (2, 2, 64), (0, 64)]


@pytest.mark.parametrize(
    ("masks", "cause"),
    [
        (MASKS.astype(np.uint32), "needs 64 bits, so as uint32 .* JAX"),
        (MASKS.astype(np.int32), "as int32"),
        (MASKS.astype(np.float64), "these are float64"),
        (np.ma.array(MASKS, mask=[True, False, False, False]), "is missing"),
        (pa.chunked_array([pa.array([None, 5], pa.uint64()).dictionary_encode()]), "is missing"),
        ([None, 5], "is missing"),
        (pd.Series([None, 5], dtype="UInt64"), "is missing"),
        (pl.Series([None, 5], dtype=pl.UInt64), "is missing"),
        (pd.DataFrame([255, None]), "not a whole data frame"),
        ({1: 255}, "these are object"),
        (np.float64(1), "these are float64"),
        (list(MASKS.astype(np.uint32)), "as uint32"),
    ],
)
def test_damaged_masks_are_refused(masks, cause):
    with pytest.raises(NotationError, match=cause):
        action_flags(masks)
