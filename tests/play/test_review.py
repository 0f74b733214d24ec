"""The review of a game."""

import re

from support import EMPTY, MIRROR_GAME, play_out, run

from quantik_tablebase.game import Game, Position
from quantik_tablebase.play import (
    audit_strategy,
    commentary,
    review_game,
)


def test_review(table):
    review = review_game(table, MIRROR_GAME)
    assert set(review.moves) == set(review_game(table, MIRROR_GAME).moves)  # values, fit for keys
    assert [move.grade for move in review.moves] == [
        "best",
        "slower",
        "slower",
        "slower",
        "best",
        "blunder",
        "best",
    ]
    assert (review.turning_point, review.moves[5].better, review.winner) == (6, "Bc2", 0)
    perfect = review_game(table, Game(table.mainline(EMPTY)))
    assert ({move.grade for move in perfect.moves}, perfect.turning_point, perfect.winner) == (
        {"best"},
        None,
        1,
    )


def test_siblings_take_the_same_names_and_move_lists(table):
    assert str(audit_strategy("mirror", 1).refutation) == MIRROR_GAME
    for moves in MIRROR_GAME, MIRROR_GAME.split():
        assert commentary(table, moves, "coach", 0) == commentary(table, Game(moves), "coach", 0)
        assert review_game(table, moves) == review_game(table, Game(moves))


def test_a_review_agrees_with_the_ranked_moves(table):
    for seed in range(200):
        game = play_out(table, "elo-900", "elo-1500", seed)
        for position, reviewed in zip(game.positions, review_game(table, game).moves, strict=False):
            best, *_ = ranked = table.moves(position)
            wins = [str(move) for move in ranked if move.outcome == "win"]
            assert reviewed.plies == {str(move): move.plies for move in ranked}[reviewed.move]
            assert (reviewed.best_plies, reviewed.better) == (
                best.plies,
                None if reviewed.plies == best.plies else str(best),
            )
            assert reviewed.only_move == (wins == [reviewed.move] and len(ranked) > 1)
            mistake = None
            if best.plies == 1 and reviewed.plies != 1:
                mistake = "missed_win_in_1"
            elif reviewed.plies == 2 and any(move.plies != 2 for move in ranked):
                mistake = "allowed_win_in_1"
            assert reviewed.mistake == mistake


def test_the_turning_point_is_the_last_blunder(table):
    review = review_game(table, "Aa1 Bb1 Cc1 Bd4 Ac3 Cb4")
    blunders = [move.ply for move in review.moves if move.grade == "blunder"]
    assert (len(blunders) > 1, review.turning_point) == (True, max(blunders))


def test_a_review_names_mistakes_and_the_winning_colour(table):
    review = review_game(table, Game("Aa1 Bb1 Cc1 Bd4 Dd1", Position.from_board(EMPTY, "lower")))
    assert [move.mistake for move in review.moves] == [
        None,
        None,
        "allowed_win_in_1",
        "missed_win_in_1",
        None,
    ]
    assert (review.winner, review.winning_colour) == (0, "lower")
    shown = run("review", "Aa1 Bb1 Cc1 Bd4 Dd1").stdout
    assert re.search(r"Cc1 .* allowed a win in 1.*\n.*Bd4 .* missed a win in 1", shown)
