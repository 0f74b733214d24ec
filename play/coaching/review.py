"""Grading the moves of a game."""

from typing import Annotated, Any, Literal

import msgspec

from ...constants import Rules
from ...db.reader import Verdict
from ...game import Game
from ...game.kernels.distance import Outcome, outcome_of
from ...game.move import MOVE_NAMES, first_move_in
from ...game.players import COLOURS, Colour, fields_by_colour
from ...game.position import Status
from ...game.record import GameLike, as_game
from ...lookup import Tablebase

PlayerLabel = Annotated[Any, msgspec.Meta(extra_json_schema={"enum": [*COLOURS, None]})]
"""A board's colour or, in the library, a grid's label."""

Grade = Literal["best", "slower", "blunder"]
Mistake = Literal["missed_win_in_1", "allowed_win_in_1"]


class ReviewedMove(msgspec.Struct, frozen=True, omit_defaults=True, gc=False):
    """A move, its value for the player who made it, and the position after it.

    `ply` is the number of pieces after the move. The `grade` "blunder" turns a win into a loss. The grade
    "slower" keeps the outcome, but wins later or loses sooner. `better` is a best move, or null if this move
    was a best move. `only_move` means that this move wins and every other move loses. `mistake` names a win
    in 1 that the move missed or allowed.

    In a game from a board by colour, `colour` made the move. `board`, `to_move` and `winner` then describe
    the position after the move.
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
    mistake: Mistake | None
    qfen: str
    colour: PlayerLabel = None
    board: str | None = None
    to_move: Colour | None = None
    winner: Colour | None = None


class Review(msgspec.Struct, frozen=True):
    """A grade for each move of a game. `turning_point` is the `ply` of the last blunder, or null.

    `winner` is the side that has won, 0 or 1. If the game started from a board by colour, `winning_colour` is
    that player's colour. Both are null while the game goes on.

    A chance is a turn at which the player had both a winning and a losing move. Chances and blunders are
    counted for the first player, who is side 0, and for the second player.
    """

    start: str
    status: Status
    winner: int | None
    winning_colour: PlayerLabel
    turning_point: int | None
    moves: list[ReviewedMove]
    rules: Rules
    first_chances: int
    first_blunders: int
    second_chances: int
    second_blunders: int


class Summary(msgspec.Struct, gc=False):
    """The fields of a `Review` that describe the game as a whole."""

    status: Status
    winner: int | None
    turning_point: int | None
    first_chances: int
    first_blunders: int
    second_chances: int
    second_blunders: int


def _is_blunder(verdict: Verdict) -> bool:
    return verdict.plies % 2 != verdict.best_plies % 2


def _judgement(table: Tablebase, state: int, verdict: Verdict) -> tuple[Grade, Mistake | None, str | None]:
    """A move's grade, its mistake and a better move."""
    if verdict.plies == verdict.best_plies:
        return "best", None, None
    grade: Grade = "blunder" if _is_blunder(verdict) else "slower"
    mistake: Mistake | None = None
    if verdict.best_plies == 1:
        mistake = "missed_win_in_1"
    elif verdict.plies == 2:
        mistake = "allowed_win_in_1"
    _, best_actions = table.reader.best_actions(state, 1)
    return grade, mistake, MOVE_NAMES[first_move_in(best_actions).action_index]


def _verdicts(table: Tablebase, game: Game) -> list[Verdict]:
    return table.reader.verdicts(game.states[0], bytes([move.action_index for move in game.moves]))


def _graded(table: Tablebase, game: Game, verdicts: list[Verdict]) -> list[ReviewedMove]:
    players, pieces = game.start.players, game.start.ply
    reviewed = []
    for state, move, verdict, qfen in zip(game.states, game.moves, verdicts, game.qfens()[1:], strict=False):
        grade, mistake, better = _judgement(table, state, verdict)
        side, pieces = pieces % 2, pieces + 1
        reviewed.append(
            ReviewedMove(
                pieces,
                side,
                MOVE_NAMES[move.action_index],
                grade,
                outcome_of(verdict.plies),
                verdict.plies,
                better,
                verdict.best_plies,
                verdict.is_only_win,
                mistake,
                qfen,
                players.labels[side],
                **fields_by_colour(players, qfen, verdict.plies - 1),
            )
        )
    return reviewed


def reviewed_moves(table: Tablebase, game: Game) -> list[ReviewedMove]:
    return _graded(table, game, _verdicts(table, game))


def _summary(game: Game, verdicts: list[Verdict]) -> Summary:
    chances, blunders, turning_point = [0, 0], [0, 0], None
    for pieces, verdict in enumerate(verdicts, game.start.ply):
        if not verdict.is_chance:
            continue
        side = pieces % 2
        chances[side] += 1
        if _is_blunder(verdict):
            blunders[side] += 1
            turning_point = pieces + 1
    end = game.position
    status = end.status
    winner = None if status == "ongoing" else 1 - end.side_to_move
    return Summary(status, winner, turning_point, chances[0], blunders[0], chances[1], blunders[1])


def summarize_game(table: Tablebase, game: Game) -> Summary:
    return _summary(game, _verdicts(table, game))


def review_game(table: Tablebase, game: GameLike) -> Review:
    """Grade each move of a `Game` or of a list of moves. Raises `NotationError` or `IllegalMoveError`."""
    record = as_game(game, table.rules)
    verdicts = _verdicts(table, record)
    summary = _summary(record, verdicts)
    return Review(
        start=record.start.qfen,
        winning_colour=None if summary.winner is None else record.start.players.labels[summary.winner],
        moves=_graded(table, record, verdicts),
        rules=table.rules,
        **msgspec.structs.asdict(summary),
    )
