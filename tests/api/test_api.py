"""A test that takes `api` runs against `quantik serve` and against `create_app` under gunicorn."""

import json
import socket
import subprocess
from urllib.parse import quote

import pytest
from support import CLASH, EMPTY, KNOWN_ANSWERS, MIRROR_GAME, OPENED, python_command, under_gunicorn

from quantik_tablebase import ensure_table
from quantik_tablebase.api import create_app
from quantik_tablebase.game import Game, Position
from quantik_tablebase.play import ENGINES

pytestmark = pytest.mark.usefixtures("table_path")

FINISHED = Game(MIRROR_GAME).position.qfen
LIMIT = 8 << 20


@pytest.fixture(scope="session")
def gunicorn(table_path):
    with under_gunicorn("quantik_tablebase.api:create_app()") as running:
        yield running


@pytest.fixture(params=["server", "gunicorn"])
def api(request):
    return request.getfixturevalue(request.param)


def engine_request(qfen=OPENED, **changes):
    position = Position(qfen)
    legal = [move.action_index for move in position.legal_moves()]
    fields = {"qfen": qfen, "side_to_move": position.side_to_move, "legal_action_indices": legal}
    return {"schema": "engine-request.v1", **fields, **changes}


def test_known_answers(api):
    for known in KNOWN_ANSWERS:
        body, position = api.get(f"/v1/position?qfen={known['qfen']}"), Position(known["qfen"])
        assert (body["qfen"], body["status"], body["plies"]) == (
            known["qfen"],
            known["status"],
            known["plies"],
        )
        assert [(move["move"], move["plies"]) for move in body["moves"]] == list(known["moves"].items())
        assert all(move["qfen"] == position.play(move["action_index"]).qfen for move in body["moves"])


def test_moves_are_played_from_the_qfen(api):
    body = api.get("/v1/position?%71fen=A...+....+....%0A....&moves=bb2,Cc1+Dd2%20Aa2,Bb1,Cc2&_=1")
    assert (body["qfen"], body["zones"], body["remaining"]) == (FINISHED, [[4, 5, 6, 7]], "BBDDaaccd")


@pytest.mark.parametrize("path", ["/v1/position", "/v1/move/perfect", "/v1/puzzle"])
def test_a_question_in_the_body_of_a_get_is_refused(api, path):
    for body in f"qfen={OPENED}", {"qfen": OPENED}, [b"qfen=", OPENED.encode()]:
        refusal = api.request(path, body, method="GET")
        assert (refusal.status, "put the question in the URL" in refusal.json["error"]) == (400, True)
    assert [api.request(path, body, method="GET").status for body in ("", "{}", "{ }\n")] == [200] * 3


@pytest.mark.parametrize("name", ["qfen", "board", "to_move", "rules"])
def test_null_is_not_a_missing_parameter(server, name):
    assert server.request(f"/v1/position?{name}=null").status == 400


def test_mainline(api):
    moves = api.get("/v1/mainline")["moves"]
    assert [move["plies"] for move in moves] == list(range(10, 0, -1))
    assert [move["qfen"] for move in moves] == [
        p.qfen for p in Game(move["move"] for move in moves).positions[1:]
    ]


def test_a_bad_batch_entry_gets_its_own_error(api):
    first, clash, noise, last = api.request(
        "/v1/positions", {"qfens": [EMPTY, CLASH, "é", f" {OPENED}"]}
    ).json["results"]
    assert first == {"qfen": EMPTY, "outcome": "loss", "plies": 10}
    assert last == {"qfen": OPENED, "outcome": "win", "plies": 9}
    assert (clash["qfen"], clash["code"], noise["code"]) == (CLASH, "illegal_position", "bad_notation")


def test_a_batch_may_reach_both_limits(api):
    body = json.dumps({"qfens": ['"\\', *[OPENED] * 99_999]}).ljust(LIMIT).encode()
    for sent in body, iter([body]):
        results = api.request("/v1/positions", sent).json["results"]
        assert (len(results), results[-1]["plies"]) == (100_000, 9)


