"""The no-repeats rules, through every layer: no path may give one game's answer for the other's position."""

import json
import os
import pickle
import random
import re
import shlex
import shutil

import numpy as np
import pandas as pd
import pytest
import reference
from support import EMPTY, OPENED, ORACLE, built_in_agent, cases, data, json_lines, run

from quantik_tablebase import Game, Position, Tablebase, ensure_table, play
from quantik_tablebase.api import create_app
from quantik_tablebase.builder import build_table
from quantik_tablebase.game import IllegalMoveError, IllegalPositionError, RulesError, to_boards, to_qfens
from quantik_tablebase.lookup import export_training_data, label_boards, label_qfens
from quantik_tablebase.lookup.reports import position_body

RULES = "no-repeats"
KNOWN = data("no-repeats-known-answers")
QFENS, PLIES = ([known[name] for known in KNOWN] for name in ("qfen", "plies"))
REPEATED = "AA../..../..../...b"

pytestmark = pytest.mark.usefixtures("table_path")


@pytest.fixture(scope="module")
def games():
    rng = random.Random(20)
    return [reference.random_game(rng, repeats=False) for _ in range(80)]


def test_the_census_and_the_proof():
    stats = json.loads(run("stats", "--json", "--rules", RULES).stdout)
    assert (stats["rules"], stats["format"], stats["census"]) == (RULES, 2, data("no-repeats-census"))
    assert "all 1,636,857 values" in run("verify", "--rules", RULES).stdout


def test_known_answers(no_repeats, no_repeats_server):
    for known in KNOWN:
        moves, body = (
            list(known["moves"].items()),
            no_repeats_server.get(f"/v1/position?qfen={known['qfen']}"),
        )
        assert [(str(move), move.plies) for move in no_repeats.moves(known["qfen"])] == moves
        assert [(move["move"], move["plies"]) for move in body["moves"]] == moves
        assert (body["status"], body["plies"]) == (known["status"], known["plies"])
    for batch in QFENS, to_boards(QFENS), [Position(qfen, RULES) for qfen in QFENS]:
        assert no_repeats.probe_many(batch).tolist() == PLIES
        assert [label.plies for label in label_qfens(no_repeats, batch)] == PLIES
        assert to_qfens(batch) == QFENS


def test_the_plain_solver_agrees(no_repeats, games):
    for board in (board for game in games for board in game):
        position, children = Position(reference.qfen(board), RULES), reference.children(board, False)
        assert list(map(str, position.legal_moves())) == list(children)
        completing = [move for move, child in children.items() if reference.has_complete_zone(child)]
        assert list(map(str, position.completing_moves())) == completing
        if position.ply >= 6:
            assert no_repeats.probe(position.canonical()).plies == reference.distance(board, False)


def test_exactly_the_reachable_boards_are_accepted(no_repeats, boards):
    early = [board for board in boards if board.count(".") >= 6]
    accepted = [
        hasattr(label, "plies") for label in label_qfens(no_repeats, list(map(reference.qfen, early)))
    ]
    assert accepted == [reference.is_reachable(board, False) for board in early]
    assert set(accepted) == {True, False}


@pytest.mark.parametrize("case", data("no-repeats-illegal-positions"), ids=lambda case: case["qfen"])
def test_an_impossible_board_names_its_fault(no_repeats, case):
    words = {"turn_order": "turn order", "third_piece": "a third", "shape_clash": "shape clash"}
    with pytest.raises(IllegalPositionError, match=words.get(case["fault"], "after the end")):
        no_repeats.probe(case["qfen"])


def test_errors_name_the_rule(no_repeats):
    with pytest.raises(
        IllegalMoveError, match=r"Ab1 is illegal: .* in row 1 already, on a1, and the no-repeats"
    ):
        Game("Aa1 Bd4 Ab1", rules=RULES)
    for read in no_repeats.probe, lambda qfen: no_repeats.probe_many(to_boards([qfen])):
        with pytest.raises(IllegalPositionError, match=r"twice in row 1 .* no-repeats") as raised:
            read(REPEATED)
        assert raised.value.cells == [0, 1]
    assert "upper case has a sphere" in label_boards(no_repeats, [REPEATED], ["lower"])[0].error
    with pytest.raises(RulesError, match="no rules named 'norepeats'"):
        Position(rules="norepeats")


