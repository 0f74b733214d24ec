import json
import subprocess
import sys

import pytest
from support import CLASH, MIRROR_GAME, OPENED, SMALL, json_lines, run

from quantik_tablebase.game import Game, Move
from quantik_tablebase.play import ENGINES, find_puzzle

pytestmark = pytest.mark.usefixtures("table_path")


@pytest.mark.parametrize(
    ("arguments", "path"),
    [
        (["probe", OPENED, "--moves", "Bb2"], f"/v1/position?qfen={OPENED}&moves=Bb2"),
        (["stats"], "/v1/stats"),
        (["review", MIRROR_GAME], f"/v1/review?moves={MIRROR_GAME.replace(' ', ',')}"),
        (["puzzle", "--plies", 5, "--seed", 3], "/v1/puzzle?plies=5&seed=3"),
    ],
)
def test_json_output_is_the_apis(server, arguments, path):
    assert json.loads(run(*arguments, "--json").stdout) == server.get(path)


def test_many_puzzles_come_one_on_each_line_for_consecutive_seeds(no_repeats):
    lines = json_lines(run("puzzle", "--count", 365, "--seed", 7, "--json", *SMALL).stdout)
    assert [line["qfen"] for line in lines] == [
        find_puzzle(no_repeats, 3, seed).qfen for seed in range(7, 372)
    ]
    assert run("puzzle", "--count", 3).stdout.count("Solution:") == 3


def test_a_finished_game():
    assert "the first player won by completing a zone" in run("probe", "--moves", MIRROR_GAME).stdout


@pytest.mark.parametrize(
    ("arguments", "status", "cause"),
    [
        (["probe", CLASH], 1, "shape clash"),
        (["probe", ""], 1, "it is empty"),
        (["probe", "Aa1 Bb2"], 1, "--moves"),
        (["probe", OPENED, "--to-move", "upper"], 1, "lower case is to move"),
        (["probe", "--moves", "Aa1 21"], 1, "mixes named moves with bare numbers"),
        (["review", "Aa1", "Ab1"], 1, "move 2: Ab1 is illegal"),
        (["puzzle", "--plies", 4], 1, "no win in 4 plies"),
        (["play", "--engine", "elo-450"], 1, "no engine 'elo-450'"),
        (["play", "--personality", "poet"], 1, "no personality 'poet'"),
        (["play", "--qfen", "AbCd/..../..../...."], 1, "already over"),
        (["stats", "--table", "~nobody-at-all/x"], 1, "no table at"),
        (["audit", "nothing"], 1, "no strategy"),
        (["stats", "--table", "/"], 1, "not a regular file"),
        (["label", "no-such-file"], 2, "No such file"),
        (["probe", "--bogus"], 2, "No such option"),
    ],
)
def test_errors(arguments, status, cause):
    done = run(*arguments, status=status)
    assert cause in done.stderr
    assert not done.stdout


def test_a_missing_table_named_by_the_environment_is_not_built(tmp_path, monkeypatch):
    monkeypatch.setenv("QUANTIK_TABLE", str(tmp_path / "typo.lmdb"))
    assert "no table at" in run("probe", status=1).stderr
    assert not list(tmp_path.iterdir())


def test_a_whole_game_with_a_typo_a_hint_and_an_undo(table):
    game = Game()
    while not game.position.is_over:
        game = game.play(ENGINES["perfect"].choose(table, game.position, 5))
    mine = list(map(str, game.moves[1::2]))
    typed = ["undo", "Zz9", str(game.moves[0]), "hint", mine[0], "undo", *map(str.lower, mine)]
    shown = run(
        "play", "--engine", "perfect", "--seed", 5, "--personality", "stoic", stdin="\n".join(typed)
    ).stdout
    for words in (
        "no move to undo",
        "'Zz9' is not a move: 'Z' is not a shape",
        "is taken",
        "win in 9",
        'stoic: "',
        "You win!",
        "grade",
    ):
        assert words in shown


def test_playing_first_and_leaving():
    assert "You left after these moves: Aa1 " in run("play", "--seat", "first", stdin="Aa1\n").stdout


def test_the_prompt_names_the_shapes_and_takes_words_but_no_bare_number():
    shown = run("play", "--seat", "first", stdin="2\n21!\nCone on b2!\n").stdout
    assert "Your pieces: 2 spheres (A), 2 cylinders (B), 1 cone (C), 2 cubes (D)" in shown
    assert (shown.count("is not a move. Type a shape"), "after these moves: Cb2 " in shown) == (2, True)


def test_moves_in_words_are_read_wherever_moves_are(server):
    assert Move.parse(" Cone on b2?! ") == Move.parse("C b2") == Move.parse("Cb2")
    assert run("review", "cone", "b2", "D", "d4!").stdout == run("review", "Cb2", "Dd4").stdout
    assert server.get("/v1/position?moves=cone+on+b2,cube+d4!") == server.get("/v1/position?moves=Cb2,Dd4")
    assert "--moves" in run("probe", "cone b2", status=1).stderr


def test_the_help_of_puzzle_gives_the_real_rule():
    assert "each of your turns but the last" in run("puzzle", "--help").stdout


def test_help_does_not_import_numba():
    script = "import sys, quantik_tablebase.cli; print('numpy' in sys.modules or 'numba' in sys.modules)"
    assert subprocess.check_output([sys.executable, "-c", script], text=True).strip() == "False"
