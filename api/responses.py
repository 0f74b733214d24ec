"""Writing responses: JSON, caching, errors and CORS."""

import logging
import zlib
from collections.abc import Iterable
from http import HTTPStatus
from typing import Any
from wsgiref.types import StartResponse, WSGIApplication, WSGIEnvironment

import msgspec
from flask import Response
from werkzeug.exceptions import HTTPException, MethodNotAllowed
from werkzeug.http import parse_etags

from ..game import NotationError, QuantikError
from ..play import UnknownEngineError, UnknownPersonalityError
from .bodies import ErrorBody

Headers = list[tuple[str, str]]

_STATUS_LINES = {status.value: f"{status.value} {status.phrase}" for status in HTTPStatus}
_STATUS_BY_ERROR = {NotationError: 400, UnknownPersonalityError: 400, UnknownEngineError: 404}
_CODE_BY_STATUS = {400: "bad_request", 404: "not_found", 405: "method_not_allowed", 413: "too_large"}

_EVERY_RESPONSE = [
    ("Access-Control-Allow-Origin", "*"),
    ("Access-Control-Expose-Headers", "ETag"),
    ("X-Content-Type-Options", "nosniff"),
]
_NO_STORE = "Cache-Control", "no-store"
_PREFLIGHT = [
    ("Access-Control-Allow-Methods", "GET, HEAD, POST, OPTIONS"),
    ("Access-Control-Allow-Headers", "Content-Type, If-None-Match, Authorization, *"),
    ("Access-Control-Max-Age", "86400"),
]


class JsonResponse(Response):
    """A finished JSON answer, only to be sent.

    It skips the base class's header bookkeeping, which takes longer than looking up every move.
    """

    def __init__(self, body: object, *, cacheable: bool = True, status: int = 200) -> None:
        self._content = msgspec.json.encode(body)
        self._cacheable = cacheable
        self._status_code = status
        self.extra_headers: Headers = []

    def __call__(self, environ: WSGIEnvironment, start_response: StartResponse) -> Iterable[bytes]:
        content, headers = self._content, self.extra_headers
        if self._cacheable:
            tag = f"{zlib.crc32(content):08x}-{len(content)}"
            headers += ("Cache-Control", "public, max-age=86400"), ("ETag", f'"{tag}"')
            if (known := environ.get("HTTP_IF_NONE_MATCH")) and parse_etags(known).contains_weak(tag):
                start_response(_STATUS_LINES[304], headers)
                return []
        else:
            headers.append(_NO_STORE)
        headers += ("Content-Type", "application/json"), ("Content-Length", str(len(content)))
        start_response(_STATUS_LINES[self._status_code], headers)
        return [] if environ["REQUEST_METHOD"] == "HEAD" else [content]


def streamed_json(parts: Iterable[bytes]) -> Response:
    return Response(parts, headers=[_NO_STORE], mimetype="application/json")


def error_response(error: Exception) -> JsonResponse:
    """The one place where errors become statuses."""
    if isinstance(error, QuantikError):
        status = next((status for kind, status in _STATUS_BY_ERROR.items() if isinstance(error, kind)), 422)
        body = ErrorBody(str(error), error.code)
    elif isinstance(error, HTTPException):
        status = error.code or 500
        body = ErrorBody(str(error.description), _CODE_BY_STATUS.get(status, HTTPStatus(status).name.lower()))
    else:
        logging.getLogger(__name__).error("a request failed", exc_info=error)
        status, body = 500, ErrorBody("the server failed; its log has the details", "internal_error")
    response = JsonResponse(body, cacheable=False, status=status)
    if isinstance(error, MethodNotAllowed):
        response.extra_headers.append(("Allow", ", ".join(sorted(error.valid_methods or ()))))
    return response


def with_cors(app: WSGIApplication) -> WSGIApplication:
    """Open every response to every origin, and answer preflights for any path so that 404s can be read."""

    def open_app(environ: WSGIEnvironment, start_response: StartResponse) -> Iterable[bytes]:
        def start(status: str, headers: Headers, *exception: Any) -> Any:
            return start_response(status, headers + _EVERY_RESPONSE, *exception)

        if environ["REQUEST_METHOD"] == "OPTIONS" and "HTTP_ACCESS_CONTROL_REQUEST_METHOD" in environ:
            start(_STATUS_LINES[204], _PREFLIGHT)
            return []
        return app(environ, start)

    return open_app
