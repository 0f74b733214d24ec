"""Moves as front ends hold them: a shape, a row and a column."""

import itertools
import runpy
import sqlite3
from types import SimpleNamespace
from typing import NamedTuple

import numpy as np
import pandas as pd
import pytest
from support import OPENED, ROOT, cases, grid_of

from quantik_tablebase.game import Game, Move, NotationError, Position
from quantik_tablebase.play import ENGINES, audit_strategy, review_game

CONE_ON_D2 = {"shape": 2, "row": 1, "column": 3}


class Click(NamedTuple):
    column: int
    row: int
    shape: int


def database_row():
    database = sqlite3.connect(":memory:")
    database.row_factory = sqlite3.Row
    return database.execute('SELECT 3 AS "column", 1 AS "row", 2 AS shape').fetchone()


def test_every_move_is_made_from_its_own_parts():
    for shape, row, column in itertools.product(range(4), repeat=3):
        assert str(Move.at(shape, row, column)) == f"{'ABCD'[shape]}{'abcd'[column]}{row + 1}"
    assert Move.at(*np.array([3, 3, 3], np.int8)) == Move(63)


@pytest.mark.parametrize("name", CONE_ON_D2)
@pytest.mark.parametrize("number", [4, -1, 1.0, "1", None, True])
def test_a_wrong_part_is_named(name, number):
    message = f"{name} is a whole number from 0 to 3, not {number!r}"
    with pytest.raises(NotationError, match=message):
        Move.at(**CONE_ON_D2 | {name: number})
    with pytest.raises(NotationError, match=message):
        Position().play(CONE_ON_D2 | {name: number})


@cases(
    "move",
    {
        "a dict": CONE_ON_D2,
        "other keys": CONE_ON_D2 | {"move": "Aa1", "plies": 3},
        "an object": SimpleNamespace(**CONE_ON_D2, keys=["shift"]),
        "a named tuple": Click(**CONE_ON_D2),
        "a pandas row": pd.DataFrame([CONE_ON_D2]).iloc[0],
        "a database row": database_row(),
    },
)
def test_the_parts_are_taken_wherever_a_move_is(move, table):
    assert Move.parse(move) == Move.parse("Cd2")
    assert Position().play(move) == Position().play("Cd2")
    assert Game("Aa1").play(move) == Game(["Aa1", move]) == Game("Aa1 Cd2")
    assert Position().svg(move) == Position().svg([move]) == Position().svg("Cd2")
    assert review_game(table, [move]) == review_game(table, "Cd2")
    with pytest.raises(NotationError, match="to give one move, put it in a list"):
        Game(move)


def test_the_library_reads_the_moves_of_the_server_and_of_the_python_file(server):
    answer = server.get(f"/v1/move/perfect?qfen={OPENED}")
    assert Position(OPENED).play(answer).qfen == answer["qfen"]
    solver = runpy.run_path(ROOT / "bundle" / "quantik_solver.py")
    first, *_ = solver["rank_moves"](grid_of(OPENED.replace("/", "")), "black")
    assert str(Game("Aa1").play(first)) == "Aa1 Bb1"


def test_an_agent_may_answer_in_parts():
    def plain(position, last_move):
        return position.legal_moves()[-1]

    def in_parts(position, last_move):
        move = plain(position, last_move)
        return {"shape": move.shape, "row": move.row, "column": move.column}

    assert audit_strategy(in_parts, 1).refutation.moves == audit_strategy(plain, 1).refutation.moves


@cases(
    "move, cause",
    {
        "a tuple": ((2, 1, 3), r"use Move\.at\(shape, row, column\)"),
        "a list": ([2, 1, 3], r"use Move\.at"),
        "other names": ({"shape": 2, "row": 1, "col": 3}, "needs the keys shape, row and column"),
    },
)
def test_parts_without_their_names_are_refused(move, cause):
    for play in Position().play, Game().play, lambda move: Game([move]):
        with pytest.raises(NotationError, match=cause):
            play(move)


def test_a_game_in_place_of_a_position_says_what_to_pass(table):
    for ask in table.best_move, Position, lambda game: ENGINES["perfect"].choose(table, game):
        with pytest.raises(NotationError, match=r"pass game\.position"):
            ask(Game("Aa1"))
