"""An agent behind a URL that speaks the engine protocol."""

import socket
import weakref
from collections.abc import Iterator
from http.client import HTTPConnection, HTTPException, HTTPSConnection
from urllib.parse import urlsplit

import msgspec

from ...game import Move, Position
from ...runtime.errors import quoted
from ..errors import AgentError
from ..opponents.protocol import EngineConfig, EngineRequest
from .asking import Strategy

_LARGEST_ANSWER = 1 << 20

# The protocol allows no negative seed, and every language holds one below this exactly.
_SEED_LIMIT = 1 << 31


class _EngineAnswer(msgspec.Struct):
    action_index: int


def _acknowledge(connection: HTTPConnection) -> None:
    """A server that writes its answer in parts, as http.server does, waits 40 ms for a delayed ACK."""
    if connection.sock and hasattr(socket, "TCP_QUICKACK"):
        connection.sock.setsockopt(socket.IPPROTO_TCP, socket.TCP_QUICKACK, 1)


def remote_agent(url: str, seeds: Iterator[int], timeout: float) -> Strategy:
    try:
        parts = urlsplit(url)
        connect = HTTPSConnection if parts.scheme == "https" else HTTPConnection
        connection = connect(parts.netloc, timeout=timeout)
    except (ValueError, HTTPException) as error:
        raise AgentError(f"{quoted(url)} is not a usable URL: {error}") from None
    target = parts._replace(scheme="", netloc="", fragment="").geturl()

    def post(request: EngineRequest) -> tuple[int, bytes]:
        connection.request("POST", target, msgspec.json.encode(request), {"Content-Type": "application/json"})
        _acknowledge(connection)
        response = connection.getresponse()
        _acknowledge(connection)
        return response.status, response.read(_LARGEST_ANSWER)

    def strategy(position: Position, last_move: Move | None) -> int:
        legal = [move.action_index for move in position.legal_moves()]
        config = EngineConfig(next(seeds) % _SEED_LIMIT)
        request = EngineRequest("engine-request.v1", position.qfen, position.side_to_move, legal, config)
        try:
            try:
                status, content = post(request)
            except ConnectionError:  # a server may close a connection that we kept open
                connection.close()
                status, content = post(request)
        except (OSError, HTTPException) as error:
            raise AgentError(f"{url} gave no move: {error}") from None
        problem = ""
        if status == 200:
            try:
                return msgspec.json.decode(content, type=_EngineAnswer).action_index
            except (ValueError, RecursionError) as error:
                problem = f", but gave no move ({error})"
        raise AgentError(
            f"{url} answered {status}{problem}: {content[:300].decode(errors='replace').strip()!r}"
        )

    weakref.finalize(strategy, connection.close)
    return strategy