def test_an_oversized_body_is_refused_unread(api):
    with socket.create_connection(("127.0.0.1", api.port), timeout=10) as client:
        client.sendall(b"POST /v1/positions HTTP/1.1\r\nHost: x\r\nContent-Length: 999999999\r\n\r\n")
        assert client.recv(100).startswith(b"HTTP/1.1 413")


ERRORS = [
    ("/v1/position?qfen=x", None, 400, "bad_notation"),
    ("/v1/position?qfen=%ff", None, 400, "bad_notation"),
    (f"/v1/position?fen={OPENED}", None, 400, "bad_request"),
    ("/v1/position?moves=Aa1&moves=Bb2", None, 400, "bad_request"),
    (f"/v1/position?qfen={CLASH}", None, 422, "illegal_position"),
    ("/v1/mainline?moves=Aa1,Ab1", None, 422, "illegal_move"),
    ("/v1/stats?foo=1", None, 400, "bad_request"),
    (f"/v1/position?board={OPENED}", None, 400, "bad_request"),
    (f"/v1/position?board={OPENED}&to_move=white", None, 400, "bad_notation"),
    (f"/v1/position?qfen={OPENED}&to_move=lower", None, 400, "bad_request"),
    (f"/v1/position?qfen={OPENED}&board={OPENED}&to_move=lower", None, 400, "bad_request"),
    (f"/v1/position?board={OPENED}&to_move=upper", None, 422, "illegal_position"),
    ("/v1/position?moves=Aa1,21", None, 400, "bad_notation"),
    ("/v1/card", None, 422, "bad_seat"),
    ("/v1/move/perfect?seed=x", None, 400, "bad_request"),
    ("/v1/move/perfect?personality=poet", None, 400, "unknown_personality"),
    (f"/v1/move/perfect?qfen={FINISHED}", None, 422, "game_over"),
    ("/v1/move/nobody", None, 404, "unknown_engine"),
    ("/v1/puzzle?plies=4", None, 422, "no_puzzle"),
    ("/v1//nothing", None, 404, "not_found"),
    ("/v1/positions", None, 405, "method_not_allowed"),
    ("/v1/position", "", 405, "method_not_allowed"),
    ("/v1/positions", "", 400, "bad_request"),
    ("/v1/positions", b"\xff", 400, "bad_request"),
    ("/v1/positions", b'{"qfens":["\xff"]}', 400, "bad_request"),
    ("/v1/positions", {"qfens": [], "bestMoves": True}, 400, "bad_request"),
    ("/v1/positions", {"qfens": [1]}, 400, "bad_request"),
    ("/v1/positions", {"qfens": EMPTY}, 400, "bad_request"),
    ("/v1/positions", '{"qfens":' + "[" * 200_000, 400, "bad_request"),
    ("/v1/positions", '{"other":' + "[" * 200_000, 400, "bad_request"),
    ("/v1/positions", {"qfens": [""] * 100_001}, 413, "too_large"),
    ("/v1/positions", {"qfens": [""] * 2_000_000}, 413, "too_large"),
    ("/v1/positions", [b'{"qfens":[]}'.ljust(LIMIT), b" "], 413, "too_large"),
    ("/v1/move/nobody", engine_request(), 404, "unknown_engine"),
    ("/v1/move/perfect", engine_request(schema="other"), 400, "bad_request"),
    ("/v1/move/perfect", engine_request(legal_action_indices=[64]), 400, "bad_request"),
    ("/v1/move/perfect", engine_request(legal_action_indices=[63]), 422, "position_mismatch"),
    ("/v1/move/perfect", engine_request(side_to_move=0), 422, "position_mismatch"),
    ("/v1/move/perfect", engine_request(FINISHED), 422, "game_over"),
]


@pytest.mark.parametrize(
    ("path", "body", "status", "code"), ERRORS, ids=[f"{path} {body!s:.30}" for path, body, *_ in ERRORS]
)
def test_every_failure_is_json_that_any_origin_can_read(server, path, body, status, code):
    response = server.request(path, body)
    assert (response.status, response.json["code"]) == (status, code)
    assert set(response.json) - {"cells", "move_number", "played"} == {"error", "code"}
    assert response.headers["Access-Control-Allow-Origin"] == "*"
    assert response.headers["Cache-Control"] == "no-store"


