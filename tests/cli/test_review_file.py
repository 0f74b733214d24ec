"""Reviewing a log of games."""

import csv
import io
import json
import subprocess

import duckdb
import msgspec
import numpy as np
import pandas as pd
import pytest
from support import EMPTY, MIRROR_GAME, OPENED, QUANTIK, SMALL, cases, json_lines, play_out, run, started

from quantik_tablebase import Game, Position
from quantik_tablebase.play import review_game

pytestmark = pytest.mark.usefixtures("table_path")

COUNTS = "first_chances", "first_blunders", "second_chances", "second_blunders"
FIELDS = "status", "winner", "turning_point", *COUNTS
LOST_BY_MIRROR = dict(zip(FIELDS, ["zone_completed", 0, 6, 1, 0, 3, 1], strict=True))
JUST_BEGUN = dict(zip(FIELDS, ["ongoing", None, None, 0, 0, 1, 0], strict=True))
NOT_BEGUN = JUST_BEGUN | {"second_chances": 0}
LOG = f"id,moves,note\n1,{MIRROR_GAME},café\n2,Aa1 Bb1,b\n"
ACTIONS = [move.action_index for move in Game(MIRROR_GAME).moves]


def in_parts(game):
    return [
        {"row": move.row, "column": move.column, "shape": move.shape, "ms": 0.5} for move in Game(game).moves
    ]


def review(text, *options, status=0):
    return json_lines(run("review", "--file", "-", *options, stdin=text, status=status).stdout)


def summaries(rows):
    return [{name: row[name] for name in FIELDS} for row in rows]


def test_the_counts_follow_from_the_ranked_moves_in_the_library_and_the_command(table, tmp_path):
    games = [play_out(table, "elo-900", "elo-1500", seed) for seed in range(300)]
    (file := tmp_path / "games.txt").write_text("\n".join(map(str, games)))
    rows = json_lines(run("review", "--file", file).stdout)
    for game, row in zip(games, rows, strict=True):
        counts = dict.fromkeys(COUNTS, 0)
        for position, move in zip(game.positions, game.moves, strict=False):
            outcomes = {ranked.move: ranked.outcome for ranked in table.moves(position)}
            if set(outcomes.values()) == {"win", "loss"}:
                player = ("first", "second")[position.side_to_move]
                counts[f"{player}_chances"] += 1
                counts[f"{player}_blunders"] += outcomes[move] == "loss"
        in_library = msgspec.to_builtins(review_game(table, game))
        assert row == {"moves": str(game)} | {name: in_library[name] for name in FIELDS}
        assert counts.items() <= row.items()
    assert all(sum(row[name] for row in rows) > 100 for name in COUNTS)


