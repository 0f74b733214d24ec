"""Running a WSGI app on granian's event loop.

Under granian's own WSGI mode, each client that stalls mid-body holds a thread, and enough threads to
outlast such clients slow every request. Here the loop gathers a body, with a deadline, before the app
sees it. The app answers in microseconds, so it then runs on the loop itself.
"""

import asyncio
import io
import sys
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from typing import Any
from wsgiref.types import WSGIApplication, WSGIEnvironment

from granian.rsgi import RSGIProtocolClosed, RSGIReadError, Scope
from werkzeug.exceptions import BadRequest, RequestTimeout

from .inputs import MAX_BODY_BYTES
from .responses import error_response, with_cors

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


def _respond(app: WSGIApplication, environ: WSGIEnvironment) -> Iterator[Any]:
    """The status and headers as a pair, then each part of the content."""
    started: list[Any] = []
    chunks = app(environ, lambda *response: started.extend(response))  # type: ignore[arg-type]
    try:
        yield int(started[0][:3]), started[1]
        yield from chunks
    finally:
        if hasattr(chunks, "close"):
            chunks.close()


def _send_at_once(response: Iterator[Any], protocol: Any) -> None:
    protocol.write_bytes(*next(response), b"".join(response))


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
        # Off the loop, so that batches do not hold up small requests.
        self._batch_thread = ThreadPoolExecutor(1)

    async def _send_in_parts(self, response: Iterator[Any], protocol: Any) -> None:
        def advance() -> asyncio.Future[Any]:
            return asyncio.wrap_future(self._batch_thread.submit(next, response, None))

        writer = protocol.writer(*await advance())
        with suppress(RSGIProtocolClosed):
            while (part := await advance()) is not None:
                await writer.write_bytes(part)

    async def __rsgi__(self, scope: Scope, protocol: Any) -> None:
        environ = _environ_of(scope)
        if scope.method != "POST":
            _send_at_once(_respond(self._app, environ), protocol)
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
            _send_at_once(_respond(app, environ), protocol)
        else:
            await self._send_in_parts(_respond(app, environ), protocol)
        if not ended:
            await _drain(reader)
