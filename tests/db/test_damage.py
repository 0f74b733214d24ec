import pickle
import random
import re

import msgspec
import numpy as np
import pytest
from support import EMPTY, data, run

from quantik_tablebase.api import create_app
from quantik_tablebase.builder import verify_table
from quantik_tablebase.db import (
    DamagedTableError,
    ForeignTableError,
    MissingTableError,
    NewerTableError,
    TableError,
)
from quantik_tablebase.db.container import read_records, write_records
from quantik_tablebase.db.file import TableFile
from quantik_tablebase.db.format import (
    DIRECTORY_KEY,
    HEADER_KEY,
    block_key,
    compress,
    decode_directory,
    encode_block,
)
from quantik_tablebase.db.order import block_of, block_states
from quantik_tablebase.db.solutions import SOLUTIONS
from quantik_tablebase.db.writer import write_table
from quantik_tablebase.game import Position
from quantik_tablebase.game.position import state_of
from quantik_tablebase.lookup import Tablebase

pytestmark = pytest.mark.usefixtures("table_path")


def change_records(path, changes):
    write_records(path, read_records(path) | changes)


def change_header(path, **fields):
    header = msgspec.structs.replace(TableFile(path).header, **fields)
    change_records(path, {HEADER_KEY: compress(msgspec.json.encode(header))})


def swap_blocks(path):
    records = read_records(path)
    one, other = map(block_key, TableFile(path).blocks[-2:])
    change_records(path, {one: records[other], other: records[one]})


def rewrite_two_blocks(path, change):
    """Change the first two blocks and their counts, and keep the header."""
    file, header = TableFile(path), read_records(path)[HEADER_KEY]
    blocks = {number: file.distances(number) for number in file.blocks}
    one, other = file.blocks[:2]
    blocks[one], blocks[other] = change(blocks[one], blocks[other])
    write_table(path, blocks, file.header.census, file.header.rules)
    change_records(path, {HEADER_KEY: header})


@pytest.mark.parametrize("admitted", [0, 1], ids=["the header hides it", "the header admits it"])
def test_a_table_with_a_position_too_few_is_refused(own_table, admitted):
    header = TableFile(own_table).header
    rewrite_two_blocks(own_table, lambda one, other: (one[:-1], other))
    header = msgspec.structs.replace(header, positions=header.positions - admitted)
    change_records(own_table, {HEADER_KEY: compress(msgspec.json.encode(header))})
    with pytest.raises(DamagedTableError, match="does not hold every position"):
        Tablebase.open(own_table)


def test_a_block_of_the_wrong_size_never_reaches_a_kernel(own_table):
    rewrite_two_blocks(own_table, lambda one, other: (one[:-1], np.append(other, one[-1:])))
    with pytest.raises(DamagedTableError, match="has the wrong number of positions"):
        Tablebase.open(own_table).load()


def test_an_impossible_distance_never_reaches_a_kernel(own_table):
    file = TableFile(own_table)
    block = file.blocks[0]
    distances = file.distances(block)
    distances[0] = 12
    change_records(own_table, {block_key(block): encode_block(block, distances)})
    with pytest.raises(DamagedTableError, match="impossible distance"):
        Tablebase.open(own_table).load()


def test_verify_checks_the_counts_of_each_block(own_table):
    directory = decode_directory(read_records(own_table)[DIRECTORY_KEY]).copy()
    directory["counts"][0] = np.roll(directory["counts"][0], 1)
    change_records(own_table, {DIRECTORY_KEY: compress(directory.tobytes())})
    with pytest.raises(DamagedTableError, match="census does not match"):
        verify_table(own_table)


def test_verify_names_a_planted_wrong_value(own_table):
    victim = Position(
        next(known["qfen"] for known in data("no-repeats-known-answers") if known["plies"] == 5), "no-repeats"
    ).canonical()
    file, block = TableFile(own_table), block_of(state_of(victim))
    blocks = {number: file.distances(number) for number in file.blocks}
    blocks[block][block_states(block, 1) == state_of(victim)] = 4
    census = msgspec.to_builtins(file.header.census)
    counts = census[victim.ply]["by_plies"]
    counts.update({5: counts[5] - 1, 4: counts.get(4, 0) + 1})
    write_table(own_table, blocks, census, "no-repeats")
    with pytest.raises(DamagedTableError, match="solved wrongly"):
        Tablebase.open(own_table)
    message = run("verify", "--table", own_table, status=1).stderr
    assert f"({victim} is stored as 4 plies, but the rules and its children give 5" in message
    assert "100%" in message


