"""A request's body: gathered on the event loop, within a deadline, and then read by the app."""

import asyncio
import io
from contextlib import suppress
from typing import Any

from granian.rsgi import RSGIReadError
from werkzeug.exceptions import BadRequest, HTTPException, RequestTimeout

BODY_SECONDS = 30
_DRAIN_SECONDS = 5


class Body(io.RawIOBase):
    """What has been read is freed. Reading a refused body raises, so the app words the refusal as its own."""

    def __init__(self, reader: Any) -> None:
        self._reader, self._has_ended = reader, False
        self._unread = bytearray()
        self._refusal: HTTPException | None = None
        self.size = 0

    async def gather(self, limit: int) -> None:
        """Until the body ends or passes the limit."""
        try:
            async with asyncio.timeout(BODY_SECONDS):
                while not self._has_ended and self.size <= limit:
                    chunk, self._has_ended = await self._reader.read()
                    self._unread += chunk
                    self.size += len(chunk)
        except TimeoutError:
            raise RequestTimeout(f"the body did not arrive in {BODY_SECONDS} seconds") from None
        except RSGIReadError:
            raise BadRequest("the body broke off") from None

    def refuse(self, refusal: HTTPException) -> None:
        self._unread, self._refusal = bytearray(), refusal

    def readable(self) -> bool:
        return True

    def readinto(self, buffer: Any) -> int:
        if self._refusal:
            raise self._refusal
        count = min(len(buffer), len(self._unread))
        buffer[:count] = self._unread[:count]
        del self._unread[:count]
        return count

    async def drain(self) -> None:
        """Drop what the app has not read, and let the client finish sending.

        Most clients cannot read an answer until they have sent their whole body.
        """
        self._unread = bytearray()  # A failed request may stay in memory until the next garbage collection.
        if not self._has_ended:
            with suppress(TimeoutError, RSGIReadError):
                async with asyncio.timeout(_DRAIN_SECONDS):
                    async for _ in self._reader:
                        pass
