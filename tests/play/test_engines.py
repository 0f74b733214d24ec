"""The opponents: their strength, and how they choose among equal moves."""

from collections import Counter

import pytest
import reference
from support import EMPTY, MIRROR_GAME, built_in_agent, play_out

from quantik_tablebase.game import Game, GameOverError, Position
from quantik_tablebase.game.position import state_of
from quantik_tablebase.play import (
    ENGINES,
)


def wins_as_first(table, first, second, games):
    return sum(len(play_out(table, first, second, seed).moves) % 2 for seed in range(games))


def test_the_ladder():
    assert list(ENGINES) == [*(f"elo-{rating}" for rating in range(400, 2600, 100)), "perfect", "trapper"]


@pytest.mark.parametrize("rating", range(400, 2200, 400))
def test_400_points_is_a_large_gap(table, rating):
    weak, strong = f"elo-{rating}", f"elo-{rating + 400}"
    score = (wins_as_first(table, strong, weak, 150) + 150 - wins_as_first(table, weak, strong, 150)) / 300
    assert 0.75 < score < 0.98


def test_perfect_picks_among_all_the_best_moves_by_seed(table):
    choose = ENGINES["perfect"].choose
    picks = [str(choose(table, Game("Aa1").position, seed)) for seed in range(80)]
    assert set(picks) == {"Bb1", "Ba2", "Cb1", "Ca2", "Db1", "Da2"}
    assert picks == [str(choose(table, Game("Aa1").position, seed)) for seed in range(80)]
    assert len({choose(table, EMPTY) for _ in range(50)}) > 1
    with pytest.raises(GameOverError):
        choose(table, Game(MIRROR_GAME).position)


def test_the_trapper_keeps_wins_and_steals_more_than_perfect(table, boards):
    for qfen in map(reference.qfen, boards):
        if (value := table.probe(qfen)).outcome == "win":
            assert ENGINES["trapper"].choose(table, qfen, 0).plies == value.plies
    assert wins_as_first(table, "trapper", "elo-1800", 600) > wins_as_first(table, "perfect", "elo-1800", 600)


@pytest.mark.parametrize("kind", ["elo-400", "elo-1700", "perfect", "trapper"])
def test_an_engine_plays_alike_in_bulk(table, boards, kind):
    positions = [each for each in map(Position, map(reference.qfen, boards)) if not each.is_over]
    in_bulk = built_in_agent(table, kind, 7).decide(list(map(state_of, positions)), [])
    assert list(in_bulk) == [ENGINES[kind].choose(table, each, 7).move.action_index for each in positions]


def test_seeds_spread_evenly_over_equal_moves(table):
    counts = Counter(ENGINES["perfect"].choose(table, EMPTY, seed) for seed in range(6400))
    assert (len(counts), min(counts.values()) > 60, max(counts.values()) < 140) == (64, True, True)