@pytest.mark.parametrize("status", sorted({status for *_, status, _ in ERRORS}))
def test_a_failure_is_the_same_under_gunicorn(server, gunicorn, status):
    path, body, *_ = [case for case in ERRORS if case[2] == status][-1]
    ours, theirs = server.request(path, body), gunicorn.request(path, body)
    assert (theirs.status, theirs.json, theirs.headers["Access-Control-Allow-Origin"]) == (
        status,
        ours.json,
        "*",
    )


def test_preflight(api):
    asking = {"Origin": "http://localhost", "Access-Control-Request-Method": "POST"}
    response = api.request("/v1/move/perfect", method="OPTIONS", headers=asking)
    assert (response.status, response.headers["Access-Control-Allow-Origin"]) == (204, "*")
    assert "Content-Type" in response.headers["Access-Control-Allow-Headers"]


FIXED = [
    *("/v1/position", "/v1/mainline", "/v1/review", "/v1/stats"),
    "/",
    "/openapi.json",
    "/v1/engines",
    "/v1/remark?personality=coach&seat=0",
    "/v1/move/elo-900?seed=0",
    "/v1/puzzle?seed=0",
    "/v1/card?moves=Aa1",
]


@pytest.mark.parametrize("path", FIXED)
def test_fixed_answers_are_revalidated(api, path):
    first = api.request(path)
    assert first.headers["Cache-Control"] == "no-cache"
    again = api.request(path, headers={"If-None-Match": f'"other", W/{first.headers["ETag"]}'})
    assert (again.status, again.content) == (304, b"")
    assert api.request(path, headers={"If-None-Match": '"other"'}).content == first.content
    assert api.request(path, method="HEAD").headers["ETag"] == first.headers["ETag"]


@pytest.mark.parametrize("path", ["/v1/move/perfect", "/v1/puzzle"])
def test_random_answers_are_not(api, path):
    responses = [api.request(path) for _ in range(12)]
    assert {(response.headers["Cache-Control"], response.headers["ETag"]) for response in responses} == {
        ("no-store", None)
    }
    assert len({response.content for response in responses}) > 1


def test_every_engine_plays_alike_by_both_routes(api):
    moves = api.get(f"/v1/position?qfen={OPENED}")["moves"]
    request = engine_request(schema="quantik.engine-request.v1", config={"seed": 7, "depth": 3})
    request["legal_action_indices"] = request["legal_action_indices"][::-1] * 2
    for engine in api.get("/v1/engines"):
        chosen = api.get(f"/v1/move/{engine['kind']}?qfen={OPENED}&seed=7")
        answer = api.request(f"/v1/move/{engine['kind']}", request).json
        assert chosen["action_index"] == 16 * chosen.pop("shape") + 4 * chosen.pop("row") + chosen.pop(
            "column"
        )
        assert [chosen.pop(name) for name in ("status", "zones", "rules")] == ["ongoing", [], "standard"]
        assert chosen in moves
        assert (answer.pop("schema"), answer.pop("engine_kind")) == ("engine-response.v2", engine["kind"])
        assert answer.pop("action_index") == chosen["action_index"]
        if answer.pop("certainty") == "proof":
            candidates, pv = answer.pop("candidates"), answer.pop("pv")
            assert (answer.pop("value"), len(candidates), len(pv), pv[0]) == (1, 8, 9, chosen["action_index"])
            assert candidates[0] == {"action_index": pv[0], "score": 1, "unit": "value"}
        assert set(answer) == {"engine_version", "elapsed_ms"}


def test_two_answers_of_one_length_have_different_etags(api):
    one, other = (api.request(f"/v1/review?moves={move}") for move in ("Aa1", "Bd4"))
    assert len(one.content) == len(other.content)
    assert one.headers["ETag"] != other.headers["ETag"]


def test_a_post_to_an_engine_obeys_the_seed_in_its_url_or_else_its_body(api, table):
    for seed in range(6):
        expected = ENGINES["elo-400"].choose(table, OPENED, seed).move.action_index
        by_url = api.request(f"/v1/move/elo-400?seed={seed}", engine_request())
        by_both = api.request("/v1/move/elo-400?seed=99", engine_request(config={"seed": seed}))
        assert by_url.json["action_index"] == by_both.json["action_index"] == expected


