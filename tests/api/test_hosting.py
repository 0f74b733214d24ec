"""`create_app` as an ordinary Flask app, which its host may extend."""

import flask_cors
import pytest
from flask import request
from werkzeug.datastructures import WWWAuthenticate
from werkzeug.exceptions import TooManyRequests, Unauthorized

from quantik_tablebase import ensure_table
from quantik_tablebase.api import create_app

pytestmark = pytest.mark.usefixtures("table_path")

PATHS = ["/", "/v1/position", "/v1/position?qfen=x", "/v1/move/perfect", "/nothing"]


def test_hooks_see_and_change_every_response():
    app = create_app(ensure_table(rules="no-repeats"))

    @app.after_request
    def add_size(response):
        response.headers["X-Size"] = len(response.get_data())
        return response

    flask_cors.CORS(app)
    client = app.test_client()
    for path, status in zip(PATHS, [200, 200, 400, 200, 404], strict=True):
        response = client.get(path, headers={"Origin": "https://games.example"})
        assert (response.status_code, int(response.headers["X-Size"])) == (status, len(response.data))
        assert response.headers.getlist("Access-Control-Allow-Origin") == ["https://games.example"]


def test_a_hosts_errors_keep_their_headers_and_its_faults_are_a_500(caplog):
    app = create_app(ensure_table(rules="no-repeats"))
    errors = {
        "/v1/position": TooManyRequests(retry_after=7),
        "/v1/stats": Unauthorized(www_authenticate=WWWAuthenticate("bearer")),
        "/health": KeyError("secret"),
    }

    @app.before_request
    def refuse():
        raise errors[request.path]

    busy, locked, broken = map(app.test_client().get, errors)
    assert (busy.status_code, busy.headers["Retry-After"], busy.json["code"]) == (
        429,
        "7",
        "too_many_requests",
    )
    assert (locked.status_code, locked.headers["WWW-Authenticate"].strip()) == (401, "Bearer")
    assert (broken.status_code, broken.json["code"]) == (500, "internal_error")
    assert "secret" in caplog.text
    assert "secret" not in broken.text


def test_the_description_holds_under_a_sub_path():
    client = create_app(ensure_table(rules="no-repeats")).test_client()
    described = client.get("/openapi.json", base_url="http://localhost/games/quantik").json
    assert described["servers"] == [{"url": "/games/quantik"}]
