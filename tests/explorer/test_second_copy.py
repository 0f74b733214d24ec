"""What exists in both Python and JavaScript gives the same answers."""

import json
import random
import subprocess
from collections import Counter
from pathlib import Path

import pytest
from support import data, grid_of

from quantik_tablebase.game import Game, GameError, Move, Position
from quantik_tablebase.game.move import MOVE_NAMES, moves_in
from quantik_tablebase.game.position import state_of
from quantik_tablebase.play import ENGINES, consult_card, find_puzzle, review_game
from quantik_tablebase.play.coaching.five_rules import PICTURES
from quantik_tablebase.play.coaching.remarks import PERSONALITIES, WON_THROUGHOUT, latest_remark
from quantik_tablebase.play.dice import Dice
from quantik_tablebase.play.opponents.styles import traps

NOTATION = data("notation")
COUNTS = "no", "one", "two", "three", "four", "five", "six"


@pytest.fixture
def ask(node, page_data):
    def answers(questions):
        command = [node, Path(__file__).with_name("ask.mjs")]
        return json.loads(subprocess.check_output(command, input=json.dumps(questions), text=True))

    return answers


@pytest.fixture(scope="module", params=["table", "no_repeats"])
def solved(request):
    return request.getfixturevalue(request.param)


@pytest.fixture(scope="module")
def games(solved):
    """Between engines of every strength, so that they have both blunders and long fights."""
    rng, played = random.Random(45), []
    for seed in range(400):
        game, engines = Game(rules=solved.rules), rng.choices(list(ENGINES.values()), k=2)
        while not game.position.is_over:
            game = game.play(engines[len(game.moves) % 2].choose(solved, game.position, seed))
        played.append(game)
    return played


@pytest.fixture(scope="module")
def unfinished(games):
    positions = list(dict.fromkeys(position for game in games for position in game.positions[:-1]))
    assert len(positions) > 2000
    return positions


def numbers(move):
    move = Move.parse(move)
    return {"shape": move.shape, "row": move.row, "column": move.column}


def js_grid(position):
    """The grid and the label to move."""
    cells = grid_of(position.qfen.replace("/", ""))
    grid = [cell and {"player": cell[0], "shape": cell[1]} for cell in cells]
    return grid, ("white", "black")[position.side_to_move]


def js_start(position):
    return {"rules": position.rules, "board": position.board, "mover": int(position.to_move == "lower")}


def from_some_start(games):
    """Each game with the arguments for its start. Every other one starts from a grid, and stops early."""
    for number, game in enumerate(games):
        if number % 2:
            yield game, []
        else:
            first = number // 2 % len(game.moves)
            yield Game(game.moves[first : first + 5], game.positions[first]), js_grid(game.positions[first])


def test_reviews(ask, solved, games):
    asked, grades = list(from_some_start(games)), Counter()
    answers = ask(
        [["reviewGame", game.rules, list(map(numbers, game.moves)), *start] for game, start in asked]
    )
    for (game, _), answer in zip(asked, answers, strict=True):
        review, expected = review_game(solved, game), []
        for move in review.moves:
            outcome = "win" if move.best_plies % 2 else "loss"
            better = move.better and numbers(move.better) | {"outcome": outcome, "plies": move.best_plies}
            same = {name: getattr(move, name) for name in ("ply", "grade", "outcome", "plies", "mistake")}
            expected.append(numbers(move.move) | same | {"better": better, "onlyMove": move.only_move})
            grades.update([move.grade, move.mistake])
        assert answer == {"moves": expected, "turningPoint": review.turning_point}
    assert (len(grades), grades.total() > 4000) == (6, True)


