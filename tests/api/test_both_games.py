"""The rules travel with the question and with the answer."""

import shutil

import pytest
from nginx import caching_proxy
from support import EMPTY, Server, program, run, serving

from quantik_tablebase.api import create_app
from quantik_tablebase.game import RulesError

pytestmark = pytest.mark.usefixtures("table_path")

DISPUTED = "A.../..c./..../...."
OUTCOMES = {"standard": "win", "no-repeats": "loss"}
ROUTES = [
    f"position?qfen={DISPUTED}&",
    "mainline?",
    "move/perfect?seed=1&",
    "remark?personality=coach&seat=0&moves=Aa1&",
    "review?moves=Aa1&",
    "puzzle?seed=1&",
    "card?moves=Aa1&",
    "stats?",
]


@pytest.mark.parametrize("route", ROUTES)
def test_a_question_that_names_its_rules_has_one_cacheable_answer(server, no_repeats_server, route):
    for rules, own_server in ("standard", server), ("no-repeats", no_repeats_server):
        unnamed = own_server.request(f"/v1/{route}")
        assert (unnamed.json["rules"], unnamed.headers["Cache-Control"]) == (rules, "no-cache")
        for any_server in server, no_repeats_server:
            named = any_server.request(f"/v1/{route}rules={rules}")
            assert (named.json, named.headers["Cache-Control"]) == (unnamed.json, "public, max-age=86400")


@pytest.mark.parametrize("path", ["/v1/move/perfect?", "/v1/puzzle?", "/health?", "/v1/position?qfen=x&"])
def test_what_is_not_repeatable_is_not_kept(server, path):
    assert server.request(f"{path}rules=standard").headers["Cache-Control"] == "no-store"


@pytest.mark.parametrize("rules", OUTCOMES)
def test_posts_take_the_rules(server, rules):
    batch = {"qfens": [DISPUTED]}
    for path, body in ("/v1/positions", batch | {"rules": rules}), (f"/v1/positions?rules={rules}", batch):
        answer = server.request(path, body).json
        assert (answer["rules"], answer["results"][0]["outcome"]) == (rules, OUTCOMES[rules])
    legal = [
        move["action_index"] for move in server.get(f"/v1/position?qfen={DISPUTED}&rules={rules}")["moves"]
    ]
    asking = {
        "schema": "engine-request.v1",
        "qfen": DISPUTED,
        "side_to_move": 0,
        "legal_action_indices": legal,
    }
    answer = server.request(f"/v1/move/perfect?rules={rules}", asking).json
    assert (answer["value"] == 1, "rules" in answer) == (OUTCOMES[rules] == "win", False)


def test_rules_that_are_unknown_or_in_conflict_are_refused(server):
    assert server.request("/v1/position?rules=norepeats").status == 400
    assert server.request("/v1/positions?rules=standard", {"qfens": [], "rules": "no-repeats"}).status == 400


def test_a_named_table_serves_its_own_game_alone(no_repeats):
    client = create_app(no_repeats.path).test_client()
    assert client.get("/health").json["served_rules"] == ["no-repeats"]
    batch = {"qfens": [EMPTY], "rules": "standard"}
    for refusal in client.get("/v1/position?rules=standard"), client.post("/v1/positions", json=batch):
        assert (refusal.status_code, refusal.json["code"]) == (422, "rules_not_served")
        assert "quantik build --rules standard" in refusal.json["error"]


def test_a_table_may_be_named_once_for_each_game(table, no_repeats, own_table):
    with serving("--workers", 1, "--table", own_table, "--table", table.path) as server:
        health = server.get("/health")
        assert (health["rules"], health["served_rules"]) == ("standard", ["standard", "no-repeats"])
    twice = "--table", own_table, "--table", no_repeats.path
    assert "one table for each game" in run("serve", "--port", 0, "--workers", 1, *twice, status=1).stderr


def test_an_app_refuses_default_rules_that_do_not_exist(table, no_repeats):
    for paths in None, table.path, [table.path, no_repeats.path]:
        with pytest.raises(RulesError, match="no rules named 'norepeats'"):
            create_app(paths, rules="norepeats")


def test_an_app_serves_the_default_tables_that_exist(no_repeats, tmp_path, monkeypatch):
    monkeypatch.setenv("XDG_CACHE_HOME", str(tmp_path))
    (tmp_path / "quantik-tablebase").mkdir()
    shutil.copy(no_repeats.path, tmp_path / "quantik-tablebase")
    client = create_app().test_client()
    assert client.get("/health").json["served_rules"] == ["no-repeats"]
    assert [client.get(f"/v1/position{query}").status_code for query in ("", "?rules=no-repeats")] == [
        422,
        200,
    ]


@pytest.mark.parametrize(
    "command",
    [
        ["probe"],
        ["review", "Aa1"],
        ["puzzle"],
        ["play"],
        ["grade", "card", "--budget", 200],
        ["audit", "mirror"],
    ],
    ids=lambda command: command[0],
)
def test_a_command_names_its_rules(command):
    assert "no-repeats rules" in run(*command, "--rules", "no-repeats").stdout


def test_the_manuals_nginx_caches_only_what_is_repeatable(server):
    program("nginx", "/usr/sbin/nginx")
    # A worker stores an answer only after it has sent it, so a second worker could still miss it.
    with caching_proxy(server.url, workers=1) as url:
        proxy = Server(url)
        for query, second_time in ("rules=standard", "HIT"), ("", "MISS"):
            assert [proxy.request(f"/v1/position?{query}").headers["X-Cache"] for _ in "12"] == [
                "MISS",
                second_time,
            ]
        assert len({proxy.get("/v1/move/perfect?rules=standard")["move"] for _ in range(20)}) > 1
