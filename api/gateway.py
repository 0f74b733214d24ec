"""Running a WSGI app on granian's event loop.

Under granian's own WSGI mode, each client that stalls mid-body holds a thread, and enough threads to
outlast such clients slow every request. Here the loop gathers a body, with a deadline, before the app
sees it. The app answers in microseconds, so it then runs on the loop itself.
"""

import asyncio
import io
import sys
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from typing import Any
from wsgiref.types import WSGIApplication, WSGIEnvironment

from granian.rsgi import RSGIReadError, Scope
from werkzeug.exceptions import BadRequest, RequestTimeout

from .inputs import MAX_BODY_BYTES
from .responses import Headers, error_response, with_cors

_BODY_SECONDS = 30
_DRAIN_SECONDS = 5
_SMALL_BODY_BYTES = 16 << 10

_SHARED_ENVIRON = {
    "SCRIPT_NAME": "",
    "SERVER_NAME": "localhost",
    "SERVER_PORT": "80",
    "SERVER_PROTOCOL": "HTTP/1.1",
    "wsgi.version": (1, 0),
    "wsgi.url_scheme": "http",
    "wsgi.errors": sys.stderr,
    "wsgi.input": io.BytesIO(),
    "wsgi.input_terminated": True,
    "wsgi.multithread": True,
    "wsgi.multiprocess": True,
    "wsgi.run_once": False,
}


def _environ_of(scope: Scope) -> WSGIEnvironment:
    environ = _SHARED_ENVIRON.copy()
    environ["REQUEST_METHOD"] = scope.method
    environ["PATH_INFO"] = scope.path.encode().decode("latin-1")
    environ["QUERY_STRING"] = scope.query_string
    for name, value in scope.headers.items():
        prefix = "" if name in ("content-length", "content-type") else "HTTP_"
        environ[prefix + name.upper().replace("-", "_")] = value
    return environ


def _run(app: WSGIApplication, environ: WSGIEnvironment) -> tuple[int, Headers, bytes]:
    started: list[Any] = []
    chunks = app(environ, lambda *response: started.extend(response))  # type: ignore[arg-type]
    try:
        content = b"".join(chunks)
    finally:
        if hasattr(chunks, "close"):
            chunks.close()
    return int(started[0][:3]), started[1], content


async def _gather(reader: Any, body: io.BytesIO) -> bool:
    """Read until the body ends or passes the limit, and say whether it ended."""
    ended = False
    async with asyncio.timeout(_BODY_SECONDS):
        while not ended and body.tell() <= MAX_BODY_BYTES:
            chunk, ended = await reader.read()
            body.write(chunk)
    return ended


async def _drain(reader: Any) -> None:
    """Let a client finish sending what we refused: most cannot read the answer until they have."""
    with suppress(TimeoutError, RSGIReadError):
        async with asyncio.timeout(_DRAIN_SECONDS):
            async for _ in reader:
                pass


class Gateway:
    """An RSGI app that serves a WSGI one."""

    def __init__(self, app: WSGIApplication) -> None:
        self._app = app
        # One at a time, so that batches neither hold up small requests nor pile up in memory.
        self._batch_thread = ThreadPoolExecutor(1)

    async def __rsgi__(self, scope: Scope, protocol: Any) -> None:
        environ = _environ_of(scope)
        if scope.method != "POST":
            protocol.write_bytes(*_run(self._app, environ))
            return
        reader, body, ended, app = protocol.reader(), io.BytesIO(), False, self._app
        try:
            if int(environ.get("CONTENT_LENGTH", 0)) <= MAX_BODY_BYTES:
                ended = await _gather(reader, body)
        except TimeoutError:
            app = with_cors(
                error_response(RequestTimeout(f"the body did not arrive in {_BODY_SECONDS} seconds"))
            )
        except RSGIReadError:
            app = with_cors(error_response(BadRequest("the body broke off")))
        is_small = body.tell() <= _SMALL_BODY_BYTES
        body.seek(0)
        environ["wsgi.input"] = body
        if is_small:
            protocol.write_bytes(*_run(app, environ))
        else:
            answer = self._batch_thread.submit(_run, app, environ)
            protocol.write_bytes(*await asyncio.wrap_future(answer))
        if not ended:
            await _drain(reader)
