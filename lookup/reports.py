"""A position with its value and moves, as the API answers and the CLI prints it."""

from typing import Annotated, Any, NamedTuple

import msgspec
from msgspec import UNSET, Meta, Struct, UnsetType

from ..constants import Rules
from ..game import Position
from ..game.kernels.distance import Outcome, outcome_of
from ..game.kernels.rules import ACTION_COUNT
from ..game.players import Colour, fields_by_colour
from ..game.position import Status, state_of
from ..game.qfen import LETTERS, offset_of, remaining_pieces
from .tablebase import Tablebase
from .values import RANKED_MOVES, RankedMove

_MOVE_BODIES = Meta(extra_json_schema={"type": "array", "items": {"$ref": "#/components/schemas/MoveBody"}})


class MoveBody(Struct, gc=False):
    """A move, its value for the player who makes it (counting the move), and the position after it.

    Asked by `board`, it has that position's `board` too, and its `shape`, `row` and `column`, from 0 to 3.
    """

    move: str
    action_index: int
    outcome: Outcome
    plies: int
    qfen: str
    board: str | UnsetType = UNSET
    shape: int | UnsetType = UNSET
    row: int | UnsetType = UNSET
    column: int | UnsetType = UNSET


class PositionBody(Struct, kw_only=True, gc=False):
    """A position and its value for the side to move.

    `remaining` has the letters of the unplayed pieces, and `zones` the cells of each completed zone. Asked by
    `board`, it has `board`, `to_move` and `winner`, and those and `remaining` are in the question's colours.
    """

    qfen: str
    side_to_move: int
    board: str | UnsetType = UNSET
    to_move: Colour | UnsetType = UNSET
    winner: Colour | UnsetType = UNSET
    status: Status
    outcome: Outcome
    plies: int
    remaining: str
    zones: list[list[int]]
    moves: Annotated[msgspec.Raw, _MOVE_BODIES]
    rules: Rules


def position_fields(position: Position, plies: int) -> dict[str, Any]:
    """The fields that describe a position in any answer, given its distance."""
    qfen, is_over = position.qfen, plies == 0
    return {
        "qfen": qfen,
        "rules": position.rules,
        "status": position.status if is_over else "ongoing",
        "zones": position.completed_zones() if is_over else [],
        **fields_by_colour(position.players, qfen, plies),
    }


def _position_body(position: Position, plies: int, moves: str) -> PositionBody:
    fields = position_fields(position, plies)
    return PositionBody(
        **fields,
        side_to_move=position.side_to_move,
        outcome=outcome_of(plies),
        plies=plies,
        remaining=remaining_pieces(fields.get("board") or fields["qfen"]),
        moves=msgspec.Raw(moves),
    )


class _MoveText(NamedTuple):
    """The parts of a `MoveBody` in JSON that are the same in every position."""

    before_qfen: str
    after_board: str
    shape: int
    offset: int


def _move_text(ranked: RankedMove) -> _MoveText:
    move = ranked.move
    value = f'"outcome":"{ranked.outcome}","plies":{ranked.plies}'
    return _MoveText(
        f'{{"move":"{move}","action_index":{move.action_index},{value},"qfen":"',
        f'","shape":{move.shape},"row":{move.row},"column":{move.column}}}',
        move.shape,
        offset_of(move.cell),
    )


# A struct for each move would take longer than the whole rest of an answer.
_MOVE_TEXTS = [_move_text(ranked) for ranked in RANKED_MOVES]


def _moves_json(position: Position, keys: list[int], *, in_turn: bool) -> str:
    """A `MoveBody` for each index of `RANKED_MOVES`. The moves are alternatives, or are played `in_turn`."""
    qfen, side, players = position.qfen, position.side_to_move, position.players
    is_by_colour, lower_started = players.spelling == "board", players.lower_started
    bodies = []
    for key in keys:
        before_qfen, after_board, shape, offset = _MOVE_TEXTS[key]
        child = f"{qfen[:offset]}{LETTERS[4 * side + shape]}{qfen[offset + 1 :]}"
        if is_by_colour:
            board = child.swapcase() if lower_started else child
            bodies.append(f'{before_qfen}{child}","board":"{board}{after_board}')
        else:
            bodies.append(f'{before_qfen}{child}"}}')
        if in_turn:
            qfen, side = child, 1 - side
    return f"[{','.join(bodies)}]"


def position_body(table: Tablebase, position: Position) -> PositionBody:
    """The position with every legal move, best first."""
    keys = table.reader.ranking(state_of(position, table.rules)).tolist()
    plies = RANKED_MOVES[keys[0]].plies if keys else 0
    return _position_body(position, plies, _moves_json(position, keys, in_turn=False))


def mainline_body(table: Tablebase, position: Position) -> PositionBody:
    """The position with the moves of the perfect game from there."""
    keys = [ACTION_COUNT * ranked.plies + ranked.move.action_index for ranked in table.mainline(position)]
    return _position_body(position, len(keys), _moves_json(position, keys, in_turn=True))
