"""A position with its value and moves, as the API answers and the CLI prints it."""

import re
from collections.abc import Iterator
from functools import cache
from typing import Annotated

import msgspec
import numpy as np
from msgspec import UNSET, Meta, Struct, UnsetType
from numpy.typing import NDArray

from ..db.queries import load_query_kernels
from ..game import Game, Position
from ..game.colours import Colour, coloured
from ..game.kernels.distance import Outcome, outcome_of
from ..game.kernels.rules import ACTION_COUNT
from ..game.position import Status, state_of
from ..game.qfen import EMPTY_QFEN, LETTERS, offset_of, remaining_pieces
from ..runtime.compiling.decorators import kernel
from .tablebase import Tablebase
from .values import RANKED_MOVES, RankedMove

Text = NDArray[np.uint8]
Colours = tuple[Colour, Colour] | None

_SPACE = ord(" ")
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


def in_colours(qfen: str, plies: int, colours: tuple[Colour, Colour]) -> tuple[str, Colour, Colour]:
    """A position's `board`, `to_move` and `winner`, given its distance and the colour that started."""
    side = qfen.count(".") % 2
    return coloured(qfen, colours), colours[side], colours[(side + plies + 1) % 2]


def _position_body(position: Position, qfen: str, plies: int, moves: bytes) -> PositionBody:
    colours = position.colours
    board, to_move, winner = in_colours(qfen, plies, colours) if colours else (UNSET, UNSET, UNSET)
    return PositionBody(
        qfen=qfen,
        side_to_move=qfen.count(".") % 2,
        board=board,
        to_move=to_move,
        winner=winner,
        status="ongoing" if plies else position.status,
        outcome=outcome_of(plies),
        plies=plies,
        remaining=remaining_pieces(board or qfen),
        zones=[] if plies else position.completed_zones(),
        moves=msgspec.Raw(moves),
    )


def _move_body(ranked: RankedMove, qfen_after: str, colours: Colours) -> MoveBody:
    move = ranked.move
    body = MoveBody(str(move), move.action_index, ranked.outcome, ranked.plies, qfen_after)
    if colours:
        body.board = coloured(qfen_after, colours)
        body.shape, body.row, body.column = move.shape, move.row, move.column
    return body


def _with_move(qfen: str, ranked: RankedMove, side: int) -> str:
    offset = offset_of(ranked.move.cell)
    return qfen[:offset] + LETTERS[4 * side + ranked.move.shape] + qfen[offset + 1 :]


@cache
def _stencils(side: int, colours: Colours) -> tuple[NDArray[np.uint8], bytes]:
    """Each of RANKED_MOVES in JSON, as if made on an empty board, and a format that lays boards over theirs.

    The rows are padded on the left, so that their boards line up.
    """
    bodies = (_move_body(ranked, _with_move(EMPTY_QFEN, ranked, side), colours) for ranked in RANKED_MOVES)
    rows = [msgspec.json.encode(body) + b"," for body in bodies]
    rows = [row.rjust(len(rows[-1])) for row in rows]
    overlay = b"%b".join(bytes(len(text)) for text in re.split(rb"(?:[^/]{4}/){3}.{4}", rows[0]))
    return np.frombuffer(b"".join(rows), np.uint8).reshape(len(rows), -1), overlay


@kernel
def _lay_over(stencils: Text, ranking: NDArray[np.int64], overlay: Text, text: Text) -> int:
    """Write those rows without their padding. Returns where they end."""
    end = 0
    for key in ranking:
        start = 0
        while stencils[key, start] == _SPACE:
            start += 1
        row, boards, written = stencils[key][start:], overlay[start:], text[end:]
        for column in range(len(row)):
            # Letters follow the dot in ASCII, so the board after a move is the greater in each cell.
            move, board = row[column], boards[column]
            written[column] = move if move > board else board
        end += len(row)
    return end


def position_body(table: Tablebase, position: Position) -> PositionBody:
    """With every legal move, best first, already encoded: a struct for each takes longer than all else."""
    qfen, colours = position.qfen, position.colours
    ranking = table.reader.ranking(state_of(position, table.rules))
    if not len(ranking):
        return _position_body(position, qfen, 0, b"[]")
    stencils, overlay = _stencils(qfen.count(".") % 2, colours)
    overlay %= (qfen.encode(), coloured(qfen, colours).encode()) if colours else qfen.encode()
    text = np.empty(len(ranking) * len(overlay), np.uint8)
    end = _lay_over(stencils, ranking, np.frombuffer(overlay, np.uint8), text)
    moves = b"".join([b"[", text.data[: end - 1], b"]"])  # without the last comma
    return _position_body(position, qfen, ranking.item(0) // ACTION_COUNT, moves)


def mainline_body(table: Tablebase, position: Position) -> PositionBody:
    """With the moves of the perfect game from here."""
    moves, colours = [], position.colours
    qfen = current = position.qfen
    for ranked in table.mainline(position):
        current = _with_move(current, ranked, current.count(".") % 2)
        moves.append(_move_body(ranked, current, colours))
    return _position_body(position, qfen, len(moves), msgspec.json.encode(moves))


def verdicts_on(table: Tablebase, game: Game) -> Iterator[tuple[int, int, int, int]]:
    """For each move: its plies, the best plies, the first action that has those, and if it alone wins."""
    actions = bytes([move.action_index for move in game.moves])
    numbers = iter(table.reader.verdicts(state_of(game.start, table.rules), actions))
    return zip(numbers, numbers, numbers, numbers, strict=True)


def load_lookup_kernels() -> None:
    """Compile or load what positions, games and labels need, with no table."""
    load_query_kernels()
    _lay_over(
        _stencils(0, None)[0], np.empty(0, np.int64), np.frombuffer(b"", np.uint8), np.empty(0, np.uint8)
    )