def test_rules_last_through_moves_and_pickles(no_repeats):
    position = Position.from_grid([None] * 16, "white", rules=RULES).play("Aa1")
    assert pickle.loads(pickle.dumps(position)) == Game("Aa1", rules=RULES).position != Position(OPENED)
    assert eval(repr(Game("Bb2", position))) == Game("Bb2", OPENED, RULES)
    assert pickle.loads(pickle.dumps(no_repeats)).rules == RULES


@cases(
    "use",
    {
        **{
            name: getattr(Tablebase, name)
            for name in ("probe", "moves", "action_plies", "best_move", "mainline")
        },
        "probe_many": lambda table, position: table.probe_many([EMPTY, position]),
        "moves_many": lambda table, position: table.moves_many([position]),
        "position_body": position_body,
        "engine": play.ENGINES["elo-900"].choose,
        "card": play.consult_card,
        "review": lambda table, position: play.review_game(table, Game([], position)),
        "remark": lambda table, position: play.commentary(table, Game([], position), "coach", 0),
        "game": lambda table, position: Game([], position, table.rules),
        "audit": lambda table, position: play.audit_strategy("perfect", 1, table=table, rules=position.rules),
    },
)
def test_a_position_of_the_other_game_is_refused(table, no_repeats, use):
    for asked, other in (table, RULES), (no_repeats, "standard"):
        with pytest.raises(RulesError, match=f"made under the {other} rules"):
            use(asked, Position(OPENED, other))
        assert label_qfens(asked, [Position(OPENED, other)])[0].code == "wrong_rules"


def test_a_file_keeps_its_rules_and_refuses_others(no_repeats, tmp_path):
    file = shutil.copy(no_repeats.path, tmp_path / "own.lmdb")
    assert "no-repeats rules forbid" in run("probe", REPEATED, "--table", file, status=1).stderr
    for command in ["probe"], ["verify"], ["build"], ["serve", "--port", 0]:
        assert (
            "is for the no-repeats rules"
            in run(*command, "--table", file, "--rules", "standard", status=1).stderr
        )
    for use in Tablebase.open, ensure_table:
        with pytest.raises(RulesError, match="is for the no-repeats rules, not standard"):
            use(file, rules="standard")
    assert Tablebase.open(build_table(file)).stats == no_repeats.stats


def test_a_damaged_table_keeps_its_game(no_repeats, tmp_path):
    file = shutil.copy(no_repeats.path, tmp_path / "own table.lmdb")
    os.truncate(file, 1 << 18)
    assert "rules of the table" in run("build", "--table", file, status=1).stderr
    commands = re.findall("`quantik (.*?)`", run("probe", "--table", file, status=1).stderr)
    assert "under the no-repeats rules" in run(*shlex.split(commands[1])).stdout
    os.truncate(file, 5000)
    assert "rules of the table" in run("build", "--table", file, "--force", status=1).stderr
    by_name = shutil.copy(no_repeats.path, tmp_path)
    os.truncate(by_name, 1 << 18)
    assert Tablebase.open(build_table(by_name)).rules == RULES


def test_a_default_table_of_the_other_game_is_an_error(no_repeats, tmp_path, monkeypatch):
    monkeypatch.setenv("XDG_CACHE_HOME", str(tmp_path))
    (tmp_path / "quantik-tablebase").mkdir()
    shutil.copy(no_repeats.path, tmp_path / "quantik-tablebase" / "quantik-v1.lmdb")
    for use in Tablebase.open, ensure_table, build_table, create_app:
        with pytest.raises(RulesError, match="is for the no-repeats rules, not standard"):
            use()
    assert "--force --rules standard" in run("probe", status=1).stderr


def test_a_rows_rules_must_be_the_tables(table):
    row = {"qfen": "A.../..c./..../....", "rules": RULES}
    (refused,) = json_lines(run("label", "-", stdin=json.dumps(row), status=1).stdout)
    assert ("outcome" in refused, "--rules no-repeats" in refused["error"]) == (False, True)
    assert json.loads(run("label", "-", "--rules", RULES, stdin=json.dumps(row)).stdout)["outcome"] == "loss"
    rows = f"board,to_move,Rules\n{EMPTY},lower,No repeats\n{EMPTY},lower,standard\n{EMPTY},lower,blitz\n"
    assert [each.get("plies") for each in json_lines(run("label", "-", stdin=rows, status=1).stdout)] == [
        None,
        10,
        10,
    ]
    with pytest.raises(RulesError, match="index 0: the row's rules are no-repeats"):
        table.probe_many(pd.DataFrame([row]))


