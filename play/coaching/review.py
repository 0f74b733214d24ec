"""Grading the moves of a game."""

from functools import partial
from typing import Literal

import msgspec

from ...game import MOVE_NAMES, Colour, Game, Move, Outcome, Position, Status, as_position, outcome_of
from ...game.kernels import ACTION_COUNT, MAX_DISTANCE, MAX_PLY
from ...lookup import Tablebase, in_colours

Grade = Literal["best", "slower", "blunder"]

_EVEN = bytes(range(MAX_DISTANCE + 1, -1, -2))  # the longest loss first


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


def _review_move(table: Tablebase, ply: int, before: Position, move: Move, after: Position) -> ReviewedMove:
    options, action = table.action_plies(before), move.action_index
    wins = options.translate(None, _EVEN)
    plies, best = options[action], min(wins) if wins else next(filter(options.__contains__, _EVEN))
    grade: Grade = "best" if plies == best else "blunder" if (plies - best) % 2 else "slower"
    better = None if grade == "best" else MOVE_NAMES[options.index(best)]
    only_move = len(wins) == 1 and plies == best and has_one_win(options)
    qfen, colours = after.qfen, after.colours
    return ReviewedMove(
        ply,
        1 - ply % 2,
        MOVE_NAMES[action],
        grade,
        outcome_of(plies),
        plies,
        better,
        best,
        only_move,
        qfen,
        *((colours[1 - ply % 2], *in_colours(qfen, plies - 1, colours)) if colours else ()),
    )


def review_game(table: Tablebase, game: Game | str) -> Review:
    """Grade each move of a game or a move list. A move's `ply` is the number of pieces once it is made."""
    record = game if isinstance(game, Game) else Game(game, rules=table.rules)
    as_position(record.start, table.rules)  # refuses a game under other rules, even one without moves
    positions, plies = record.positions, range(record.positions[0].ply + 1, MAX_PLY + 1)
    reviewed = list(map(partial(_review_move, table), plies, positions, record.moves, positions[1:]))
    end = record.position
    return Review(
        start=record.positions[0].qfen,
        status=end.status,
        winner=1 - end.side_to_move if end.is_over else None,
        turning_point=max((move.ply for move in reviewed if move.grade == "blunder"), default=None),
        moves=reviewed,
    )


def has_one_win(options: bytearray) -> bool:
    """Whether exactly one of a position's `action_plies` wins, and there is a wrong one to choose."""
    return len(options.translate(None, _EVEN)) == 1 < ACTION_COUNT - options.count(0)
