"""Asked by colour, answered by colour: a client that uses `board` never needs to know who started."""

import json

import pytest
import reference
from support import CLASH, EMPTY, MIRROR_GAME, OPENED, cases

from quantik_tablebase.game import Position

OTHER = {"upper": "lower", "lower": "upper"}
BY_COLOUR = {"board", "to_move", "winner", "winning_colour", "colour", "shape", "row", "column", "remaining"}


def with_move(board, to_move, move):
    cells = list(board.replace("/", ""))
    cells[4 * move["row"] + move["column"]] = ("ABCD" if to_move == "upper" else "abcd")[move["shape"]]
    return reference.qfen("".join(cells))


def questions(boards):
    """Each board with either colour having started: its QFEN, board and to_move."""
    for qfen in map(reference.qfen, boards):
        to_move = ("upper", "lower")[qfen.count(".") % 2]
        yield from [(qfen, qfen, to_move), (qfen, qfen.swapcase(), OTHER[to_move])]


def without_colours(value):
    if isinstance(value, dict):
        return {name: without_colours(each) for name, each in value.items() if name not in BY_COLOUR}
    return list(map(without_colours, value)) if isinstance(value, list) else value


def test_a_position_and_its_mainline(server, boards):
    for qfen, board, to_move in questions(boards[:120]):
        body, line = (
            server.get(f"/v1/{route}?board={board}&to_move={to_move}") for route in ("position", "mainline")
        )
        winner = to_move if body["plies"] % 2 else OTHER[to_move]
        left = "".join(letter * (2 - board.count(letter)) for letter in "ABCDabcd")
        for answer in body, line:
            described = [answer[name] for name in ("qfen", "board", "to_move", "winner", "remaining")]
            assert described == [qfen, board, to_move, winner, left]
        assert all(move["board"] == with_move(board, to_move, move) for move in body["moves"])
        for move in line["moves"]:
            board, to_move = with_move(board, to_move, move), OTHER[to_move]
            assert move["board"] == board


@pytest.mark.parametrize("starter", OTHER)
def test_a_whole_game_on_one_request_a_turn_and_its_review(server, starter):
    for seed in range(8):
        turns = [{"board": EMPTY, "to_move": starter, "status": "ongoing"}]
        while (last := turns[-1])["status"] == "ongoing":
            turns.append(
                move := server.get(
                    f"/v1/move/elo-900?board={last['board']}&to_move={last['to_move']}&seed={seed}"
                )
            )
            assert move["move"] == f"{'ABCD'[move['shape']]}{'abcd'[move['column']]}{move['row'] + 1}"
            assert move["move"] in reference.children(last.get("qfen", EMPTY).replace("/", ""))
            assert move["board"] == with_move(last["board"], last["to_move"], move)
            after = server.get(f"/v1/position?board={move['board']}&to_move={move['to_move']}")
            assert all(move[name] == after[name] for name in ("qfen", "winner", "status", "zones"))
        moves = ",".join(move["move"] for move in turns[1:])
        reviewed = server.get(f"/v1/review?board={EMPTY}&to_move={starter}&moves={moves}")["moves"]
        for before, after, move in zip(turns[:-1], turns[1:], reviewed, strict=True):
            assert move["colour"] == before["to_move"]
            assert all(move[name] == after[name] for name in ("board", "to_move", "winner"))
        assert last["winner"] == reviewed[-1]["colour"]


@pytest.mark.parametrize(
    "route",
    [
        "position?",
        "mainline?",
        "review?",
        "card?",
        "move/perfect?seed=1&",
        "remark?personality=coach&seat=0&",
    ],
)
def test_every_route_takes_a_board_and_moves_after_it(server, route):
    by_colour = server.get(f"/v1/{route}board=a.../.B../..../....&to_move=lower&moves=Cc1")
    by_turn = server.get(f"/v1/{route}qfen=A.../.b../..../....&moves=Cc1")
    assert without_colours(by_colour) == without_colours(by_turn)
    assert '"board"' not in json.dumps(by_turn)


