import hashlib
import json
import random
import subprocess
from itertools import product

import numpy as np
import pytest
import reference
from compare_bundle import compare
from support import ROOT, cases, data, grid_of, run

from quantik_tablebase.bundler import write_bundle
from quantik_tablebase.game import IllegalPositionError, Position
from quantik_tablebase.lookup.scan import select_positions
from quantik_tablebase.play.opponents.engines import SIGHT_BY_RATING
from quantik_tablebase.play.opponents.styles import WHOLE_GAME, within_horizon
from quantik_tablebase.runtime.errors import WriteError

pytestmark = pytest.mark.usefixtures("table_path")

BUNDLE = ROOT / "bundle"

# Runs in Node and in a page. Turns each request of [function, arguments] into its result or its error's text.
CALLS = """(Quantik, requests) => requests.map(([name, grid, toMove, engine, rolls]) => {
  try {
    return Quantik[name](grid, toMove, { engine: engine ?? undefined, random: () => rolls.shift() });
  } catch (error) {
    return error instanceof Error && error.message;
  }
})"""


@pytest.fixture(params=["node", "file"])
def call(request, tmp_path):
    if request.param == "file":
        (tmp_path / "game.html").write_text(f'<script src="{(BUNDLE / "quantik.js").as_uri()}"></script>')
        page = request.getfixturevalue("pages").open((tmp_path / "game.html").as_uri())
        return lambda requests: json.loads(
            page.evaluate(
                f"text => JSON.stringify(({CALLS})(Quantik, JSON.parse(text)))", json.dumps(requests)
            )
        )
    script = f"""import * as Quantik from "./quantik.mjs"; import {{ json }} from "node:stream/consumers";
        console.log(JSON.stringify(({CALLS})(Quantik, await json(process.stdin))));"""
    command = [request.getfixturevalue("node"), "--input-type=module", "-e", script]
    return lambda requests: json.loads(
        subprocess.check_output(command, input=json.dumps(requests), cwd=BUNDLE, text=True)
    )


def js_grid(board):
    return [cell and {"player": cell[0], "shape": cell[1]} for cell in grid_of(board)]


def js_move(ranked):
    move = ranked.move
    return {
        "shape": move.shape,
        "row": move.row,
        "column": move.column,
        "outcome": ranked.outcome,
        "plies": ranked.plies,
    }


def listed_positions():
    lines = [
        line.split() for line in (BUNDLE / "quantik-tests.txt").read_text().splitlines() if line[0] != "#"
    ]
    return [(board, to_move, moves) for board, to_move, *moves in lines]


@cases(
    "rules, folder", {"standard": ("standard", BUNDLE), "no-repeats": ("no-repeats", BUNDLE / "no-repeats")}
)
def test_the_committed_bundle_is_a_fresh_one_and_replaces_itself(tmp_path, rules, folder):
    for file in set(folder.glob("*.*")) - {BUNDLE / "quantik.html"}:
        (tmp_path / file.name).write_bytes(file.read_bytes())
    done = run("bundle", tmp_path, "--rules", rules)  # which refuses, if a file differs: then run make bundle
    assert done.stdout.count("Wrote") == len(list(tmp_path.iterdir())) == 7
    assert all(file.read_bytes() == (folder / file.name).read_bytes() for file in tmp_path.iterdir())
    licence = (ROOT / "LICENSE").read_text().split()
    assert " ".join(licence) in " ".join((tmp_path / "quantik.mjs").read_text().replace(" *", " ").split())
    assert " ".join(licence) in " ".join(
        (tmp_path / "quantik_solver.py").read_text().replace("#", " ").split()
    )


def test_an_edited_file_is_replaced_only_by_force(no_repeats, tmp_path):
    script, original = tmp_path / "quantik.js", (BUNDLE / "no-repeats/quantik.js").read_text()
    script.write_text(f"{original}// My game")
    with pytest.raises(WriteError, match=r"is not the file.*--force"):
        write_bundle(no_repeats, tmp_path)
    assert [file.read_text() for file in tmp_path.iterdir()] == [f"{original}// My game"]
    assert script in write_bundle(no_repeats, tmp_path, force=True)
    assert script.read_text() == original


