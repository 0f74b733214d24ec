"""Grading the moves of a game."""

from typing import Literal

import msgspec

from ...game import Game
from ...game.colours import Colour
from ...game.kernels.distance import Outcome, outcome_of
from ...game.move import MOVE_NAMES
from ...game.position import Status
from ...lookup import Tablebase
from ...lookup.reports import in_colours, verdicts_on

Grade = Literal["best", "slower", "blunder"]


class ReviewedMove(msgspec.Struct, frozen=True, omit_defaults=True, gc=False):
    """A move, its value for the player who made it, and the position after it.

    A blunder turns a win into a loss. A slower move keeps the outcome, but delays a win or hastens a loss.
    `better` is the first of the best moves, unless this was one. An only move is the single one that wins.
    In a game from a board by colour, `colour` made the move, and the last three describe what it left.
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
    colour: Colour | None = None
    board: str | None = None
    to_move: Colour | None = None
    winner: Colour | None = None


class Review(msgspec.Struct, frozen=True):
    """`turning_point` is the ply of the last blunder, after which the result never changed.

    `winner` is the side that has won. Each move has its own, by colour.
    """

    start: str
    status: Status
    winner: int | None
    turning_point: int | None
    moves: list[ReviewedMove]


def reviewed_moves(table: Tablebase, game: Game) -> list[ReviewedMove]:
    reviewed, ply, colours = [], game.start.ply, game.start.colours
    for move, qfen, verdict in zip(game.moves, game.qfens()[1:], verdicts_on(table, game), strict=True):
        plies, best, best_action, is_only = verdict
        side, ply, name, outcome = ply % 2, ply + 1, MOVE_NAMES[move.action_index], outcome_of(plies)
        grade: Grade = "best" if plies == best else "blunder" if (plies - best) % 2 else "slower"
        better = None if plies == best else MOVE_NAMES[best_action]
        by_colour = (colours[side], *in_colours(qfen, plies - 1, colours)) if colours else ()
        reviewed.append(
            ReviewedMove(ply, side, name, grade, outcome, plies, better, best, is_only == 1, qfen, *by_colour)
        )
    return reviewed


def review_game(table: Tablebase, game: Game | str) -> Review:
    """Grade each move of a game or a move list. A move's `ply` is the number of pieces once it is made."""
    record = game if isinstance(game, Game) else Game(game, rules=table.rules)
    moves, end = reviewed_moves(table, record), record.position
    status = end.status
    winner = None if status == "ongoing" else 1 - end.side_to_move
    blunders = [move.ply for move in moves if move.grade == "blunder"]
    return Review(record.start.qfen, status, winner, blunders[-1] if blunders else None, moves)
