"""The address that the server takes, and the sockets that its workers listen on."""

import errno
import os
import socket
from typing import Any

from granian.net import SocketSpec  # type: ignore[attr-defined]

from ..runtime import QuantikError

STALL_SECONDS = 10


class ServeError(QuantikError):
    """The server cannot start."""

    code = "serve_error"


def claim_address(host: str, port: int) -> tuple[str, int]:
    """The IP address and port to serve on. Port 0 picks a free one.

    granian would share a taken port in silence, so this tries a bind of its own.
    """
    try:
        family, *_, address = min(socket.getaddrinfo(host, port, type=socket.SOCK_STREAM))  # IPv4 first
        with socket.create_server(address, family=family) as trial:
            bound_host, bound_port, *_ = trial.getsockname()
            return bound_host, bound_port
    except (OSError, UnicodeError) as error:
        is_taken = getattr(error, "errno", None) == errno.EADDRINUSE
        reason = "the port is already in use; choose another with --port" if is_taken else error
        raise ServeError(f"cannot serve on {host}:{port}: {reason}") from None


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