@cases(
    "text",
    {
        "plain": f"\ufeff{MIRROR_GAME} 1-0\r\n\r\n1. sphere at a1, cylinder to b1 *\r\n",
        "plain with commas": f"{MIRROR_GAME.replace(' ', ',')}\n0,17",
        "plain lists": f'{json.dumps(MIRROR_GAME.split())}\n["Aa1", 17]',
        "a lone column": f'Moves\n{MIRROR_GAME}\n"Aa1,Bb1"',
        "a lone column with commas": f"moves\n{MIRROR_GAME.replace(' ', ',')}\nAa1,Bb1",
        "CSV": LOG,
        "semicolons": f"id;MOVES\n1;{MIRROR_GAME.replace(' ', ',')}\n;\n2;Aa1,Bb1",
        "a title": f"Club games, round 1\nRound,2\n{LOG}",
        "UTF-16": LOG.replace(",", "\t").encode("utf-16"),
        "pandas' lists": pd.DataFrame({"moves": [MIRROR_GAME.split(), ["Aa1", 17]]}).to_csv(),
        "pandas' arrays": pd.DataFrame(
            {"moves": [np.array(MIRROR_GAME.split()), np.array(["Aa1", "Bb1"])]}
        ).to_csv(),
        "NumPy's numbers": pd.DataFrame({"moves": [np.array(ACTIONS), np.array([0, 17])]}).to_csv(),
        "DuckDB's lists": f'id,moves\n1,"[{MIRROR_GAME.replace(" ", ", ")}]"\n2,"[0, 17]"',
        "PostgreSQL's arrays": f'id,moves\n1,"{{{MIRROR_GAME.replace(" ", ",")}}}"\n2,"{{0,17}}"',
        "plain arrays": f'{{"sphere a1",{MIRROR_GAME[4:].replace(" ", ",")}}}\n{{Aa1,Bb1}}',
        "objects": "\n".join(json.dumps({"moves": in_parts(game)}) for game in (MIRROR_GAME, "Aa1 Bb1")),
        "plain objects": "\n".join(json.dumps(in_parts(game)) for game in (MIRROR_GAME, "Aa1 Bb1")),
        "a number as a key": f'{{"0": 1, "moves": "{MIRROR_GAME}"}}\n{{"0": 2, "moves": "Aa1 Bb1"}}',
        "short rows": f"id,moves,result,note\n1,{MIRROR_GAME},1-0\n2,Aa1 Bb1",
        "a trailing comma": f"moves,result\n{MIRROR_GAME},1-0,\nAa1 Bb1,35,\n",
        "a line for each pair": 'moves,id\n"1. Aa1 Bb2\n2. Cc1 Dd2\n3. Aa2 Bb1\n4. Cc2",1\nAa1 Bb1,2',
        "JSON": f'{{"moves": "{MIRROR_GAME}"}}\n{{"id": 2, "Moves": ["Aa1", 17, "*"], "qfen": null}}',
    },
)
def test_logs_as_sites_and_people_write_them(text):
    assert summaries(review(text)) == [LOST_BY_MIRROR, JUST_BEGUN]


def test_columns_are_kept_and_stay_text():
    log = f"winner,moves,status\n=Zoë,{MIRROR_GAME},ok\n,Aa1 Bb1,\n".encode("cp1252")
    output = run("review", "--file", "-", "--format", "csv", "--encoding", "cp1252", stdin=log).stdout
    assert list(csv.reader(io.StringIO(output))) == [
        ["input_winner", "moves", "input_status", *FIELDS, "error"],
        ["'=Zoë", MIRROR_GAME, "ok", "zone_completed", "0", "6", "1", "0", "3", "1", ""],
        ["", "Aa1 Bb1", "", "ongoing", "", "", "0", "0", "1", "0", ""],
    ]


def test_a_list_comes_back_as_a_list_and_its_csv_can_be_read_again():
    log = '{"moves":["Aa1",17]}\n{"id":2,"moves":["Aa1",17]}\n'
    assert review(log) == [{"moves": ["Aa1", 17]} | JUST_BEGUN, {"id": 2, "moves": ["Aa1", 17]} | JUST_BEGUN]
    as_csv = run("review", "--file", "-", "--format", "csv", stdin=log).stdout
    assert summaries(review(as_csv)) == [JUST_BEGUN] * 2


def test_a_log_that_duckdb_wrote(tmp_path):
    rows = f"(1, {MIRROR_GAME.split()}, NULL), (2, ['Aa1', 'cylinder b1'], NULL), (3, NULL, NULL)"
    log = f"SELECT * FROM (VALUES {rows}) AS log(id, moves, qfen)"
    for name, options in ("a.csv", ""), ("b.csv", "(NULLSTR 'NULL')"), ("c.jsonl", "(FORMAT json)"):
        duckdb.sql(f"COPY ({log}) TO '{tmp_path / name}' {options}")
        assert summaries(review((tmp_path / name).read_text())) == [LOST_BY_MIRROR, JUST_BEGUN, NOT_BEGUN]


@pytest.mark.parametrize("null", ["", "NULL", "\\N", "NA", "null"])
def test_a_null_is_an_empty_cell(null):
    log = f"id,qfen,board,to_move,moves\n1,N,N,N,Aa1 Bb1\n2,N,N,N,N\n3,N,{OPENED},lower,Bb1"
    assert summaries(review(log.replace("N", null))) == [JUST_BEGUN, NOT_BEGUN, JUST_BEGUN]


