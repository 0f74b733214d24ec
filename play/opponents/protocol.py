"""The Quantik ecosystem's engine protocol, as published in mberlanda/quantik-core-contracts 1.4."""

import time
from typing import Annotated, Literal

from msgspec import UNSET, Meta, Struct, UnsetType

from ...constants import VERSION
from ...game import Position
from ...game.kernels.rules import ACTION_COUNT
from ...lookup import RankedMove, Tablebase
from ...runtime.errors import QuantikError
from .engines import Certainty, Engine, EngineKind

_MOST_CANDIDATES = 8

ActionIndex = Annotated[int, Meta(ge=0, lt=ACTION_COUNT)]


class MismatchError(QuantikError, ValueError):
    """The client's view of the position is not ours."""

    code = "position_mismatch"


class EngineConfig(Struct):
    """Other fields are ignored."""

    seed: int | None = None


class EngineRequest(Struct):
    """`side_to_move` and `legal_action_indices` must agree with `qfen`."""

    schema: Literal["engine-request.v1", "quantik.engine-request.v1"]
    qfen: Annotated[str, Meta(examples=["A.../.b../..../...."])]
    side_to_move: Annotated[int, Meta(ge=0, le=1)]
    legal_action_indices: list[ActionIndex]
    config: EngineConfig | None = None


class Candidate(Struct):
    """A move, scored 1 if it wins and -1 if it loses."""

    action_index: ActionIndex
    score: int
    unit: Literal["value"]


class EngineResponse(Struct):
    """`value` is for the mover. It, `candidates` and `pv` come only with a `certainty` of proof."""

    schema: Literal["engine-response.v2"]
    action_index: ActionIndex
    engine_kind: EngineKind
    engine_version: str
    elapsed_ms: int
    certainty: Certainty
    value: int | UnsetType = UNSET
    candidates: list[Candidate] | UnsetType = UNSET
    pv: list[ActionIndex] | UnsetType = UNSET


def _score(move: RankedMove) -> int:
    return 1 if move.outcome == "win" else -1


def _check_agreement(position: Position, request: EngineRequest) -> None:
    if request.side_to_move != position.side_to_move:
        raise MismatchError(
            f"side_to_move is {position.side_to_move} in {position}, not {request.side_to_move}"
        )
    ours, theirs = {move.action_index for move in position.legal_moves()}, set(request.legal_action_indices)
    if ours != theirs:
        raise MismatchError(
            f"legal_action_indices is wrong for {position}: "
            f"it lacks {sorted(ours - theirs)} and should not have {sorted(theirs - ours)}"
        )


def answer_engine_request(
    table: Tablebase, engine: Engine, request: EngineRequest, seed: int | None
) -> EngineResponse:
    """A seed in the request's `config` comes before `seed`."""
    started = time.perf_counter()
    position = Position(request.qfen, table.rules)
    if request.config and request.config.seed is not None:
        seed = request.config.seed
    chosen = engine.choose(table, position, seed)
    _check_agreement(position, request)
    response = EngineResponse(
        "engine-response.v2", chosen.move.action_index, engine.kind, VERSION, 0, engine.certainty
    )
    if engine.certainty == "proof":
        others = [move for move in table.moves(position) if move is not chosen]
        candidates = [chosen, *others][:_MOST_CANDIDATES]
        response.value = _score(chosen)
        response.candidates = [
            Candidate(move.move.action_index, _score(move), "value") for move in candidates
        ]
        response.pv = [
            move.move.action_index for move in (chosen, *table.mainline(position.play(chosen.move)))
        ]
    response.elapsed_ms = round(1000 * (time.perf_counter() - started))
    return response
