"""The server's address and sockets."""

import errno
import os
import socket
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from granian.net import SocketSpec  # type: ignore[attr-defined]

from ..runtime.errors import QuantikError

STALL_SECONDS = 10
_CONNECT_SECONDS = 0.2  # Windows takes seconds to refuse a connection.


class ServeError(QuantikError):
    """The server cannot start, or cannot go on."""

    code = "serve_error"


def _reachable(host: str) -> str:
    return {"0.0.0.0": "127.0.0.1", "::": "::1"}.get(host, host)


def url_of(host: str, port: int) -> str:
    host = _reachable(host)
    return f"http://[{host}]:{port}" if ":" in host else f"http://{host}:{port}"


def is_answering(host: str, port: int) -> bool:
    try:
        socket.create_connection((_reachable(host), port), _CONNECT_SECONDS).close()
    except OSError:
        return False
    return True


def _bind_alone(host: str, port: int) -> socket.socket:
    try:
        family, *_, address = min(socket.getaddrinfo(host, port, type=socket.SOCK_STREAM))  # IPv4 first
        with socket.create_server(address, family=family) as trial:
            address = trial.getsockname()  # Linux keeps only a port that was asked for by its number
        # Windows and macOS let us bind 127.0.0.1 while another program listens on 0.0.0.0.
        if is_answering(*address[:2]):
            raise OSError(errno.EADDRINUSE, "something answers")
        return socket.create_server(address, family=family)
    except (OSError, UnicodeError) as error:
        is_taken = getattr(error, "errno", None) == errno.EADDRINUSE
        reason = "the port is already in use; choose another with --port" if is_taken else error
        raise ServeError(f"cannot serve on {host}:{port}: {reason}") from None


@contextmanager
def claimed(host: str, port: int) -> Iterator[tuple[str, int]]:
    """The IP address and port to serve on. Port 0 picks a free one.

    granian's sockets share a taken port in silence. On Linux the claim stays bound without listening, which
    lets in our workers' sockets and no other claim.
    """
    with _bind_alone(host, port) as claim:
        address = claim.getsockname()[:2]
        if sys.platform == "linux":
            claim.setsockopt(socket.SOL_SOCKET, socket.SO_REUSEADDR, 0)
            claim.setsockopt(socket.SOL_SOCKET, socket.SO_REUSEPORT, 1)
            claim.shutdown(socket.SHUT_RD)
        else:
            claim.close()
        yield address


def _listener(host: str, port: int, backlog: int) -> Any:
    """A socket whose connections the system closes when a client takes nothing for a while."""
    listener = SocketSpec(host, port, backlog).build()
    with socket.socket(fileno=os.dup(listener.get_fd())) as view:
        view.setsockopt(socket.IPPROTO_TCP, socket.TCP_USER_TIMEOUT, 1000 * STALL_SECONDS)
    return listener


class OwnListener(tuple[str, int, int]):
    """Arrives in each worker as a socket of its own, so that the system spreads connections evenly."""

    def __reduce__(self) -> tuple[Any, ...]:
        return _listener, tuple(self)
