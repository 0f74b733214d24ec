"""A position with its value and moves, as the API answers and the CLI prints it."""

from msgspec import Struct

from ..game import MOVE_NAMES, Outcome, Position, Status, qfens_after
from .tablebase import Tablebase
from .values import RankedMove


class MoveBody(Struct, gc=False):
    """A move, its value for the player who makes it (counting the move), and the position after it."""

    move: str
    action_index: int
    outcome: Outcome
    plies: int
    qfen: str


class PositionBody(Struct):
    """A position and its value for the side to move.

    `remaining` has the QFEN letters of the unplayed pieces, and `zones` the cells of each completed zone.
    """

    qfen: str
    side_to_move: int
    status: Status
    outcome: Outcome
    plies: int
    remaining: str
    zones: list[list[int]]
    moves: list[MoveBody]


def move_body(ranked: RankedMove, after: Position) -> MoveBody:
    move = ranked.move
    return MoveBody(str(move), move.action_index, ranked.outcome, ranked.plies, after.qfen)


def _position_body(table: Tablebase, position: Position, qfen: str, moves: list[MoveBody]) -> PositionBody:
    value = table.probe(position)
    return PositionBody(
        qfen,
        position.side_to_move,
        position.status,
        value.outcome,
        value.plies,
        position.remaining_pieces(),
        position.completed_zones(),
        moves,
    )


def position_body(table: Tablebase, position: Position) -> PositionBody:
    """With every legal move, best first."""
    qfen, ranked = position.qfen, table.moves(position)
    actions = [entry.move.action_index for entry in ranked]
    children = qfens_after(qfen, position.side_to_move, actions)
    moves = [
        MoveBody(MOVE_NAMES[action], action, entry.outcome, entry.plies, child)
        for entry, action, child in zip(ranked, actions, children, strict=True)
    ]
    return _position_body(table, position, qfen, moves)


def mainline_body(table: Tablebase, position: Position) -> PositionBody:
    """With the moves of the perfect game from here."""
    moves, current = [], position
    for ranked in table.mainline(position):
        current = current.play(ranked.move)
        moves.append(move_body(ranked, current))
    return _position_body(table, position, position.qfen, moves)
