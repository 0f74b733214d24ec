"""A client that openapi-python-client generates from our description, against a real server."""

import importlib
import json
import re
import subprocess
import sys
from pathlib import Path

import pytest
from support import CLASH, MIRROR_GAME, OPENED, ROOT

from quantik_tablebase import Game, Position
from quantik_tablebase.api.bodies import ERROR_CODES


@pytest.fixture(scope="module")
def description(server):
    return server.get("/openapi.json")


@pytest.fixture(scope="module")
def generated(description, tmp_path_factory):
    """A function that imports a module of the client."""
    folder = tmp_path_factory.mktemp("client")
    (folder / "openapi.json").write_text(json.dumps(description))
    # The generator knows no images, so it is told that SVG is a file. The hooks would only format its code.
    (folder / "config.json").write_text(
        '{"post_hooks": [], "content_type_overrides": {"image/svg+xml": "application/octet-stream"}}'
    )
    options = (
        "--path openapi.json --config config.json --meta none --output-path quantik_client --fail-on-warning"
    )
    generator = Path(sys.executable).with_name("openapi-python-client")
    done = subprocess.run(
        [generator, "generate", *options.split()], cwd=folder, capture_output=True, text=True
    )
    assert done.returncode == 0, done.stdout + done.stderr
    with pytest.MonkeyPatch.context() as patch:
        patch.syspath_prepend(folder)
        yield lambda name: importlib.import_module(f"quantik_client.{name}")


@pytest.mark.parametrize("rules_name", ["standard", "no-repeats"])
def test_every_route_works_through_the_client(generated, description, server, table, no_repeats, rules_name):
    models, called = generated("models"), set()
    rules, solved = models.Rules(rules_name), {"standard": table, "no-repeats": no_repeats}[rules_name]
    client = generated("client").Client(server.url, raise_on_unexpected_status=True)

    def call(operation, *path, **arguments):
        called.add(operation.replace("_", ""))
        if operation != "explorer":
            arguments["rules"] = rules
        return generated(f"api.default.{operation}").sync(*path, client=client, **arguments)

    position = call("position", qfen=OPENED)
    assert (position.rules, position.plies) == (rules, 9)
    assert [each.move for each in position.moves] == list(map(str, solved.moves(OPENED)))
    by_colour = call("mainline", board=OPENED.lower(), to_move=models.Colour.UPPER)
    assert (by_colour.winner, len(by_colour.moves)) == (models.Colour.UPPER, 9)
    assert call("picture", moves="Aa1").payload.read() == Game("Aa1").svg().encode()

    refused = call("position", qfen=CLASH)
    assert (refused.code, refused.cells) == (models.ErrorCode.ILLEGAL_POSITION, [0, 1])
    good, bad = call("positions", body=models.BatchRequest(qfens=[OPENED, CLASH], boards=[])).results
    assert (good.plies, bad.code) == (9, models.ErrorCode.ILLEGAL_POSITION)
    entries = [models.BoardEntry(board, models.Colour.UPPER) for board in (OPENED.lower(), CLASH)]
    good, bad = call("positions", body=models.BatchRequest(qfens=[], boards=entries, best_moves=True)).results
    assert (good.winner, bad.cells) == (models.Colour.UPPER, [0, 1])
    assert good.best_moves == list(map(str, solved.best_moves(OPENED)))

    kind = call("engines")[-1].kind
    chosen = call("move", kind, moves="Aa1", seed=1, personality=models.Personality.COACH)
    assert (chosen.plies, isinstance(chosen.event, models.RemarkEvent)) == (9, True)
    legal = [move.action_index for move in Position(OPENED, rules_name).legal_moves()]
    request = models.EngineRequest(models.EngineRequestSchema("engine-request.v1"), OPENED, 1, legal)
    assert call("move_by_protocol", kind, body=request).engine_kind is kind
    said = call(
        "remark", moves=f"Aa1,{chosen.move}", personality=models.Personality.COACH, seat=models.Seat("1")
    )
    assert said.remark == chosen.remark

    opening = MIRROR_GAME[:11]
    assert len(call("review", moves=opening).moves) == 3
    assert (
        call("review", board="." * 16, to_move=models.Colour.LOWER, moves=opening).moves[0].colour == "lower"
    )
    assert len(call("puzzle", plies=5, seed=1).solution) == 5
    assert call("card", moves="Aa1").wins
    assert call("stats").positions == solved.stats.positions
    assert set(call("health").served_rules) == set(models.Rules)
    assert "<title>Quantik" in call("explorer")
    called.add("openapi")
    assert generated("api.default.openapi").sync(client=client)["openapi"] == "3.1.0"
    assert called == {
        route["operationId"].lower() for path in description["paths"].values() for route in path.values()
    }


def test_it_has_what_openapi_generator_needs(description):
    assert description["info"]["license"]["identifier"] == "MIT"
    assert description["servers"] == [{"url": "/"}]
    assert "oneOf" not in json.dumps(description)
    assert '"enum"' not in json.dumps(description["paths"])  # typescript-fetch can export such an enum twice.
    seats = description["components"]["schemas"]["Seat"]["enum"]
    assert {type(seat) for seat in seats} == {str}


def test_no_two_enums_share_a_constants_name(description):
    """A generated Go client has them all in one namespace."""
    names = []
    for schema in description["components"]["schemas"].values():
        for constant in schema.get("x-enum-varnames", schema.get("enum", [])):
            names.append(re.sub(r"\W", "_", constant).upper())
    assert "UPPER" in names
    assert sorted(names) == sorted(set(names))


def test_the_error_codes_are_the_manuals():
    rows = re.findall(r"^\| \d{3} \|.*\|(.*)\|$", (ROOT / "docs" / "http-api.md").read_text(), re.MULTILINE)
    assert set(re.findall(r"`(\w+)`", "".join(rows))) == set(ERROR_CODES)


def test_an_empty_list_is_not_a_second_question(server):
    assert server.request("/v1/positions", {"qfens": [], "boards": []}).json["results"] == []
    both = {"qfens": [OPENED], "boards": [{"board": OPENED, "to_move": "lower"}]}
    assert [server.request("/v1/positions", body).status for body in (both, {})] == [400, 400]