def test_a_row_may_have_a_start(table):
    rest = MIRROR_GAME[4:]
    rows = review(f"qfen,board,to_move,moves\n{OPENED},,,{rest}\n,{OPENED.lower()},Upper,{rest}\n,,,Aa1 Bb1")
    assert summaries(rows) == [LOST_BY_MIRROR, LOST_BY_MIRROR, JUST_BEGUN]
    assert review_game(table, Game(rest, Position(OPENED))).second_chances == 3


@cases(
    "row, cause",
    {
        "illegal": ({"moves": "Aa1 Ab1"}, "move 2: Ab1 is illegal"),
        "mistyped": ({"moves": "Aa1 cone e5"}, "'e5' is not a cell"),
        "no moves": ({"id": 7}, "no moves field that holds text or a list"),
        "a count": ({"moves": 4}, "no moves field that holds text or a list"),
        "a count as text": ({"moves": "4"}, "'4' is one bare number"),
        "a bad list": ({"moves": [True]}, "move 1: 'true' is not a move"),
        "a nested list": ({"moves": [[0, 0, 0], [1, 0, 1]]}, "has brackets inside its brackets"),
        "a bad part": ({"moves": [{"shape": 0, "row": 4, "column": 0}]}, "row is a whole number from 0 to 3"),
        "two games": ({"moves": "Aa1", "MOVES": "Bb2"}, "exactly one field named moves"),
        "no turn": ({"moves": "Aa1", "board": EMPTY}, "needs `to_move`"),
        "the wrong turn": ({"moves": "Bb1", "qfen": OPENED, "to_move": "upper"}, "not upper case's turn"),
        "other rules": ({"moves": "Aa1", "rules": "no-repeats"}, "--rules no-repeats"),
    },
)
def test_a_bad_row_stays_and_spoils_no_other(row, cause):
    done = run("review", "--file", "-", stdin=f'{json.dumps(row)}\n{{"moves": "Aa1 Bb1"}}', status=1)
    bad, good = json_lines(done.stdout)
    assert (cause in bad["error"], "status" in bad, summaries([good])) == (True, False, [JUST_BEGUN])
    last_line = "Reviewed 1 game under the standard rules: 0 finished, 1 unfinished, 1 bad row"
    assert done.stderr.splitlines() == [bad["error"], last_line]


def test_the_last_line_names_the_rules_and_counts_the_games():
    done = run("review", "--file", "-", *SMALL, stdin="Aa1 Bb1 Cc1 Dd1\n" * 1000 + "Aa1 Bb1\n" * 2)
    counts = "1,000 finished, 2 unfinished, 0 bad rows"
    assert done.stderr == f"Reviewed 1,002 games under the no-repeats rules: {counts}\n"


@cases(
    "text, causes",
    {
        "a count of moves": ("id,moves,record\n1,4,Aa1 Bb1 Cc1 Dd1", ["one bare number"]),
        "one action in brackets": ("id,moves\n1,[4]\n2,4.", [None, "one bare number"]),
        "psql": (
            " id |  moves\n----+---------\n  1 | Aa1 Bb1\n(1 row)\n",
            ["ends before the moves column", None, "ends before the moves column"],
        ),
        "a line for each pair": ("1. Aa1 Bb1\n2. Cc1 Dd1", [None, "'2.' is the number of a later move"]),
        "a line for each move": ("1. Aa1\n1... Bb1", [None, "'1...' is the number of a later move"]),
        "a later number after a start": (f"qfen,moves\n{OPENED},1... Bb1", [None]),
    },
)
def test_a_row_that_is_no_game_is_a_bad_row(text, causes):
    rows = review(text, status=int(any(causes)))
    for row, cause in zip(rows, causes, strict=True):
        assert cause in row["error"] if cause else row["status"] == "ongoing"


