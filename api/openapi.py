"""The OpenAPI description, which follows from the routes and the types that they read and write."""

import re
from collections.abc import Iterable
from typing import Any

import msgspec

from ..constants import MAX_BODY_BYTES, MAX_POSITIONS, VERSION
from .bodies import ErrorBody
from .enums import NAMED_ENUMS, Json, reference_to, with_named_enums
from .responses import SVG, Svg
from .routing import Route

_REFERENCE = "#/components/schemas/{name}"
_ERRORS = {
    400: "The request cannot be read.",
    404: "There is no such engine.",
    408: "The body took too long to arrive.",
    413: f"Over {MAX_POSITIONS:,} positions or {MAX_BODY_BYTES >> 20} MiB.",
    422: "The request is readable but impossible, such as an illegal position or move.",
    503: "Too many large requests are in flight: send it again after Retry-After seconds.",
}
_ENGINE_PARAMETER = {"name": "engine", "in": "path", "required": True, "schema": reference_to("EngineKind")}


_EXPLORER = {
    "operationId": "explorer",
    "summary": "The explorer page",
    "responses": {
        "200": {"description": "The page.", "content": {"text/html": {"schema": {"type": "string"}}}}
    },
}


def _content(kind: Any, components: Json) -> Json:
    if kind is Svg:
        return {SVG: {"schema": {"type": "string", "format": "binary"}}}  # Clients then do not parse it.
    (schema,), found = msgspec.json.schema_components([kind], ref_template=_REFERENCE)
    components.update(found)
    return {"application/json": {"schema": schema}}


def _query_parameters(query: type) -> list[Json]:
    fields = msgspec.json.schema(query)["$defs"][query.__name__]
    return [
        {"name": name, "in": "query", "required": name in fields["required"], "schema": schema}
        for name, schema in fields["properties"].items()
    ]


def _error_statuses(route: Route) -> list[int]:
    statuses = [400, 422]
    if route.takes_engine:
        statuses.append(404)
    if route.body:
        statuses += [408, 413, 503]
    return sorted(statuses)


def _describe(route: Route, components: Json) -> Json:
    summary = route.function.__doc__
    responses: Json = {"200": {"description": summary, "content": _content(route.answer, components)}}
    for status in _error_statuses(route):
        responses[str(status)] = {"description": _ERRORS[status], "content": _content(ErrorBody, components)}
    described: Json = {
        "operationId": re.sub(r"_(.)", lambda match: match[1].upper(), route.function.__name__),
        "summary": summary,
        "parameters": _query_parameters(route.query),
        "responses": responses,
    }
    if route.takes_engine:
        described["parameters"].insert(0, _ENGINE_PARAMETER)
    if route.body:
        described["requestBody"] = {"required": True, "content": _content(route.body, components)}
    return described


def describe_api(routes: Iterable[Route]) -> Json:
    paths: Json = {"/": {"get": _EXPLORER}}
    components: Json = {}
    for route in routes:
        path = route.path.replace("<engine>", "{engine}")
        paths.setdefault(path, {})[route.method.lower()] = _describe(route, components)
    for schema in components.values():
        for field in schema["properties"].values():
            field.pop("default", None)  # generators of clients take a field that has one to be required
    return {
        "openapi": "3.1.0",
        "info": {
            "title": "Quantik tablebase",
            "version": VERSION,
            "license": {"name": "MIT", "identifier": "MIT"},
        },
        "paths": with_named_enums(paths),
        "components": {"schemas": with_named_enums(components) | NAMED_ENUMS},
    }