def test_the_standard_file_is_small():
    assert max((BUNDLE / name).stat().st_size for name in ("quantik.mjs", "quantik.js")) < 60_000


def test_the_module_names_its_types_for_deno():
    assert (BUNDLE / "quantik.mjs").read_text().startswith('// @ts-self-types="./quantik.d.mts"\n')


def test_version_1_of_the_data_never_changes():
    digest = hashlib.sha256((BUNDLE / "quantik.bin").read_bytes()).hexdigest()
    assert digest == "a406a1c023b83613cf2e5f1acf73db59472c7071ed6adad7ab34f576a298694a"


def test_the_no_repeats_data_has_a_version_of_its_own():
    assert (BUNDLE / "no-repeats" / "quantik.bin").read_bytes()[:8] == b"QNTK\2\0\0\0"


def test_the_no_repeats_module_refuses_what_python_does(node):
    boards = [case["qfen"].replace("/", "") for case in data("no-repeats-illegal-positions")] + [
        "AA.............b"
    ]
    requests = [
        ["rankMoves", js_grid(board), "black" if board.count(".") % 2 else "white"] for board in boards
    ]
    script = f'console.log(JSON.stringify(({CALLS})(require("./quantik.js"), {json.dumps(requests)})))'
    answers = json.loads(subprocess.check_output([node, "-e", script], cwd=BUNDLE / "no-repeats"))
    assert all(answer.startswith("No game reaches") for answer in answers)
    assert "no-repeats rules forbid" in answers[-1]


@pytest.mark.parametrize("game", ["table", "no_repeats"])
def test_every_move_up_to_five_pieces_and_a_sample_of_each_later_ply(node, request, game):
    rng, table = np.random.default_rng(10), request.getfixturevalue(game)
    plies = [row.ply for row in table.stats.census[6:] if row.positions]
    later = [rng.choice(select_positions(table, [ply], range(12)), 1500) for ply in plies]
    boards = np.concatenate([select_positions(table, range(6), range(12)), *later])
    assert compare(table, boards) == [len(boards), np.count_nonzero(table.moves_many(boards)), 0]


def test_the_test_positions_cover_every_ply_in_both_colours(call, table):
    listed = listed_positions()
    assert {(board.count("."), to_move) for board, to_move, _ in listed} == set(
        product(range(17), ["upper", "lower"])
    )
    requests = [
        ["rankMoves", js_grid(board), {"upper": "white", "lower": "black"}[to_move]]
        for board, to_move, _ in listed
    ]
    for (board, to_move, moves), answer in zip(listed, call(requests), strict=True):
        ranked = table.moves(Position.from_board(board, to_move))
        assert moves == [f"{move}:{move.plies}" for move in ranked]
        assert answer == list(map(js_move, ranked))


def test_engines_choose_among_the_moves_that_pythons_do(call, table, boards):
    rng, requests, expected = random.Random(11), [], []
    for board in boards:
        rating, rolls = rng.choice([None, *SIGHT_BY_RATING]), [rng.random(), rng.random()]
        moves = table.moves(reference.qfen(board))
        horizon = int(SIGHT_BY_RATING[rating] + rolls[0]) if rating else WHOLE_GAME
        seen_as_best = within_horizon(table.action_plies(reference.qfen(board)), horizon)
        choices = [move for move in moves if seen_as_best >> move.move.action_index & 1]
        rows = [js_grid(board)[start : start + 4] for start in range(0, 16, 4)]
        requests.append(
            [
                "bestMove",
                rows,
                "black" if board.count(".") % 2 else "white",
                rating and f"elo-{rating}",
                rolls,
            ]
        )
        expected.append(js_move(choices[int(rolls[1] * len(choices))]) if moves else None)
    assert call(requests) == expected


