"""Our own server: granian, a gateway to the Flask app, and their processes. It does not import Numba."""

from .processes import AppFactory, serve
from .sockets import claimed

__all__ = ["AppFactory", "claimed", "serve"]