def test_verify_does_not_rely_on_the_known_digest(own_table, monkeypatch):
    monkeypatch.setitem(SOLUTIONS, "no-repeats", SOLUTIONS["no-repeats"]._replace(digest="0" * 64))
    assert verify_table(own_table) == 1_636_857


def test_a_pickled_table_refuses_a_wrongly_solved_file(own_table):
    copy = pickle.loads(pickle.dumps(Tablebase.open(own_table)))
    change_header(own_table, digest="0" * 64)
    with pytest.raises(DamagedTableError, match="solved wrongly"):
        copy.probe(EMPTY)


@pytest.mark.parametrize(("field", "value"), [("digest", "0" * 64), ("census", [])])
def test_verify_checks_the_header(own_table, field, value):
    change_header(own_table, **{field: value})
    with pytest.raises(DamagedTableError, match=field):
        verify_table(own_table)


FAULTS = {
    "missing": (lambda path: path.unlink(), MissingTableError, "no table at"),
    "empty": (lambda path: path.write_bytes(b""), DamagedTableError, "it is empty"),
    "truncated": (lambda path: path.write_bytes(path.read_bytes()[:200_000]), DamagedTableError, "damaged"),
    "text": (lambda path: path.write_text("my notes"), ForeignTableError, "not a Quantik table"),
    "other database": (
        lambda path: write_records(path, {b"a": b"b"}),
        ForeignTableError,
        "not a Quantik table",
    ),
    "newer": (lambda path: change_header(path, format=3, census="new"), NewerTableError, "upgrade"),
    "wrongly solved": (
        lambda path: change_header(path, digest="0" * 64),
        DamagedTableError,
        "solved wrongly",
    ),
    "wrong key": (swap_blocks, DamagedTableError, "wrong key"),
}


@pytest.mark.parametrize("name", FAULTS)
def test_a_bad_file_is_refused_everywhere_with_advice(own_table, name):
    damage, error, words = FAULTS[name]
    damage(own_table)
    message = f"{words}.*quantik build"
    with pytest.raises(error, match=message):
        Tablebase.open(own_table).probe(EMPTY)
    with pytest.raises(error, match=message):
        create_app(own_table)
    for command in ["probe"], ["serve", "--port", 0, "--workers", 1]:
        done = run(*command, "--table", own_table, status=1)
        assert re.search(message, done.stderr)
        assert not done.stdout


def test_hundreds_of_damaged_files_never_give_a_wrong_value(own_table):
    sound, original = own_table.read_bytes(), TableFile(own_table)
    sound_records = read_records(own_table)
    rng, refused = random.Random(6), 0
    for trial in range(300):
        content = bytearray(sound)
        page = 4096 * rng.randrange(len(content) // 4096)
        anywhere, page_header, meta_page = (
            page + rng.randrange(4096),
            page + rng.randrange(40),
            rng.randrange(160),
        )
        if trial % 5 == 0:
            del content[anywhere:]
        elif trial % 5 == 1:
            content[anywhere : anywhere + 300] = rng.randbytes(300)
        else:
            content[(anywhere, page_header, meta_page + rng.choice((0, 4096)))[trial % 5 - 2]] ^= (
                1 << rng.randrange(8)
            )
        own_table.write_bytes(content)
        try:
            file, records = TableFile(own_table), read_records(own_table)
            assert (file.header, file.blocks) == (original.header, original.blocks)
            for block in file.blocks:
                if records.get(block_key(block)) != sound_records[block_key(block)]:
                    assert bytes(file.distances(block)) == bytes(original.distances(block))
        except TableError:
            refused += 1
    assert refused > 200  # the rest hit bytes that LMDB does not use


def test_an_open_table_outlives_its_file(own_table):
    with Tablebase.open(own_table) as table:
        own_table.write_bytes(b"")
        assert table.probe(EMPTY).plies == 10
