"""The explorer's files."""

from pathlib import Path

from flask import Response, request
from werkzeug.exceptions import NotFound

from .responses import Lifetime, respond

CONTENT_SECURITY_POLICY = (
    "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; connect-src 'self'; "
    "base-uri 'none'; form-action 'none'; frame-ancestors 'none'"
)

_TYPES = {".html": "text/html", ".css": "text/css", ".js": "text/javascript", ".svg": "image/svg+xml"}
_FILES = {
    file.name: (file.read_bytes(), f"{_TYPES[file.suffix]}; charset=utf-8")
    for file in Path(__file__).with_name("explorer").iterdir()
    if file.suffix in _TYPES
}


def explorer_file(name: str = "index.html") -> Response:
    if name not in _FILES:
        raise NotFound
    content, content_type = _FILES[name]
    response = respond(request, content, Lifetime.RELEASE, content_type)
    response.headers["Content-Security-Policy"] = CONTENT_SECURITY_POLICY
    return response