@pytest.mark.parametrize("name", ["initial_qfen", "fen", "start"])
@pytest.mark.parametrize("start", ["Ab../..../..../....", "aB.............."])
@pytest.mark.parametrize("moves", [["Cc1", "Dd1"], "2. Cc1 Dd1", in_parts("Cc1 Dd1")], ids=str)
def test_a_start_under_another_name_is_not_ignored(name, start, moves):
    (row,) = review(json.dumps({name: start, "qfen": None, "moves": moves}), status=1)
    assert f"'{name}' holds a position" in row["error"]
    assert "rename that column to qfen" in row["error"]


def test_other_positions_and_a_starting_time_are_harmless():
    final = Game(MIRROR_GAME).position.qfen
    log = (
        "start,initial_qfen,final_qfen,qfen,moves\n"
        f"2026-03-01 10:15:00.5,{EMPTY},{final},,{MIRROR_GAME}\n"
        f"10.15,{OPENED},{final},{OPENED},{MIRROR_GAME[4:]}\n"
        f"10.16,,{final},,\n"
    )
    assert summaries(review(log)) == [LOST_BY_MIRROR, LOST_BY_MIRROR, NOT_BEGUN]


@pytest.mark.parametrize("line", ["Aa1,Bb1,Xx9", "Xx9,Aa1", "1. Aa1 Bb2, 2. Cc3 Dd5", '["Aa1", "Xb2"]'])
def test_a_mistyped_first_line_is_a_bad_row(line):
    bad, good = review(f"{line}\nAa1,Bb1\n", status=1)
    assert (bad["error"][:12], summaries([good])) == ("line 1: move", [JUST_BEGUN])


@pytest.mark.parametrize(
    "text",
    [
        "id,moves\n1,Aa1,Bb1,Cc3\n",
        "moves\nAa1 Bb1\nAa1,Bb1,Cc3\n",
        "id,moves\n1,Aa1 Bb2,Cc3 Dd5\n",
        "id,moves\n1,0,21\n",
        "id,moves,first,second\n1,Aa1 Bb1,Cc1 Dd1\n",
        "id,moves,note\n1,0,17,\n",
        "id,moves,note\n1,Aa1 Bb1,Cc1 Dd1,\n",
        "id,moves\n1,Aa1 Bb1,Cx1 Dd1\n",
        "id,moves,note\n1,Aa1 Bb1,Cc1 Dd1,good\n",
    ],
)
def test_moves_that_commas_have_split_are_never_cut_short(text):
    assert "put quotes around them" in review(text, status=1)[-1]["error"]


@cases(
    "text, cause",
    {
        "no header": (f"Ann,Bo,{MIRROR_GAME}\n", "found no column named moves above the first game"),
        "another name": (LOG.replace("moves", "game"), "found no column named moves"),
        "ditto marks": ('id,moves,event\n1,Aa1 Bb1,"\n2,Aa1 Bb2,"\n', "line 3 could be a row"),
        "a JSON document": (json.dumps([MIRROR_GAME, MIRROR_GAME]), "JSON Lines is needed"),
    },
)
def test_unreadable_logs(text, cause):
    assert cause in run("review", "--file", "-", stdin=text, status=1).stderr


def test_the_rules_are_the_tables():
    assert "no-repeats rules forbid" in review("Aa1 Bd4 Ab1", *SMALL, status=1)[0]["error"]


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ([], "give a game's moves"),
        (["Aa1", "--file", "-"], "does not go with --file"),
        (["--qfen", OPENED, "--file", "-"], "'--qfen' does not go with --file"),
        (["Aa1", "--format", "csv"], "'--format' goes with --file"),
    ],
)
def test_options_that_do_not_fit_are_refused(arguments, cause):
    assert cause in run("review", *arguments, status=2).stderr


def test_each_game_is_answered_as_it_arrives():
    with started(QUANTIK, "review", "--file", "-", stdin=subprocess.PIPE) as process:
        print(MIRROR_GAME, file=process.stdin, flush=True)
        assert summaries([json.loads(process.stdout.readline())]) == [LOST_BY_MIRROR]
