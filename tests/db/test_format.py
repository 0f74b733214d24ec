"""The file as docs/how-it-works.md specifies it, read without the product's code."""

import hashlib
import json
import random
import struct
from functools import reduce
from itertools import combinations, combinations_with_replacement
from operator import or_

import lmdb
import pytest
import reference
import zstandard
from support import CENSUS

# Pins the order of positions. If it changes, older tables would be misread: that is a new format version.
FORMAT_1_DIGEST = "30bda834b6720bc4d275a01107ba65d3f1727eaed18d326591ef28e552a7a3d2"
FORMAT_2_DIGEST = "dd99fb70c7f3196e5548868b9badd40f9c1b7a762daaa6e91be858db7689479b"


@pytest.fixture(scope="module")
def records(table_path):
    with lmdb.open(str(table_path), subdir=False, readonly=True, lock=False) as file, file.begin() as reading:
        return {key: zstandard.decompress(frame) for key, frame in reading.cursor()}


@pytest.fixture(scope="module")
def blocks(records):
    found = {}
    for block, *counts in struct.iter_unpack("<I12H", records[b"#blocks"]):
        key = b"b" + block.to_bytes(4, "big")
        assert records[key].startswith(key)
        found[block] = bytes(half for byte in records[key][5:] for half in (byte & 15, byte >> 4))[
            : sum(counts)
        ]
    return found


def test_header_and_digest(records, blocks):
    header = json.loads(records[b"!quantik-tablebase"])
    assert header == {"format": 1, "positions": 18_914_747, "digest": FORMAT_1_DIGEST, "census": CENSUS}
    assert hashlib.sha256(b"".join(blocks.values())).hexdigest() == FORMAT_1_DIGEST


def test_format_2_has_a_number_that_readers_of_format_1_refuse(no_repeats):
    with (
        lmdb.open(str(no_repeats.path), subdir=False, readonly=True, lock=False) as file,
        file.begin() as reading,
    ):
        header = json.loads(zstandard.decompress(reading.get(b"!quantik-tablebase")))
    assert (header["format"], header["rules"], header["digest"]) == (2, "no-repeats", FORMAT_2_DIGEST)


def test_the_specified_order_finds_the_right_values(blocks, table):
    placements = [cells for count in range(3) for cells in combinations(range(16), count)]
    images = {
        (mask(first), mask(second)): [
            (mask(cells[cell] for cell in first), mask(cells[cell] for cell in second))
            for cells in reference.SYMMETRIES
        ]
        for first in placements
        for second in placements
        if not any(other in reference.NEIGHBOURS[cell] for cell in first for other in second)
    }
    layers = sorted(
        images, key=lambda pair: (-sum(pair).bit_count(), -len(set(images[pair])), min(images[pair]), pair)
    )
    numbers = {pair: number for number, pair in enumerate(layers)}
    image_numbers = [[numbers[image] for image in images[pair]] for pair in layers]
    leaders = sorted(set(map(min, image_numbers)))
    assert (len(layers), len(leaders)) == (2001, 42)

    def state_of_layers(four):
        if sum(sum(layers[layer]) for layer in four) != reduce(or_, (sum(layers[layer]) for layer in four)):
            return None
        pieces = zip("AaBbCcDd", (cells for layer in four for cells in layers[layer]), strict=True)
        letters = {cell: letter for letter, cells in pieces for cell in range(16) if cells >> cell & 1}
        return "".join(letters.get(cell, ".") for cell in range(16))

    def is_canonical(four):
        return list(four) == min(map(sorted, zip(*(image_numbers[layer] for layer in four), strict=True)))

    for block in random.Random(5).sample([block for block in blocks if 20 < len(blocks[block]) < 150], 6):
        two = leaders[block // 2001], block % 2001
        fitting = [layer for layer in range(two[1], 2001) if state_of_layers((*two, layer, 2000))]
        fours = [(*two, *rest) for rest in combinations_with_replacement(fitting, 2)]
        boards = [board for four in fours if (board := state_of_layers(four)) and is_canonical(four)]
        qfens = [reference.qfen(board) for board in boards if reference.is_reachable(board)]
        assert bytes(table.probe_many(qfens)) == blocks[block]


def mask(cells):
    return sum(1 << cell for cell in cells)
