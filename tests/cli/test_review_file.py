"""Reviewing a log of games."""

import csv
import io
import json
import subprocess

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
LOG = f"id,moves,note\n1,{MIRROR_GAME},café\n2,Aa1 Bb1,b\n"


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
        "a trailing comma": f"moves,result\n{MIRROR_GAME},1-0,\n0 17,35,\n",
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
        "null": ({"moves": None}, "no moves field"),
        "a bad list": ({"moves": [True]}, "is not a JSON list of moves"),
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
    assert f"{bad['error']}\nError: 1 of the rows could not be reviewed" in done.stderr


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
