"""Routes as typed functions. A function's Flask rule, parsing and OpenAPI entry follow from its signature.

    parameter    is given
    table        the table for the rules that the question names
    tables       all the tables that are served
    engine       the engine that the path names
    query        the query string, as the parameter's type; without this parameter, only `rules` is allowed
    body         the JSON body, as the parameter's type

The function returns its answer's type, or `Annotated[Iterator[bytes], that type]` to send it in parts.
The answer is sent as JSON, unless its type is `Svg`.
"""

from collections.abc import Callable
from typing import Any, get_type_hints

import msgspec
from flask import Request, Response
from flask import request as request_proxy
from werkzeug.exceptions import BadRequest

from ..constants import Rules
from ..lookup.tables import Tables
from ..play import get_engine
from .inputs import Query, read_body, read_query, refuse_body
from .responses import KEEP_FOR_A_DAY, NEVER_KEEP, REVALIDATE, SVG, Svg, respond, respond_in_parts


def _named_rules(query: Query, body: object) -> Rules | None:
    in_body: Rules | None = getattr(body, "rules", None)
    if in_body and query.rules and in_body != query.rules:
        raise BadRequest(f"the URL names the {query.rules} rules, but the body names the {in_body} rules")
    return in_body or query.rules or None


class Route:
    """A route `is_repeatable` if the same request always gets the same answer, given any `seed` it takes."""

    def __init__(self, method: str, path: str, is_repeatable: bool, function: Callable[..., Any]) -> None:
        self.method, self.path, self.function, self._is_repeatable = method, path, function, is_repeatable
        types = get_type_hints(function, include_extras=True)
        returned = types.pop("return")
        self._parameters = list(types)
        self.query: type[Query] = types.get("query", Query)
        self.body: type | None = types.get("body")
        self.takes_engine = "engine" in types
        self._in_parts = hasattr(returned, "__metadata__")
        self.answer: Any = returned.__metadata__[0] if self._in_parts else returned

    def view_of(self, tables: Tables) -> Callable[..., Response]:
        # Flask inspects a view on every request, and a plain function is the quickest to inspect.
        return lambda engine="": self._respond(tables, engine)

    def _caching(self, query: Query) -> str:
        is_unseeded = getattr(query, "seed", 0) is None
        if is_unseeded or not self._is_repeatable:
            return NEVER_KEEP
        return KEEP_FOR_A_DAY if query.rules else REVALIDATE

    def _respond(self, tables: Tables, engine_name: str) -> Response:
        request: Request = request_proxy._get_current_object()  # type: ignore[attr-defined]
        engine = get_engine(engine_name) if self.takes_engine else None
        query = read_query(self.query, request)
        body: object = None
        if self.body:
            body = read_body(self.body, request)
        else:
            refuse_body(request)
        rules = _named_rules(query, body)
        table = tables.for_rules(rules) if rules or "table" in self._parameters else None
        offered = {"table": table, "tables": tables, "engine": engine, "query": query, "body": body}
        answer = self.function(*map(offered.get, self._parameters))
        if self._in_parts:
            return respond_in_parts(answer)
        if self.answer is Svg:
            return respond(request, answer.encode(), self._caching(query), SVG)
        return respond(request, msgspec.json.encode(answer), self._caching(query))
