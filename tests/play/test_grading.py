"""What a grade reports."""

from functools import cache

import pytest

from quantik_tablebase.game import Game
from quantik_tablebase.play import ENGINES, grade_agent, review_game
from quantik_tablebase.play.judging import grading
from quantik_tablebase.play.judging.examinee import Examinee

pytestmark = pytest.mark.usefixtures("table_path")


@pytest.fixture(scope="module", autouse=True)
def shared_hard_positions():
    """They depend only on the table, and finding them is half the work of a short grade."""
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(grading, "hard_positions", cache(grading.hard_positions))
        yield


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
        grade_agent(table, "perfect", budget=15_000),
        grade_agent(table, lambda position, last: table.moves(position)[-1], budget=5000),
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


def test_a_grade_reports_the_shortest_loss_and_the_worst_blunders(table, monkeypatch):
    losses, severities, play = [], {}, Examinee.play

    def recorded_play(examinee, opponent, seat):
        moves = play(examinee, opponent, seat)
        losses.extend([len(moves)] if seat == 1 and len(moves) % 2 else [])
        return moves

    def agent(position, last_move):
        chosen, best = ENGINES["elo-1100"].choose(table, position, 1), table.best_move(position)
        if is_in_trials[0] and (best.outcome, chosen.outcome) == ("win", "loss"):
            severities[position.canonical()] = best.plies + chosen.plies
        return chosen

    def progress(stage, done, total):
        is_in_trials[0] = stage in ("Keeping wins", "Taking wins in 1")

    is_in_trials = [True]
    monkeypatch.setattr(Examinee, "play", recorded_play)
    report = grade_agent(table, agent, budget=1000, progress=progress)
    assert len(report.refutation) == min(losses) < max(losses)
    worst = sorted(severities.values())
    assert [blunder.plies + blunder.best_plies for blunder in report.blunders] == worst[:5] != worst[-5:]
