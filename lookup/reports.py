"""A position with its value and moves, as the API answers and the CLI prints it."""

from typing import Any

from msgspec import UNSET, Struct, UnsetType

from ..constants import Rules
from ..game import Position
from ..game.kernels.distance import Outcome, outcome_of
from ..game.kernels.rules import ACTION_COUNT, try_action
from ..game.move import MOVE_NAMES
from ..game.notation.qfen import CELL_OFFSETS, LETTERS, remaining_pieces, write_qfen
from ..game.players import Colour, Players, fields_by_colour, side_to_move_in
from ..game.position import Status, state_of
from .tablebase import Tablebase
from .values import RANKED_MOVES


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
    moves: list[MoveBody]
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


def _position_body(fields: dict[str, Any], plies: int, moves: list[MoveBody]) -> PositionBody:
    qfen = fields["qfen"]
    return PositionBody(
        **fields,
        side_to_move=side_to_move_in(qfen),
        outcome=outcome_of(plies),
        plies=plies,
        remaining=remaining_pieces(fields.get("board", qfen)),
        moves=moves,
    )


def _move_bodies(qfen: str, players: Players, keys: list[int]) -> list[MoveBody]:
    """Some moves from one position. The `keys` index `RANKED_MOVES`."""
    side, bodies = side_to_move_in(qfen), []
    is_by_colour, lower_started = players.spelling == "board", players.lower_started
    for key in keys:
        ranked, action = RANKED_MOVES[key], key % ACTION_COUNT
        shape, cell = divmod(action, 16)
        place = CELL_OFFSETS[cell]
        after = f"{qfen[:place]}{LETTERS[4 * side + shape]}{qfen[place + 1 :]}"
        body = MoveBody(MOVE_NAMES[action], action, ranked.outcome, ranked.plies, after)
        if is_by_colour:
            body.board = after.swapcase() if lower_started else after
            body.shape, body.row, body.column = shape, cell // 4, cell % 4
        bodies.append(body)
    return bodies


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
