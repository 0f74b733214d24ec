"""Routes as typed functions. A function's Flask rule, parsing and OpenAPI entry follow from its signature.

    parameter    is given
    table        the table
    engine       the engine that the path names
    query        the query string, as the parameter's type; without one, any name is refused
    body         the JSON body, as the parameter's type

The function returns its answer's type, or `Annotated[Iterator[bytes], that type]` to send it in parts.
"""

from collections.abc import Callable
from typing import Any, get_type_hints

import msgspec
from flask import Request, Response
from flask import request as request_proxy

from ..lookup import Tablebase
from ..play import get_engine
from .inputs import Query, read_body, read_query, refuse_body
from .responses import respond, respond_in_parts


class Route:
    def __init__(self, method: str, path: str, is_fixed: bool, function: Callable[..., Any]) -> None:
        self.method, self.path, self.function, self._is_fixed = method, path, function, is_fixed
        types = get_type_hints(function, include_extras=True)
        self.query: type[Query] = types.get("query", Query)
        self.body: type | None = types.get("body")
        self.takes_engine, self._takes_query = "engine" in types, "query" in types
        self._in_parts = hasattr(types["return"], "__metadata__")
        self.answer: Any = types["return"].__metadata__[0] if self._in_parts else types["return"]

    def view_of(self, table: Tablebase) -> Callable[..., Response]:
        # Flask inspects a view on every request, and a plain function is the quickest to inspect.
        return lambda engine="": self._respond(table, engine)

    def _respond(self, table: Tablebase, engine: str) -> Response:
        request: Request = request_proxy._get_current_object()  # type: ignore[attr-defined]
        arguments: dict[str, object] = {"engine": get_engine(engine)} if self.takes_engine else {}
        query = read_query(self.query, request)
        if self._takes_query:
            arguments["query"] = query
        if self.body:
            arguments["body"] = read_body(self.body, request)
        else:
            refuse_body(request)
        answer = self.function(table, **arguments)
        if self._in_parts:
            return respond_in_parts(answer)
        is_random = getattr(query, "seed", 0) is None
        return respond(request, msgspec.json.encode(answer), self._is_fixed and not is_random)
