"""A position with its value and moves, as the API answers and the CLI prints it."""

from functools import cache
from typing import Annotated

import msgspec
from msgspec import Meta, Struct

from ..game import LETTERS, Outcome, Position, Status, board_at, offset_of, outcome_of, remaining_pieces
from .tablebase import Tablebase
from .values import RANKED_MOVES, RankedMove

_MOVE_BODIES = Meta(extra_json_schema={"type": "array", "items": {"$ref": "#/components/schemas/MoveBody"}})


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
    moves: Annotated[msgspec.Raw, _MOVE_BODIES]


def move_body(ranked: RankedMove, qfen_after: str) -> MoveBody:
    move = ranked.move
    return MoveBody(str(move), move.action_index, ranked.outcome, ranked.plies, qfen_after)


def _position_body(position: Position, qfen: str, plies: int, moves: bytes | str) -> PositionBody:
    status: Status = "ongoing" if plies else position.status
    zones = [] if plies else position.completed_zones()
    return PositionBody(
        qfen,
        qfen.count(".") % 2,
        status,
        outcome_of(plies),
        plies,
        remaining_pieces(qfen),
        zones,
        msgspec.Raw(moves),
    )


def _splice(ranked: RankedMove, side: int) -> tuple[str, int, str, int]:
    """A move's JSON up to its QFEN, and where and what the move changes in the QFEN before it."""
    head = msgspec.json.encode(move_body(ranked, "")).decode().removesuffix('"}')
    offset = offset_of(ranked.move.cell)
    return head, offset, LETTERS[4 * side + ranked.move.shape], offset + 1


@cache
def _splices(side: int) -> list[tuple[str, int, str, int]]:
    return [_splice(ranked, side) for ranked in RANKED_MOVES]


def position_body(table: Tablebase, position: Position) -> PositionBody:
    """With every legal move, best first, already encoded: a struct for each takes longer than all else."""
    qfen, ranking = position.qfen, table.reader.ranking(board_at(position))
    splices = map(_splices(qfen.count(".") % 2).__getitem__, ranking)
    moves = [f'{head}{qfen[:before]}{letter}{qfen[after:]}"}}' for head, before, letter, after in splices]
    encoded = f"[{','.join(moves)}]"
    return _position_body(position, qfen, RANKED_MOVES[ranking[0]].plies if ranking else 0, encoded)


def mainline_body(table: Tablebase, position: Position) -> PositionBody:
    """With the moves of the perfect game from here."""
    moves, current = [], position
    for ranked in table.mainline(position):
        current = current.play(ranked.move)
        moves.append(move_body(ranked, current.qfen))
    return _position_body(position, position.qfen, len(moves), msgspec.json.encode(moves))
