import json
import re
import socket

import pytest
from support import run

from quantik_tablebase.game import Game
from quantik_tablebase.play import ENGINES, AgentError, grade_agent, review_game

pytestmark = pytest.mark.usefixtures("table_path")

AGENTS = """
import os, sys, time
from quantik_tablebase.game import Game, Position

def first_legal(position, last_move):
    print("thinking")
    os.write(1, b"natively")
    assert last_move is None or position.qfen.replace("/", "")[last_move.cell].upper() == str(last_move)[0]
    return position.legal_moves()[0].action_index

def raising(position, last_move): raise KeyError("weights")
def exiting(position, last_move): sys.exit(0)
def sleeping(position, last_move): time.sleep(60)
def illegal(position, last_move): return last_move
def silent(position, last_move): pass
"""


@pytest.fixture
def folder(tmp_path):
    (tmp_path / "mine.py").write_text(AGENTS)
    return tmp_path


@pytest.mark.parametrize("rating", [400, 500, 1000, 1500, 2000, 2400, 2500])
def test_an_engines_rating_is_recovered(table, rating):
    report = grade_agent(table, f"elo-{rating}", seed=rating)
    assert abs(report.rating - rating) <= 75
    assert 0 < report.margin < 25


def test_random_play_scores_its_own_baseline(table):
    report = grade_agent(table, "elo-400")
    assert [row.ply for row in report.by_ply] == list(range(1, 14))
    assert all(abs(row.kept - row.random) < 0.08 and row.random < 0.6 for row in report.by_ply)
    assert abs(report.wins_in_one.missed - report.wins_in_one.random) < 0.06


def test_both_ends_of_the_ladder(table):
    best, worst = (
        grade_agent(table, "perfect"),
        grade_agent(table, lambda position, last: table.moves(position)[-1]),
    )
    assert (best.rating, best.off_ladder, best.refutation, best.blunders) == (None, "above", None, [])
    assert (worst.rating, worst.off_ladder, worst.wins_in_one.missed) == (None, "below", 1)
    assert ({row.kept for row in best.by_ply}, {row.kept for row in worst.by_ply}) == ({1}, {0})


def test_the_refutation_and_blunders_are_the_agents_own(table):
    def agent(position, last_move):
        return ENGINES["elo-1200"].choose(table, position, 1)

    report = grade_agent(table, agent, seed=3, budget=2000)
    assert (
        report
        == grade_agent(table, agent, seed=3, budget=2000)
        != grade_agent(table, agent, seed=4, budget=2000)
    )
    assert 2000 <= report.moves_asked < 2020
    game = Game(report.refutation)
    assert review_game(table, game).winner == 0
    assert [agent(position, None).move for position in game.positions[1:-1:2]] == list(game.moves[1::2])
    assert len(report.blunders) == 5
    for blunder in report.blunders:
        plies = {str(move): move.plies for move in table.moves(blunder.qfen)}
        assert blunder.move == str(agent(blunder.qfen, None))
        assert (plies[blunder.move], plies[blunder.better]) == (blunder.plies, blunder.best_plies)
        assert (blunder.plies % 2, blunder.best_plies % 2) == (0, 1)


def test_a_function_in_the_current_folder(folder):
    done = run("grade", "mine:first_legal", "--budget", 500, "--json", cwd=folder)
    assert json.loads(done.stdout)["rating"] < 900
    assert "100%" in done.stderr
    assert "loses in 5 plies" in run("audit", "mine:first_legal", cwd=folder).stdout


def test_a_url(server):
    url = f"{server.url}/v1/move/elo-800"
    assert abs(json.loads(run("grade", url, "--budget", 3000, "--json").stdout)["rating"] - 800) < 150
    assert run("audit", url).stdout.replace(url, "elo-800") == run("audit", "elo-800").stdout


@pytest.mark.parametrize("command", ["grade", "audit"])
@pytest.mark.parametrize(
    ("agent", "cause"),
    [
        ("mine:raising", "raised KeyError: 'weights'"),
        ("mine:exiting", "raised SystemExit"),
        ("mine:sleeping", "no move within 0.5 s"),
        ("mine:illegal", "is taken"),
        ("mine:silent", "None is not a move"),
        ("{url}/v1/move/nobody", "answered 404"),
    ],
)
def test_a_failing_agent_gets_a_message_with_the_position(folder, server, command, agent, cause):
    message = run(command, agent.format(url=server.url), "--timeout", 0.5, cwd=folder, status=1).stderr
    assert cause in message
    assert re.search(r"in [A-Da-d./]{19}", message)


def test_a_server_that_stays_silent_or_is_gone(table):
    with socket.create_server(("127.0.0.1", 0)) as silent:
        url = f"http://127.0.0.1:{silent.getsockname()[1]}"
        with pytest.raises(AgentError, match="gave no move"):
            grade_agent(table, url, timeout=0.2)
    with pytest.raises(AgentError, match="refused"):
        grade_agent(table, url)


@pytest.mark.parametrize(
    "name", ["nowhere:agent", "os:nothing", "os:sep", "http://[", "http://host:port", "a/b.py:f", "mirror"]
)
def test_an_agent_that_cannot_be_loaded(table, name):
    with pytest.raises(AgentError, match=re.escape(name)):
        grade_agent(table, name)


@pytest.mark.parametrize("timeout", [None, 0, float("inf"), float("nan")])
def test_a_bad_timeout_is_not_the_agents_fault(table, timeout):
    with pytest.raises(AgentError, match=r"^a timeout is"):
        grade_agent(table, lambda position, last_move: 0, timeout=timeout)
