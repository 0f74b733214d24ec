"""Grading the moves of a game."""

from typing import Literal

import msgspec

from ..game import Game, Outcome, Status
from ..lookup import RankedMove, Tablebase

Grade = Literal["best", "slower", "blunder"]


class ReviewedMove(msgspec.Struct, frozen=True):
    """A move, its value for the player who made it, and the position after it.

    A blunder turns a win into a loss. A slower move keeps the outcome, but delays a win or hastens a loss.
    `better` is the first of the best moves, unless this was one. An only move is the single one that wins.
    """

    ply: int
    side: int
    move: str
    grade: Grade
    outcome: Outcome
    plies: int
    better: str | None
    best_plies: int
    only_move: bool
    qfen: str


class Review(msgspec.Struct, frozen=True):
    """`turning_point` is the ply of the last blunder, after which the result never changed."""

    start: str
    status: Status
    winner: int | None
    turning_point: int | None
    moves: list[ReviewedMove]


def review_game(table: Tablebase, game: Game | str) -> Review:
    """Grade each move of a game or a move list. A move's `ply` is the number of pieces once it is made."""
    record = game if isinstance(game, Game) else Game(game)
    reviewed = []
    for before, move, after in zip(record.positions, record.moves, record.positions[1:], strict=False):
        options = table.moves(before)
        best = options[0]
        played = next(option for option in options if option.move.action_index == move.action_index)
        grade: Grade = "best" if played.plies == best.plies else "slower"
        if played.outcome != best.outcome:
            grade = "blunder"
        reviewed.append(
            ReviewedMove(
                ply=after.ply,
                side=before.side_to_move,
                move=str(move),
                grade=grade,
                outcome=played.outcome,
                plies=played.plies,
                better=None if grade == "best" else str(best),
                best_plies=best.plies,
                only_move=played is best and has_one_win(options),
                qfen=after.qfen,
            )
        )
    end = record.position
    return Review(
        start=record.positions[0].qfen,
        status=end.status,
        winner=1 - end.side_to_move if end.is_over else None,
        turning_point=max((move.ply for move in reviewed if move.grade == "blunder"), default=None),
        moves=reviewed,
    )


def has_one_win(moves: list[RankedMove]) -> bool:
    """Whether exactly one of the ranked moves wins, and there is a wrong one to choose."""
    return [move.outcome for move in moves[:2]] == ["win", "loss"]
