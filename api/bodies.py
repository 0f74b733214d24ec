"""The JSON that the API answers with. Docstrings here become descriptions in /openapi.json."""

from collections.abc import Iterator
from typing import Annotated, Any

from msgspec import UNSET, Meta, Struct, UnsetType, json

from ..game import Outcome, Position, Status
from ..game.move import MOVE_NAMES
from ..game.parallel import slices
from ..game.qfen import qfens_after
from ..lookup import RankedMove, Tablebase, label_qfens
from ..play.engines import Certainty, Engine

# msgspec cannot describe a union of structs that have no tag.
_LABEL_OR_REFUSAL = Meta(
    extra_json_schema={"oneOf": [{"$ref": f"#/components/schemas/{name}"} for name in ("Label", "Refusal")]}
)


class MoveBody(Struct, gc=False):
    """A move, its value for the player who makes it (counting the move), and the position after it."""

    move: str
    action_index: int
    outcome: Outcome
    plies: int
    qfen: str


class ChosenMove(MoveBody):
    """An engine's move. `remark` is present if a personality was asked for, and null if it is silent."""

    remark: str | UnsetType | None = UNSET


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


class BatchBody(Struct):
    """One result per QFEN, in order."""

    results: list[Annotated[Any, _LABEL_OR_REFUSAL]]


class EngineBody(Struct):
    """An opponent. Ratings are anchored on random play at 400, not on human ratings."""

    kind: str
    description: str
    certainty: Certainty
    rating: int | None


class RemarkBody(Struct):
    """What the personality says after the last move, or null if it is silent."""

    remark: str | None


class HealthBody(Struct):
    """The table is loaded."""

    status: str
    version: str


class ErrorBody(Struct):
    """What is wrong, for people and for programs."""

    error: str
    code: str


def batch_json(table: Tablebase, qfens: list[str]) -> Iterator[bytes]:
    """A `BatchBody`, a part at a time: with an error for each entry, the whole is tens of MB."""
    yield b'{"results":['
    for part in slices(len(qfens), 4096):
        results = json.encode(label_qfens(table, qfens[part]))[1:-1]
        yield b"," + results if part.start else results
    yield b"]}"


def engine_body(engine: Engine) -> EngineBody:
    return EngineBody(engine.kind, engine.description, engine.certainty, engine.rating)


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
