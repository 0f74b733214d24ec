"""Running a WSGI app on granian's event loop, in bounded time and memory whatever clients do.

granian has no timeout for reading a body (emmett-framework/granian#728). In its own WSGI mode each client
that stalls mid-body therefore holds a thread, and enough threads to outlast them slow every request. Here
the loop gathers a body, with a deadline, before the app sees it. The app answers small requests in
microseconds, so those run on the loop itself. Large ones take turns for room and for one thread.
"""

import asyncio
from collections.abc import AsyncIterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import asynccontextmanager, suppress
from functools import partial
from typing import Any
from wsgiref.types import WSGIApplication, WSGIEnvironment

from granian.rsgi import RSGIProtocolClosed, Scope
from werkzeug.exceptions import HTTPException, ServiceUnavailable

from ..constants import MAX_BODY_BYTES
from .body import Body
from .wsgi import call, environ_of

QUEUE_SECONDS = 10
ANSWER_SECONDS = 120
_RETRY_SECONDS = 1

_SMALL_BODY_BYTES = 4 << 10
_ANSWER_BYTES = 1 << 20  # the parts of an answer that wait for its client
_ROOM_BYTES = 2 * (MAX_BODY_BYTES + _ANSWER_BYTES) + 2 * _ANSWER_BYTES  # two of the largest, and a lesser one


class _Room:
    """The bytes that large requests in flight may hold between them."""

    def __init__(self) -> None:
        self._free, self._changed = _ROOM_BYTES, asyncio.Condition()

    @asynccontextmanager
    async def taken(self, size: int) -> AsyncIterator[None]:
        try:
            async with asyncio.timeout(QUEUE_SECONDS), self._changed:
                await self._changed.wait_for(lambda: self._free >= size)
                self._free -= size
        except TimeoutError:
            raise ServiceUnavailable(
                "too many large requests are in flight; send this one again", retry_after=_RETRY_SECONDS
            ) from None
        try:
            yield
        finally:
            self._free += size
            async with self._changed:
                self._changed.notify_all()


class Gateway:
    """An RSGI app that serves a WSGI one."""

    def __init__(self, app: WSGIApplication) -> None:
        self._app, self._room = app, _Room()
        self._batch_thread = ThreadPoolExecutor(1)

    def _send_at_once(self, environ: WSGIEnvironment, protocol: Any) -> None:
        response = call(self._app, environ)
        protocol.write_bytes(*next(response), b"".join(response))

    async def _send_in_parts(self, environ: WSGIEnvironment, protocol: Any) -> None:
        response = call(self._app, environ)
        in_thread = partial(asyncio.get_running_loop().run_in_executor, self._batch_thread)
        writer = protocol.writer(*await in_thread(next, response))
        is_whole = False
        try:
            with suppress(RSGIProtocolClosed, TimeoutError):
                async with asyncio.timeout(ANSWER_SECONDS):
                    while (part := await in_thread(next, response, None)) is not None:
                        await writer.write_bytes(part)
                is_whole = True
        finally:
            if not is_whole:
                writer.abort()  # or the client would take a part for the whole
            await in_thread(response.close)

    async def _answer_with_body(self, environ: WSGIEnvironment, protocol: Any, body: Body) -> None:
        size = int(environ.get("CONTENT_LENGTH", MAX_BODY_BYTES))
        if size <= MAX_BODY_BYTES:  # else the app refuses it unread
            await body.gather(_SMALL_BODY_BYTES)
        if body.size <= _SMALL_BODY_BYTES:
            self._send_at_once(environ, protocol)
            return
        async with self._room.taken(size + _ANSWER_BYTES):
            await body.gather(MAX_BODY_BYTES)
            await self._send_in_parts(environ, protocol)

    async def __rsgi__(self, scope: Scope, protocol: Any) -> None:
        environ = environ_of(scope)
        if "CONTENT_LENGTH" not in environ and "HTTP_TRANSFER_ENCODING" not in environ:
            self._send_at_once(environ, protocol)
            return
        body = environ["wsgi.input"] = Body(protocol.reader())
        try:
            await self._answer_with_body(environ, protocol, body)
        except HTTPException as refusal:
            body.refuse(refusal)
            self._send_at_once(environ, protocol)
        await body.drain()
