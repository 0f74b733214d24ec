"""Apps for the gateway's tests. As a script, serves the one named, with short deadlines."""

import json
import sys
from functools import partial
from wsgiref.validate import validator

from flask import request

from quantik_tablebase import ensure_table
from quantik_tablebase.api import create_app
from quantik_tablebase.server import body, gateway, sockets
from quantik_tablebase.server.processes import serve

# The worker imports this file before it makes its socket.
body.BODY_SECONDS, gateway.QUEUE_SECONDS, sockets.STALL_SECONDS = 2, 0.5, 4

VARYING = {"SERVER_PORT", "SERVER_SOFTWARE", "REMOTE_PORT", "RAW_URI"}


@validator
def echo(environ, start_response):
    """Answers with its environment, and takes the liberties that PEP 3333 allows."""
    seen = {key: value for key, value in environ.items() if key.isupper() and key not in VARYING}
    seen["body"] = environ["wsgi.input"].read(1 << 20).decode()
    start_response("200 OK", [("Content-Type", "text/plain")])
    try:
        raise KeyError
    except KeyError:
        write = start_response("202 Accepted", [("Content-Type", "application/json")], sys.exc_info())
    write(b"[")
    yield b""
    yield json.dumps(seen).encode()
    yield b"]"


def failing():
    app = create_app(ensure_table(rules="no-repeats"))
    app.add_url_rule("/fault", "fault", lambda: 1 / 0)
    app.add_url_rule(
        "/late-fault", "late", lambda: (b"x" * (1 // step) for step in (1, 1, 0)), methods=["POST"]
    )
    inputs = []
    app.before_request(lambda: inputs.append(request.input_stream) if request.path == "/ignored" else None)
    app.add_url_rule("/left-unread", "left", lambda: {"bytes": len(inputs[-1]._unread)})
    return app


def make(name):
    return echo if name == "echo" else failing()


if __name__ == "__main__":
    with sockets.claimed("127.0.0.1", 0) as address:
        serve(partial(make, sys.argv[1]), address, lambda url: print("ready at", url, flush=True), 1)
