"""The card, held to its words by plain rules, and proven for every tie."""

import random
import re
from collections import defaultdict
from functools import cache

import msgspec
import pytest
import reference
from support import EMPTY

from quantik_tablebase.game import Position
from quantik_tablebase.play import SeatError, card, consult_card
from quantik_tablebase.play.coaching.five_rules import PICTURES, card_moves


@cache
def can_complete(board):
    shapes = board.lower()
    if not any(len({shapes[cell] for cell in zone}) == 4 for zone in reference.ZONES):
        return False  # no zone has three shapes and an empty cell
    return any(map(reference.has_complete_zone, reference.children(board).values()))


@cache
def safe_moves(board):
    return {move: child for move, child in reference.children(board).items() if not can_complete(child)}


def is_mirrored(board):
    return all(
        board[cell ^ 1] == piece.translate(str.maketrans("ABCDabcd", "badcBADC"))
        for cell, piece in enumerate(board)
    )


@cache
def pictured_children(picture):
    board = picture.replace("/", "")
    found = defaultdict(set)
    for image, child in zip(
        reference.images(board), reference.images(reference.children(board)[PICTURES[picture]]), strict=True
    ):
        found[image].add(child)
    return found


def by_the_words(board, pictures=tuple(PICTURES)):
    children = reference.children(board)
    if completing := [move for move, child in children.items() if reference.has_complete_zone(child)]:
        return 1, completing
    for picture in pictures:
        if shown := pictured_children(picture).get(board):
            return 2, [move for move, child in children.items() if child in shown]
    cells_left = {
        move: len({reply[1:] for reply in safe_moves(child)}) for move, child in safe_moves(board).items()
    }
    tightest = [move for move, cells in cells_left.items() if cells == min(cells_left.values())]
    if 0 in cells_left.values():
        return 3, tightest
    if mirroring := [move for move in cells_left if is_mirrored(children[move])]:
        return 4, mirroring
    return 5 if tightest else 0, tightest


def longest_game(allowed):
    """Against every reply and with every tie, or None if any game is lost. All first moves are symmetric."""
    faced, longest = {Position().play("Aa1")}, 0
    while faced:
        answered = set()
        for position in faced:
            if not (moves := allowed(position)):
                return None
            answered.update(map(position.play, moves))
            longest = position.ply + 1
        faced = {position.play(reply) for position in answered for reply in position.legal_moves()}
    return longest


def test_the_kernel_follows_the_words(boards):
    rng = random.Random(8)
    faced = [board for board in boards[:200] if board.count(".") % 2]
    faced += [board for picture in PICTURES for board in rng.sample(sorted(pictured_children(picture)), 20)]
    for _ in range(25):  # games in which the card is followed
        position = Position()
        while not position.is_over:
            board = position.qfen.replace("/", "")
            if position.side_to_move:
                faced.append(board)
            position = position.play(
                card(position)
                if position.side_to_move
                else rng.choice([*(safe_moves(board) or position.legal_moves())])
            )
    rules = set()
    for board in faced:
        rule, moves = card_moves(reference.qfen(board))
        assert (rule, list(map(str, moves))) == by_the_words(board), board
        rules.add(rule)
    assert rules == set(range(6))


def test_every_tie_wins_within_12_plies():
    assert longest_game(lambda position: card_moves(position)[1]) == 12


@pytest.mark.parametrize("dropped", PICTURES)
def test_without_any_one_picture_it_loses(dropped):
    def allowed(position):
        if position.canonical() == Position(dropped).canonical():
            return by_the_words(position.qfen.replace("/", ""), pictures=())[1]
        return card_moves(position)[1]

    assert longest_game(allowed) is None


@pytest.mark.parametrize(
    ("position", "rule", "wins", "words"),
    [
        ("A.../..../..../....", 4, True, "Mirror"),
        ("A.../..../..aB/....", 2, True, "pictures"),
        ("AbC./..../..../....", 1, True, "Complete a zone"),
        ("AbC./AbCd/..../....", None, False, "game is over"),
    ],
)
def test_advice(table, server, position, rule, wins, words):
    advice = consult_card(table, position)
    assert (advice.rule, advice.wins, words in advice.why) == (rule, wins, True)
    assert server.get(f"/v1/card?qfen={position}") == msgspec.to_builtins(advice)


def test_advice_promises_only_what_the_table_bears_out(table, boards):
    reasons = set()
    for qfen in (reference.qfen(board) for board in boards if board.count(".") % 2):
        advice, winning = (
            consult_card(table, qfen),
            {str(move) for move in table.moves(qfen) if move.outcome == "win"},
        )
        assert advice.wins == bool(winning) == (bool(advice.moves) and set(advice.moves) <= winning)
        if not (advice.wins and advice.rule):
            assert re.search("no longer applies" if winning else "promises nothing|has no move", advice.why)
            reasons.add(advice.why)
    assert len(reasons) == 3
    with pytest.raises(SeatError, match="moves second"):
        consult_card(table, EMPTY)