def test_it_refuses_exactly_the_grids_that_python_does(call, boards):
    rng, asked = random.Random(12), []
    for board in boards * 3:
        cells = list(board)
        cells[rng.randrange(16)] = rng.choice("ABCDabcd..")
        asked.append(("".join(cells), rng.choice(["white", "black"])))
    words = {
        "a third": "a third",
        "piece counts": "cannot be the turn",
        "clash": "same shape",
        "after the end": "after the end",
    }
    seen = set()
    for (board, to_move), answer in zip(
        asked, call([["rankMoves", js_grid(board), to_move] for board, to_move in asked]), strict=True
    ):
        try:
            assert len(Position.from_grid(grid_of(board), to_move).legal_moves()) == len(answer)
            assert isinstance(answer, list)
        except IllegalPositionError as error:
            (fault,) = [fault for fault in words if fault in str(error)]
            assert words[fault] in answer
            seen.add(fault)
    assert seen == set(words)


def test_unreadable_calls_name_their_cause(call):
    empty = [None] * 16
    calls = {
        "4 rows of 4": ["rankMoves", empty[1:], "white"],
        "toMove is needed": ["rankMoves", empty, None],
        "cell [0][1]": ["rankMoves", [None, {"player": "white", "shape": 4}, *empty[2:]], "black"],
        'row 0 and column 1, holds "0"': ["rankMoves", [None, "0", *empty[2:]], "black"],
        'shape: "0"}': ["evaluate", [{"player": "white", "shape": "0"}, *empty[1:]], "black"],
        "from 0 to 1, not undefined": ["bestMove", empty, "white", None, []],
        "more than two players": ["rankMoves", js_grid("A....b.........."), "White"],
        'no engine "poet"': ["bestMove", empty, "white", "poet"],
    }
    for cause, message in zip(calls, call(list(calls.values())), strict=True):
        assert cause in message


def test_evaluate_agrees_with_the_table_in_the_callers_labels(call, table, boards):
    games = [(board, "black" if board.count(".") % 2 else "white") for board in boards]
    answers = call([["evaluate", js_grid(board), to_move] for board, to_move in games])
    for (board, to_move), answer in zip(games, answers, strict=True):
        position = Position(reference.qfen(board))
        value, other = (
            table.probe(position),
            {"white": "black", "black": "white"}[to_move] if position.ply else None,
        )
        left = sorted(
            position.remaining_pieces(), key=lambda letter: letter.islower() != position.side_to_move
        )
        assert answer == {
            "status": position.status,
            "outcome": value.outcome,
            "plies": value.plies,
            "winner": to_move if value.outcome == "win" else other,
            "zones": position.completed_zones(),
            "remaining": [
                {
                    "player": to_move if letter.islower() == position.side_to_move else other,
                    "shape": "ABCD".index(letter.upper()),
                }
                for letter in left
            ],
        }
    assert {answer["status"] for answer in answers} == {"ongoing", "zone_completed", "no_legal_move"}


def test_options_and_labels_are_heeded_or_refused(node):
    script = """
import assert from "node:assert";
import { bestMove } from "./quantik.mjs";
const empty = Array(16).fill(null);
const moves = (options) => empty.map((_, seed) => JSON.stringify(bestMove(empty, "white", options(seed))));
for (const step of [1, -1, 2 ** 32]) {
  const seeded = (seed) => ({ seed: seed * step });
  assert.deepEqual(moves(seeded), moves(seeded));
  assert(new Set(moves(seeded)).size > 8);
}
assert.equal(bestMove(empty, "white", { random: () => 1, engine: "elo-400" }).shape, 3);
assert.throws(() => bestMove(empty, "white", { elo: 400 }), /no option "elo"/);
assert.throws(() => bestMove(empty, "white", { seed: 0.5 }), /an integer/);
assert.throws(() => bestMove(empty, "white", { seed: 1, random: Math.random }), /not both/);
assert.throws(() => bestMove(empty.with(5, { player: NaN, shape: 0 }), "white"), /player: NaN/);
assert.throws(() => bestMove(empty, NaN), /toMove is needed/);
"""
    assert subprocess.run([node, "--input-type=module", "-e", script], cwd=BUNDLE).returncode == 0