def test_an_export_holds_its_rules_and_keeps_them(table, tmp_path):
    export_training_data(table, tmp_path / "data.npz", plies=2)
    export = "export", tmp_path / "data.npz", "--plies", 2
    assert "--force" in run(*export, "--rules", RULES, status=1).stderr
    assert np.load(tmp_path / "data.npz")["rules"] == "standard"
    run(*export, "--rules", RULES, "--force")
    assert np.load(tmp_path / "data.npz")["rules"] == RULES


@pytest.mark.parametrize("options", [[], ["--roots-only"]])
def test_the_oracle_does_not_mix_the_games(tmp_path, options):
    file = tmp_path / "solved.jsonl"
    run("--append-to", file, *options, stdin="A.../..c./..../....", program=ORACLE)
    before = file.read_text()
    done = run("--append-to", file, *options, "--rules", RULES, stdin=EMPTY, program=ORACLE, status=1)
    assert ("does not hold under the no-repeats rules" in done.stderr, file.read_text()) == (True, before)


def test_files_are_labelled_and_exported(no_repeats, tmp_path):
    lines = "\n".join([*QFENS, REPEATED])
    labels = json_lines(run("label", "-", "--rules", RULES, stdin=lines, status=1).stdout)
    assert [label.get("plies") for label in labels] == [*PLIES, None]
    solved = json_lines(run("--rules", RULES, stdin=lines, program=ORACLE).stdout)
    assert [len(each["action_values"]) for each in solved] == [
        len(each["moves"]) for each in KNOWN if each["moves"]
    ]
    run("export", tmp_path / "data.npz", "--rules", RULES, "--per-ply", 50)
    with np.load(tmp_path / "data.npz") as arrays:
        plies = no_repeats.moves_many(arrays["boards"])
        assert arrays["distance"].tolist() == no_repeats.probe_many(arrays["boards"]).tolist()
        legal = np.packbits(plies > 0, bitorder="little").view("<u8")
        assert not (arrays["optimal_mask"] & ~legal).any()


def test_every_engine_plays_a_legal_game_which_is_reviewed(no_repeats_server):
    engines = no_repeats_server.get("/v1/engines")
    assert {engine["rating"] for engine in engines} == {None}
    assert no_repeats_server.get("/health")["rules"] == no_repeats_server.get("/v1/stats")["rules"] == RULES
    for engine in engines:
        board, moves = reference.EMPTY, []
        while children := reference.children(board, False):
            asking = f"/v1/move/{engine['kind']}?moves={','.join(moves)}&seed=1&personality=coach"
            moves.append(no_repeats_server.get(asking)["move"])
            board = children[moves[-1]]
        assert no_repeats_server.get(f"/v1/review?moves={','.join(moves)}")["winner"] == 1 - len(moves) % 2


@pytest.mark.parametrize("plies", [1, 3, 5, 7])
def test_puzzles(no_repeats, plies):
    for puzzle in (play.find_puzzle(no_repeats, plies, seed) for seed in range(10)):
        assert [str(move) for move in no_repeats.moves(puzzle.qfen) if move.plies % 2] == puzzle.solution[:1]
        assert Game(puzzle.solution, puzzle.qfen, RULES).position.is_over


def test_a_grade_has_no_rating():
    arguments = "grade", "elo-900", "--rules", RULES, "--budget", 500
    report = json.loads(run(*arguments, "--json").stdout)
    assert (report["rating"], report["margin"], report["off_ladder"], bool(report["blunders"])) == (
        None,
        None,
        None,
        True,
    )
    shown = run(*arguments).stdout
    assert ("Rating" in shown, "/?rules=no-repeats&qfen=" in shown) == (False, True)


def test_the_card_is_the_mirror_rule(no_repeats):
    rng, mirror, steps = random.Random(21), built_in_agent(no_repeats, "mirror"), set()
    for _ in range(200):
        position = Position(rules=RULES)
        while not position.is_over:
            position = position.play(move := rng.choice(position.legal_moves()))
            advice = play.consult_card(no_repeats, position)
            assert (advice.moves[0], advice.wins) == (str(mirror(position, move)), True)
            position = position.play(play.card(position))
            steps.add(advice.rule)
    assert steps == {1, 2}
