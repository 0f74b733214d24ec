"""Puzzles have one solution, and do not repeat."""

import re

import pytest
from support import ROOT

from quantik_tablebase.game import Game, Position
from quantik_tablebase.play import (
    NoPuzzleError,
    find_puzzle,
)
from quantik_tablebase.play.coaching.puzzles import group_count, puzzle_group


def puzzles_in_the_manual(rules, plies):
    page = (ROOT / "docs" / "opponents.md").read_text()
    standard, no_repeats = re.search(rf"^\| {plies} \| ([\d,]+) \| ([\d,]+) \|$", page, re.MULTILINE).groups()
    return int((standard if rules == "standard" else no_repeats).replace(",", ""))


@pytest.fixture(params=["table", "no_repeats"])
def either_table(request):
    return request.getfixturevalue(request.param)


@pytest.mark.parametrize("plies", [1, 3, 5, 7, 9])
def test_a_site_can_check_an_answer_against_the_solution(either_table, plies):
    table = either_table
    for seed in [*range(-20, 20), 10**30, None]:
        puzzle = find_puzzle(table, plies, seed)
        assert seed is None or puzzle == find_puzzle(table, plies, seed)
        game = Game(puzzle.solution, puzzle.qfen, table.rules)
        assert [table.probe(position).plies for position in game.positions] == list(range(plies, -1, -1))
        assert len(game.start.legal_moves()) > 1
        for turn in range(0, max(plies - 1, 1), 2):
            wins = [str(move) for move in table.moves(game.positions[turn]) if move.outcome == "win"]
            assert wins == [puzzle.solution[turn]]
        last = game.positions[-2]
        assert puzzle.finishes == [str(move) for move in last.legal_moves() if last.play(move).is_over]


@pytest.mark.parametrize("plies", [1, 3, 5, 7, 9])
def test_consecutive_seeds_repeat_no_puzzle_for_a_year(either_table, plies):
    table = either_table
    sizes = [len(puzzle_group(table, plies, number).states) for number in range(group_count(table, plies))]
    assert sum(sizes) == puzzles_in_the_manual(table.rules, plies)
    days = min(365, sum(sizes))
    assert min(sizes) * len(sizes) >= days  # So it holds from any first seed.
    puzzles = [find_puzzle(table, plies, seed) for seed in range(739_000, 739_000 + days)]
    assert len({Position(puzzle.qfen).canonical() for puzzle in puzzles}) == days


@pytest.mark.parametrize("plies", [-1, 0, 4, 11, 10**30 + 1])
def test_lengths_without_a_puzzle(table, plies):
    with pytest.raises(NoPuzzleError, match=f"win in {plies} plies"):
        find_puzzle(table, plies)