def test_a_remark_comes_with_its_event(api):
    asking = "/v1/remark?personality=stoic&moves=Aa1,Bd4"
    assert api.get(f"{asking}&seat=1")["event"] == "my_blunder"
    assert api.get(f"{asking}&seat=0") == {"remark": None, "event": None, "rules": "standard"}
    assert api.get("/v1/move/perfect?personality=stoic&moves=Aa1,Bd4")["event"] == "your_blunder"
    assert "event" not in api.get("/v1/move/perfect")


def test_a_move_comes_with_its_remark(api):
    chosen = api.get("/v1/move/perfect?moves=Aa1,Bd4&personality=coach")
    assert chosen["remark"]
    assert (
        api.get(f"/v1/remark?moves=Aa1,Bd4,{chosen['move']}&personality=coach&seat=0")["remark"]
        == chosen["remark"]
    )


def test_the_description_has_every_route(server):
    described = {
        (method.upper(), path)
        for path, item in server.get("/openapi.json")["paths"].items()
        for method in item
    }
    app = create_app(ensure_table(rules="no-repeats"))
    rules = app.url_map.iter_rules()
    routes = {
        (method, rule.rule.replace("<engine>", "{engine}")) for rule in rules for method in rule.methods
    }
    assert described == {route for route in routes if route[0] in ("GET", "POST")}


SCHEMATHESIS_SETTINGS = """
[checks]
enabled = true
# No schema can say which strings are legal positions, so refusing a well-typed request is allowed.
positive_data_acceptance.enabled = false

# A batch answers an entry whose colour is not in the enum with that entry's own error, and status 200.
[[operations]]
include-path = "/v1/positions"
checks.negative_data_rejection.enabled = false
checks.positive_data_acceptance.enabled = false
"""


def test_schemathesis_holds_the_app_to_its_description(server, tmp_path):
    (tmp_path / "schemathesis.toml").write_text(SCHEMATHESIS_SETTINGS)
    options = ["--seed=1", "--max-examples=40"]
    schemathesis = python_command("from schemathesis.cli import schemathesis; schemathesis()")
    command = [*schemathesis, "run", f"{server.url}/openapi.json", *options]
    done = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True, timeout=300)
    assert done.returncode == 0, done.stdout


def test_a_batch_with_best_moves(api):
    body = {"qfens": ["CBdB/.dA./ac../a..C", FINISHED], "best_moves": True}
    assert [label["best_moves"] for label in api.request("/v1/positions", body).json["results"]] == [
        ["Ad2"],
        [],
    ]


def test_a_board_without_its_colour_to_move_is_told_why(server):
    assert (
        "either colour may have started" in server.request(f"/v1/move/perfect?board={OPENED}").json["error"]
    )


def test_errors_keep_their_headers(api):
    assert "POST" in api.request("/v1/positions").headers["Allow"]


@pytest.mark.parametrize("wanted", ["bytes=0-1", "bytes=9999999-", "items=0-1"])
def test_a_range_is_ignored(api, wanted):
    response = api.request("/", headers={"Range": wanted, "If-None-Match": '"other"'})
    assert (response.status, response.content) == (200, api.request("/").content)


@pytest.mark.parametrize(
    ("target", "headers", "status"),
    [
        ("/v1/mainline?moves=Aa1…", "", 400),
        ("/v1/position?qfen=é", "", 400),
        ("/v1/move/%E2%80%A6", "", 404),
        ("/v1/%70osition?moves=Aa1;Bb2&", "", 200),
        ("/v1/position", 'If-None-Match: {}\r\nIf-None-Match: "other"\r\n', 304),
        ("/v1/position", "If_None_Match: {}\r\n", 200),
    ],
)
def test_both_servers_give_the_same_answer(server, gunicorn, target, headers, status):
    tag = server.request("/v1/position").headers["ETag"]
    rest = f"HTTP/1.1\r\nHost: x\r\n{headers.format(tag)}\r\n"
    ours = server.raw(f"GET {target} {rest}".encode())
    theirs = gunicorn.raw(f"GET {quote(target, '/?=&;%')} {rest}".encode())  # it refuses raw UTF-8 itself
    assert (ours.status, theirs.status, ours.content) == (status, status, theirs.content)
