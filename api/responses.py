"""Writing responses: caching and errors."""

import logging
import zlib
from collections.abc import Iterator
from typing import NewType

import msgspec
from flask import Request, Response
from werkzeug.exceptions import HTTPException

from ..game import NotationError
from ..play import UnknownEngineError, UnknownPersonalityError
from ..runtime.errors import QuantikError
from .bodies import ErrorBody

JSON = "application/json"
SVG = "image/svg+xml"

Svg = NewType("Svg", str)

_STATUS_BY_ERROR = {NotationError: 400, UnknownPersonalityError: 400, UnknownEngineError: 404}
_CODE_BY_STATUS = {413: "too_large"}

# These are values of Cache-Control. An address fixes its answer only if it names its rules.
KEEP_FOR_A_DAY = "public, max-age=86400"
REVALIDATE = "no-cache"
NEVER_KEEP = "no-store"


def respond(request: Request, content: bytes, caching: str, content_type: str = JSON) -> Response:
    response = Response(content, content_type=content_type)
    response.headers.add("Cache-Control", caching)
    if caching != NEVER_KEEP:
        response.headers.add("ETag", f'"{zlib.crc32(content):08x}-{len(content)}"')
        if "HTTP_IF_NONE_MATCH" in request.environ:
            response.make_conditional(request)
    return response


def respond_in_parts(parts: Iterator[bytes]) -> Response:
    return Response(parts, headers={"Cache-Control": NEVER_KEEP}, content_type=JSON)


def error_response(error: Exception) -> Response:
    """The JSON answer for an error of the library, an HTTP error or an unexpected failure."""
    headers = []
    if isinstance(error, QuantikError):
        status = next((status for kind, status in _STATUS_BY_ERROR.items() if isinstance(error, kind)), 422)
        data = {name: value for name, value in vars(error).items() if value is not None}
        body = ErrorBody(str(error), error.code, **data)
    elif isinstance(error, HTTPException):
        status, headers = error.code or 500, error.get_headers()
        code = _CODE_BY_STATUS.get(status) or error.name.lower().replace(" ", "_")
        body = ErrorBody(str(error.description), code)
    else:
        logging.getLogger(__name__).error("a request failed", exc_info=error)
        status, body = 500, ErrorBody("the server failed; its log has the details", "internal_error")
    headers.append(("Cache-Control", NEVER_KEEP))
    return Response(msgspec.json.encode(body), status, headers, content_type=JSON)
