"""Opening the API to pages on any origin. Flask-CORS would cost a sixth of the request rate."""

from collections.abc import Iterable
from typing import Any
from wsgiref.types import StartResponse, WSGIApplication, WSGIEnvironment

from flask import Flask, Response, request

from .responses import error_response

Headers = list[tuple[str, str]]

_EVERY_RESPONSE = {
    name.lower(): (name, value)
    for name, value in (
        ("Access-Control-Allow-Origin", "*"),
        ("Access-Control-Expose-Headers", "ETag, Retry-After"),
        ("X-Content-Type-Options", "nosniff"),
    )
}
_PREFLIGHT = {
    "Access-Control-Allow-Methods": "GET, HEAD, POST, OPTIONS",
    "Access-Control-Allow-Headers": "Content-Type, If-None-Match, Authorization, *",
    "Access-Control-Max-Age": "86400",
}


def _answer_unrouted(error: Exception) -> Response:
    """No route of ours takes OPTIONS. A preflight passes for any path, so that a page can read a 404."""
    return Response(status=204, headers=_PREFLIGHT) if request.method == "OPTIONS" else error_response(error)


def _with_default_headers(app: WSGIApplication) -> WSGIApplication:
    """After all of a host's hooks, add the headers that it has not: browsers refuse two allowed origins."""

    def open_app(environ: WSGIEnvironment, start_response: StartResponse) -> Iterable[bytes]:
        def start(status: str, headers: Headers, *exception: Any) -> Any:
            missing = _EVERY_RESPONSE.copy()
            for name, _ in headers:
                missing.pop(name.lower(), None)
            return start_response(status, [*headers, *missing.values()], *exception)

        return app(environ, start)

    return open_app


def allow_any_origin(app: Flask) -> None:
    for status in 404, 405:
        app.register_error_handler(status, _answer_unrouted)
    app.wsgi_app = _with_default_headers(app.wsgi_app)  # type: ignore[method-assign,assignment]