@pytest.mark.parametrize("personality", PERSONALITIES)
def test_remarks(ask, solved, games, personality):
    asked = [(game, start, seat) for game, start in from_some_start(games[:200]) for seat in (0, 1)]
    questions = [
        ["commentary", game.rules, list(map(numbers, game.moves)), personality, seat, *start]
        for game, start, seat in asked
    ]
    lines, seen = PERSONALITIES[personality], set()
    for (game, _, seat), answer in zip(asked, ask(questions), strict=True):
        reviewed = review_game(solved, game).moves
        for turn, said in zip(range(len(game.moves)), answer, strict=True):
            remark, event = latest_remark(solved, Game(game.moves[: turn + 1], game.start), personality, seat)
            assert (said and said["event"]) == event
            if said:
                about = reviewed[turn - event.startswith("your_")]
                count = about.plies // 2
                moves = "one move" if count == 1 else f"{COUNTS[count]} moves"
                blanks = {"move": about.move, "better": about.better, "moves": moves}
                kind = WON_THROUGHOUT if remark in lines.get(WON_THROUGHOUT, ()) else event
                assert said["remark"] in [line.format(**blanks) for line in lines[kind]]
                seen.add(kind)
        remarks = [said["remark"] for said in answer if said]
        assert len(set(remarks)) == len(remarks)
    # Under no-repeats, whoever fills a zone that has three shapes has won.
    assert seen == set(lines) - ({"my_block", "your_block"} if solved.rules == "no-repeats" else set())


def test_a_seat_may_be_a_label(ask):
    grid, moves = [{"player": 1, "shape": 0}, *[None] * 15], [numbers("Bb1")]
    by_label, other, by_side = ask(
        [
            ["commentary", "standard", moves, "friendly", 0, grid, 0],
            ["commentary", "standard", moves, "friendly", 1, grid, 0],
            ["commentary", "standard", moves, "friendly", 1, js_grid(Game("Aa1").position)[0], "black"],
        ]
    )
    assert (by_label[0]["event"], other, by_side) == ("opening", [None], by_label)


def test_on_an_empty_grid_another_label_is_the_second_player(ask):
    question = "commentary", "standard", [numbers("Aa1"), numbers("Bb1")], "friendly"
    by_label, by_side, missing = ask([[*question, seat, [None] * 16, "white"] for seat in ("black", 1, None)])
    assert (by_label[0], by_label[1]["event"], by_side) == (None, "opening", by_label)
    assert "A seat is" in missing["error"]


def test_a_bad_move_or_name_is_named(ask):
    first, whole = numbers("Aa1"), list(map(numbers, ["Aa1", "Bb1", "Cc1", "Dd1"]))
    calls = {
        "Move 2, {shape: 0, row: 0, column: 1}, is not a legal": ["reviewGame", [first, numbers("Ab1")]],
        "Move 1, {shape: 7, row: 0, column: 0}, is not": ["reviewGame", [first | {"shape": 7}]],
        'Move 1, {shape: 0, row: "0", column: 0}': ["reviewGame", [first | {"row": "0"}]],
        'Move 1, "Aa1", is not': ["commentary", ["Aa1"], "friendly", 0],
        "Move 2, null, is not": ["reviewGame", [first, None]],
        "Move 5, {shape: 0, row: 3, column: 3}, comes after the end": [
            "reviewGame",
            [*whole, numbers("Ad4")],
        ],
        "The moves are an array": ["reviewGame", "Aa1"],
        'no personality "constructor"': ["commentary", [], "constructor", 0],
        'or a label, not "white"': ["commentary", [], "coach", "white"],
        "toMove is needed": ["reviewGame", [], [None] * 16],
    }
    answers = ask([[name, "standard", *rest] for name, *rest in calls.values()])
    for cause, answer in zip(calls, answers, strict=True):
        assert cause in answer["error"]


def test_the_trapper(ask, solved, unfinished):
    rng, questions, expected, real_traps = random.Random(3), [], [], 0
    for position in unfinished:
        value = solved.probe(position)
        choices = best = [ranked.move for ranked in solved.best_moves(position)]
        if value.outcome == "loss" and value.plies > 2:
            choices = moves_in(traps(solved, state_of(position), solved.action_plies(position)))
        real_traps += choices != best
        for roll in 0, rng.random(), 0.999:
            questions.append(["trapper", solved.rules, *js_grid(position), roll])
            expected.append(str(choices[int(roll * len(choices))]))
    assert ask(questions) == expected
    assert real_traps > 100


