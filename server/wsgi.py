"""Calling a WSGI app as PEP 3333 has it, for a request that granian has read."""

import io
import sys
from collections.abc import Generator
from functools import lru_cache
from typing import Any
from wsgiref.types import WSGIApplication, WSGIEnvironment

from granian.rsgi import Scope

Headers = list[tuple[str, str]]

_SHARED_ENVIRON = {
    "SCRIPT_NAME": "",
    "wsgi.version": (1, 0),
    "wsgi.url_scheme": "http",
    "wsgi.errors": sys.stderr,
    "wsgi.input_terminated": True,
    "wsgi.multithread": True,
    "wsgi.multiprocess": True,
    "wsgi.run_once": False,
}
_PROTOCOLS = {"1": "HTTP/1.0", "1.1": "HTTP/1.1"}


@lru_cache(maxsize=256)
def _key_of(header: str) -> str:
    prefix = "" if header in ("content-length", "content-type") else "HTTP_"
    return prefix + header.upper().replace("-", "_")


def environ_of(scope: Scope) -> WSGIEnvironment:
    """With an empty body. granian leaves out any header whose value is not ASCII."""
    environ = _SHARED_ENVIRON.copy()
    environ["REQUEST_METHOD"] = scope.method
    environ["PATH_INFO"] = scope.path.encode().decode("latin-1")
    environ["QUERY_STRING"] = scope.query_string.encode().decode("latin-1")
    environ["SERVER_PROTOCOL"] = _PROTOCOLS[scope.http_version]
    environ["SERVER_NAME"], _, environ["SERVER_PORT"] = scope.server.rpartition(":")
    environ["REMOTE_ADDR"] = scope.client.rpartition(":")[0].strip("[]")
    environ["wsgi.input"] = io.BytesIO()
    for name, value in scope.headers.items():
        if "_" in name:
            continue  # it would pass for the header with a hyphen
        key = _key_of(name)
        if key in environ and key != "CONTENT_LENGTH":
            value = f"{environ[key]}{'; ' if name == 'cookie' else ','}{value}"
        environ[key] = value
    return environ


def call(app: WSGIApplication, environ: WSGIEnvironment) -> Generator[Any, None, None]:
    """The status and headers as a pair, then each part of the content."""
    head: list[Any] = []
    written: list[bytes] = []
    is_sent = False

    def start_response(status: str, headers: Headers, exc_info: Any = None) -> Any:
        if is_sent:
            raise exc_info[1]
        head[:] = int(status[:3]), headers
        return written.append

    content = app(environ, start_response)
    try:
        parts = filter(None, content)
        written.append(next(parts, b""))  # an app may put off starting its response until now
        is_sent = True
        yield head
        yield b"".join(written)
        yield from parts
    finally:
        if hasattr(content, "close"):
            content.close()