def test_a_seat_by_colour(server):
    asking = f"/v1/remark?personality=coach&moves={MIRROR_GAME.replace(' ', ',')}"
    first, second = (server.get(f"{asking}&seat={seat}") for seat in (0, 1))
    lower, upper = (
        server.get(f"{asking}&board={EMPTY}&to_move=lower&seat={seat}") for seat in ("lower", "upper")
    )
    assert lower == first != second == upper
    assert server.request(f"{asking}&seat=upper").status == server.request(f"{asking}&seat=2").status == 400


def test_a_batch_of_boards(server, table, boards):
    asked = list(questions(boards))
    entries = [
        {"board": board.replace("/", ("/", "", " ")[row % 3]), "to_move": to_move}
        for row, (_, board, to_move) in enumerate(asked)
    ]
    results = server.request("/v1/positions", {"boards": entries}).json["results"]
    for (qfen, board, to_move), result in zip(asked, results, strict=True):
        value = table.probe(qfen)
        winner = to_move if value.outcome == "win" else OTHER[to_move]
        assert result == {
            "board": board,
            "to_move": to_move,
            "outcome": value.outcome,
            "plies": value.plies,
            "winner": winner,
        }


def test_a_bad_board_in_a_batch_gets_its_own_error(server):
    pairs = (".d../...C/D.../...d", "lower"), (OPENED, "upper"), (EMPTY, "white"), ("oops", "upper")
    body = {"boards": [{"board": board, "to_move": to_move} for board, to_move in pairs], "best_moves": True}
    good, *bad = server.request("/v1/positions", body).json["results"]
    assert (good["outcome"], good["plies"], good["winner"]) == ("loss", 6, "upper")
    assert Position.from_board(*pairs[0]).play(good["best_moves"][0])
    assert [(each["board"], each["to_move"]) for each in bad] == list(pairs[1:])
    assert [(each["code"], each.get("cells")) for each in bad] == [
        ("illegal_position", [0]),
        *[("bad_notation", None)] * 2,
    ]


def test_a_batch_of_boards_has_the_same_limits(server):
    entry = {"board": OPENED, "to_move": "lower"}
    full = server.request("/v1/positions", {"boards": [entry] * 100_000, "best_moves": False})
    assert len(full.json["results"]) == 100_000
    assert server.request("/v1/positions", {"boards": [entry] * 100_001}).status == 413
    for body in (
        {},
        {"boards": [{"board": EMPTY, "to_move": "upper"}], "qfens": [EMPTY]},
        {"boards": [{"board": OPENED}]},
    ):
        assert server.request("/v1/positions", body).status == 400


@cases(
    "query, data",
    {
        "clash": (f"qfen={CLASH}", {"cells": [0, 1]}),
        "third piece": ("board=a.../a.../a.../....&to_move=upper", {"cells": [0, 4, 8]}),
        "turn order": ("qfen=.a../..../..../....", {"cells": [1]}),
        "after the end": ("board=abcd/..../..AB/..BA&to_move=lower", {"cells": [0, 1, 2, 3]}),
        "no such letter": ("qfen=..../.E../..../....", {"cells": [5]}),
        "barred": ("moves=Ad1,Aa1", {"cells": [3], "move_number": 2, "played": ["Ad1"]}),
        "taken": ("qfen=A.../..../..../....&moves=Ba1", {"cells": [0], "move_number": 1, "played": []}),
        "no move": ("moves=1.+Aa1+Bb2+2.+Zz9", {"move_number": 3, "played": ["Aa1", "Bb2"]}),
        "stray number": ("moves=Aa1,Bb2,5", {"move_number": 3, "played": ["Aa1", "Bb2"]}),
    },
)
def test_errors_carry_their_cause_as_data(server, query, data):
    body = server.request(f"/v1/position?{query}").json
    assert {name: body[name] for name in body.keys() - {"error", "code"}} == data