def test_the_card(ask, solved, unfinished):
    positions = [position for position in unfinished if position.side_to_move == 1]
    pictured = {}
    if solved.rules == "standard":
        for number, qfen in enumerate(PICTURES, 1):
            pictured |= {Dice(seed, number).reoriented(Position(qfen)): number for seed in range(20)}
    positions += pictured
    rules = set()
    for position, answer in zip(
        positions, ask([["card", js_start(each)] for each in positions]), strict=True
    ):
        advice, picture = consult_card(solved, position), answer.pop("picture", None)
        assert answer == {name: getattr(advice, name) for name in ("rule", "moves", "wins", "why")}, position
        assert picture == pictured.get(position, picture)
        rules.add(advice.rule)
    assert rules == ({None, 1, 2, 3, 4, 5} if solved.rules == "standard" else {None, 1, 2})


def test_perfect_lines(ask, solved, unfinished):
    answers = ask([["mainline", js_start(position)] for position in unfinished[:500]])
    assert answers == [list(map(str, solved.mainline(position))) for position in unfinished[:500]]


def pythons_answer(job, *arguments):
    try:
        return job(*arguments)
    except GameError as error:
        words = str(error).replace("upper case", "ivory").replace("lower case", "orange")
        return {"error": words, "cells": error.cells or []}


def by_colour(position, is_swapped):
    board = position.qfen.swapcase() if is_swapped else position.qfen
    return Position.from_board(board, ("upper", "lower")[position.side_to_move ^ is_swapped], position.rules)


def test_illegal_moves_have_the_same_words_and_cells(ask, games):
    rng = random.Random(1)
    positions = [by_colour(position, rng.randrange(2)) for game in games for position in game.positions]
    asked = [(position, rng.choice(MOVE_NAMES)) for position in positions]
    expected = [pythons_answer(lambda each, name: each.play(name) and name, *question) for question in asked]
    assert ask([["move", js_start(position), name] for position, name in asked]) == expected
    for kind in "already over", "is taken", "the opponent has", "left, having played":
        assert kind in str(expected)


def test_impossible_boards_have_the_same_words_and_cells(ask, solved, games):
    rng, starts, expected = random.Random(2), [], []
    for position in [position for game in games for position in game.positions]:
        letters = list(position.qfen)
        for place in rng.sample([place for place, letter in enumerate(letters) if letter != "/"], 2):
            letters[place] = rng.choice("ABCDabcd..")
        board = "".join(letters)
        lead = sum(map(str.isupper, board)) - sum(map(str.islower, board))
        mover = int(lead > 0) if lead else rng.randrange(2)
        starts.append({"rules": solved.rules, "board": board, "mover": mover})
        answer = pythons_answer(Position.from_board, board, ("upper", "lower")[mover], solved.rules)
        expected.append(board if isinstance(answer, Position) else answer)
    assert ask([["position", start] for start in starts]) == expected
    for kind in "a third", "turn order", "both players have", "who moved last":
        assert kind in str(expected)


def test_the_stored_puzzles(ask, solved):
    asked = [(plies, seed) for plies in (1, 3, 5, 7, 9) for seed in (0, 1, 200, 364)]
    answers = ask([["puzzle", solved.rules, *each] for each in asked])
    for (plies, seed), answer in zip(asked, answers, strict=True):
        puzzle = find_puzzle(solved, plies, seed)
        assert answer == {
            "start": js_start(Position(puzzle.qfen, solved.rules)),
            "defences": puzzle.solution[1::2],
        }


def test_both_parsers_read_the_notation_cases(ask):
    readers = {
        "moves": lambda text: str(Game(text)),
        "qfen": lambda text: Position(text).qfen,
        "board": lambda text: Position.from_board(text, "lower").board,
    }
    for case, in_javascript in zip(
        NOTATION, ask([[case["kind"], case["text"]] for case in NOTATION]), strict=True
    ):
        for answer in in_javascript, pythons_answer(readers[case["kind"]], case["text"]):
            if "reads" in case:
                assert answer == case["reads"], case
            else:
                assert case["error"] in answer["error"], case
