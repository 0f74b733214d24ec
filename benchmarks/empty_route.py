"""The baseline for HTTP: a Flask app that answers everything with nothing."""

from flask import Flask, request

from quantik_tablebase.server.processes import serve
from quantik_tablebase.server.sockets import claimed


def empty_app() -> Flask:
    app = Flask(__name__)
    app.add_url_rule("/v1/position", "get", lambda: "")
    app.add_url_rule("/v1/positions", "post", lambda: request.get_data()[:0], methods=["POST"])
    return app


if __name__ == "__main__":
    with claimed("127.0.0.1", 0) as address:
        serve(empty_app, address, lambda url: print(url, flush=True), workers=2)
