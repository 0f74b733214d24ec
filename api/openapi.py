"""The OpenAPI description, with its schemas taken from the types that the routes read and write."""

from dataclasses import dataclass
from typing import Any

import msgspec

from ..db.format import Header
from ..lookup import Label, Refusal
from ..play import ENGINES, Puzzle, Review
from . import bodies, inputs
from .protocol import EngineRequest, EngineResponse
from .release import VERSION

Json = dict[str, Any]

_REFERENCE = "#/components/schemas/{name}"
_ERRORS = {
    400: "The request cannot be read.",
    404: "There is no such engine.",
    413: f"Over {inputs.MAX_POSITIONS:,} positions or {inputs.MAX_BODY_BYTES >> 20} MiB.",
    422: "The request is readable but impossible, such as an illegal position or move.",
}
_ENGINE_PARAMETER = {"name": "engine", "in": "path", "required": True, "schema": {"enum": list(ENGINES)}}


@dataclass(frozen=True)
class _Operation:
    name: str
    route: str
    summary: str
    answer: Any
    query: type | None = None
    body: type | None = None
    errors: tuple[int, ...] = (400, 422)


_OPERATIONS = [
    _Operation(
        "position",
        "get /v1/position",
        "The value and every move, best first",
        bodies.PositionBody,
        inputs.GameQuery,
    ),
    _Operation(
        "mainline",
        "get /v1/mainline",
        "The perfect game from a position",
        bodies.PositionBody,
        inputs.GameQuery,
    ),
    _Operation(
        "positions",
        "post /v1/positions",
        "The values of many positions",
        bodies.BatchBody,
        body=inputs.BatchRequest,
        errors=(400, 413),
    ),
    _Operation("engines", "get /v1/engines", "The opponents", list[bodies.EngineBody], errors=()),
    _Operation(
        "move",
        "get /v1/move/{engine}",
        "An opponent's move",
        bodies.ChosenMove,
        inputs.MoveQuery,
        errors=(400, 404, 422),
    ),
    _Operation(
        "moveByProtocol",
        "post /v1/move/{engine}",
        "An opponent's move, by the ecosystem's engine protocol",
        EngineResponse,
        inputs.SeedQuery,
        EngineRequest,
        errors=(400, 404, 413, 422),
    ),
    _Operation(
        "remark", "get /v1/remark", "A remark on the last move", bodies.RemarkBody, inputs.RemarkQuery
    ),
    _Operation("review", "get /v1/review", "A grade for each move of a game", Review, inputs.GameQuery),
    _Operation("puzzle", "get /v1/puzzle", "A position with one winning move", Puzzle, inputs.PuzzleQuery),
    _Operation("stats", "get /v1/stats", "The census of positions", Header, errors=()),
    _Operation("health", "get /health", "Readiness", bodies.HealthBody, errors=()),
    _Operation("openapi", "get /openapi.json", "This description", Json, errors=()),
]

_EXPLORER = {
    "operationId": "explorer",
    "summary": "The explorer page",
    "responses": {"200": {"description": "The page.", "content": {"text/html": {}}}},
}


def _content(kind: Any, components: Json) -> Json:
    (schema,), found = msgspec.json.schema_components([kind], ref_template=_REFERENCE)
    components.update(found)
    return {"application/json": {"schema": schema}}


def _query_parameters(query: type) -> list[Json]:
    fields = msgspec.json.schema(query)["$defs"][query.__name__]
    return [
        {"name": name, "in": "query", "required": name in fields["required"], "schema": schema}
        for name, schema in fields["properties"].items()
    ]


def _describe(operation: _Operation, components: Json) -> Json:
    responses: Json = {
        "200": {"description": operation.summary, "content": _content(operation.answer, components)}
    }
    for status in operation.errors:
        responses[str(status)] = {
            "description": _ERRORS[status],
            "content": _content(bodies.ErrorBody, components),
        }
    parameters = [_ENGINE_PARAMETER] if "{engine}" in operation.route else []
    if operation.query:
        parameters += _query_parameters(operation.query)
    described = {
        "operationId": operation.name,
        "summary": operation.summary,
        "parameters": parameters,
        "responses": responses,
    }
    if operation.body:
        described["requestBody"] = {"required": True, "content": _content(operation.body, components)}
    return described


def describe_api() -> Json:
    paths: Json = {"/": {"get": _EXPLORER}}
    _, components = msgspec.json.schema_components([Label, Refusal], ref_template=_REFERENCE)
    for operation in _OPERATIONS:
        method, path = operation.route.split()
        paths.setdefault(path, {})[method] = _describe(operation, components)
    return {
        "openapi": "3.1.0",
        "info": {"title": "Quantik tablebase", "version": VERSION},
        "paths": paths,
        "components": {"schemas": components},
    }
