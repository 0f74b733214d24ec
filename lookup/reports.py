"""A position with its value and moves, as the API answers and the CLI prints it."""

from typing import Annotated, Any

import msgspec
from msgspec import UNSET, Meta, Struct, UnsetType

from ..constants import Rules
from ..game import Position
from ..game.kernels.distance import Outcome, outcome_of
from ..game.kernels.rules import ACTION_COUNT, try_action
from ..game.players import Colour, Players, fields_by_colour
from ..game.position import Status, state_of
from ..game.qfen import LETTERS, offset_of, remaining_pieces, write_qfen
from .tablebase import Tablebase
from .values import RANKED_MOVES, RankedMove

_MOVE_BODIES = Meta(extra_json_schema={"type": "array", "items": {"$ref": "#/components/schemas/MoveBody"}})


class MoveBody(Struct, gc=False):
    """A move, its value for the player who makes it, and the position after it. `plies` counts the move.

    If the question had a `board`, the move also has the `board` after it. It then has its `shape`, `row` and
    `column` too, each from 0 to 3.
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
    """A position and its value for the player to move.

    `remaining` has the letters of the unplayed pieces, and `zones` has the cells of each completed zone. If
    the question had a `board`, the answer also has `board`, `to_move` and `winner`. These three and
    `remaining` are then in the question's colours.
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


def _position_body(fields: dict[str, Any], plies: int, moves: list[str]) -> PositionBody:
    qfen = fields["qfen"]
    return PositionBody(
        **fields,
        side_to_move=qfen.count(".") % 2,
        outcome=outcome_of(plies),
        plies=plies,
        remaining=remaining_pieces(fields.get("board", qfen)),
        moves=msgspec.Raw(f"[{','.join(moves)}]"),
    )


def _fixed_parts(ranked: RankedMove) -> tuple[str, slice, int, slice, str]:
    """A move's JSON before its `qfen`, the parts of a QFEN around its shape, and its JSON after `board`."""
    move, place = ranked.move, offset_of(ranked.move.cell)
    value = f'"outcome":"{ranked.outcome}","plies":{ranked.plies}'
    opening = f'{{"move":"{move}","action_index":{move.action_index},{value},"qfen":"'
    ending = f'","shape":{move.shape},"row":{move.row},"column":{move.column}}}'
    return opening, slice(place), move.shape, slice(place + 1, None), ending


# A struct for each move would take longer than the whole rest of an answer.
_FIXED_PARTS = [_fixed_parts(ranked) for ranked in RANKED_MOVES]
_LETTERS_BY_SIDE = LETTERS[:4], LETTERS[4:]


def _move_bodies(qfen: str, players: Players, keys: list[int]) -> list[str]:
    """A `MoveBody` in JSON for each of some moves from one position. The `keys` index `RANKED_MOVES`."""
    letters = _LETTERS_BY_SIDE[qfen.count(".") % 2]
    moves = map(_FIXED_PARTS.__getitem__, keys)
    if players.spelling != "board":
        return [
            f'{opening}{qfen[before]}{letters[shape]}{qfen[after]}"}}'
            for opening, before, shape, after, _ in moves
        ]
    board, own_letters = (qfen.swapcase(), letters.swapcase()) if players.lower_started else (qfen, letters)
    return [
        f'{opening}{qfen[before]}{letters[shape]}{qfen[after]}",'
        f'"board":"{board[before]}{own_letters[shape]}{board[after]}{ending}'
        for opening, before, shape, after, ending in moves
    ]


def position_body(table: Tablebase, position: Position) -> PositionBody:
    """The position with every legal move, best first."""
    keys = table.reader.ranking(state_of(position, table.rules))
    plies = RANKED_MOVES[keys[0]].plies if keys else 0
    fields = position_fields(position, plies)
    return _position_body(fields, plies, _move_bodies(fields["qfen"], position.players, keys))


def mainline_body(table: Tablebase, position: Position) -> PositionBody:
    """The position with the moves of the perfect game from there."""
    state, players = state_of(position, table.rules), position.players
    keys, moves = table.reader.best_line(state), []
    for key in keys:
        moves += _move_bodies(write_qfen(state), players, [key])
        state = try_action(state, key % ACTION_COUNT)
    return _position_body(position_fields(position, len(keys)), len(keys), moves)
