"""The npm package, installed from its own archive and put through real toolchains."""

import json
import subprocess

import pytest
from support import ROOT, cases

from quantik_tablebase.constants import VERSION

TOOLS = ROOT / "tests" / "bundler" / "node_modules"

# Prints how many of the bundle's test positions a loaded `Quantik` gets right, and how many there are.
CHECK = """
const lines = require("fs").readFileSync(require.resolve(`${folder}/quantik-tests.txt`), "utf8").split("\\n");
const tests = lines.filter((line) => /^[^#]/.test(line)).map((line) => line.split(" "));
const right = tests.filter(([board, toMove, ...moves]) => {
  const piece = (letter) => ({ player: letter < "a" ? "upper" : "lower", shape: letter.toUpperCase() });
  const grid = [...board].map((letter) => (letter === "." ? null : piece(letter)));
  const name = (move) => `${"ABCD"[move.shape]}${"abcd"[move.column]}${move.row + 1}:${move.plies}`;
  const best = Quantik.bestMove(grid, toMove, { seed: 1 });
  const { plies, remaining } = Quantik.evaluate(grid, toMove);
  const isWhole = remaining.length + grid.filter(Boolean).length === 16 && plies === (best?.plies ?? 0);
  return isWhole && String(Quantik.rankMoves(grid, toMove).map(name)) === String(moves);
});
const played = [{ shape: 0, row: 0, column: 0 }, { shape: 1, row: 3, column: 3 }];
const { moves: [, second] } = Quantik.reviewGame(played);
const [{ event }] = Quantik.commentary(played, "friendly", 0);
const trap = Quantik.bestMove(Array(16).fill(null), 0, { engine: "trapper" });
if (second.ply !== 2 || event !== "opening" || trap.plies !== 10) throw new Error("the coaching is wrong");
console.log(right.length, tests.length);
"""
READ = 'require("fs").readFileSync(require.resolve(`${folder}/quantik.mjs`), "utf8")'
# Where Node has this constant, the context is just as empty, but its global names are quicker to look up.
IN_EMPTY_CONTEXT = '((code) => require("vm").runInNewContext(code, require("vm").constants?.DONT_CONTEXTIFY))'
BABEL = f"""(code) => require("{TOOLS}/@babel/core").transformSync(code, {{
  presets: [[require("{TOOLS}/@babel/preset-env"), {{ loose: true, modules: "commonjs" }}]],
}}).code"""
MINIFIED = f'(await require("{TOOLS}/terser").minify({READ}, {{ module: true }})).code'


def output_of(*command, cwd):
    done = subprocess.run(command, cwd=cwd, capture_output=True, text=True, timeout=120)
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout


@pytest.fixture(scope="module")
def project(npm, tmp_path_factory):
    folder = tmp_path_factory.mktemp("game")
    (folder / "package.json").write_text("{}")
    archive = output_of(npm, "pack", "--silent", ROOT, cwd=folder).strip()
    output_of(npm, "install", "--offline", "--no-audit", f"./{archive}", cwd=folder)
    return folder


def test_it_holds_the_bundle_and_runs_nothing(project):
    (installed,) = (project / "node_modules").glob("[!.]*")
    # npm always packs the README.
    assert {file.name for file in installed.iterdir()} == {
        "bundle",
        "no-repeats",
        "LICENSE",
        "README.md",
        "package.json",
    }
    described = json.loads((installed / "package.json").read_text())
    assert (described["name"], described["version"]) == ("quantik-tablebase", VERSION)
    assert not [name for name in described if "ependencies" in name or name == "scripts"]


@cases(
    "loading",
    {
        "import": "await import(name)",
        "require": "require(name)",
        "without exports": "require(`./node_modules/${name}`)",
        "empty context": f'{IN_EMPTY_CONTEXT}({READ.replace(".mjs", ".js")} + "; Quantik")',
        "loose Babel": f'{IN_EMPTY_CONTEXT}("var exports = {{}};" + ({BABEL})({READ}) + "; exports")',
        "minified": f'await import("data:text/javascript;base64," + btoa({MINIFIED}))',
    },
)
def test_every_test_position_of_both_games_is_right(project, node, loading):
    script = f"""(async () => {{ for (const game of ["", "/no-repeats"]) {{
        const name = `quantik-tablebase${{game}}`, folder = `quantik-tablebase/bundle${{game}}`;
        const Quantik = {loading};
        if (Quantik.rules !== (game.slice(1) || "standard")) throw new Error(Quantik.rules); {CHECK}
    }} }})()"""
    right, total, other_right, other_total = map(int, output_of(node, "-e", script, cwd=project).split())
    assert right == total > other_right == other_total > 300


def check_types(project, files, module="node16", resolution="node16"):
    for name, text in files.items():
        (project / name).write_text(text)
    options = "--noEmit", "--strict", "--module", module, "--moduleResolution", resolution, "--lib", "es2020"
    output_of(TOOLS / ".bin" / "tsc", *options, *files, cwd=project)


def test_the_types_catch_mistakes_by_import_and_by_require(project):
    game = """
import { bestMove, engines, evaluate, type Engine, type Grid } from "quantik-tablebase";
const menu: readonly Engine[] = engines;
bestMove([], 1, { engine: engines[0] });
import { rankMoves } from "quantik-tablebase/no-repeats";
const plies: number = rankMoves([], 1)[0].plies;
const grid: Grid<"white" | "black"> = [];
const winner: "white" | "black" | null = evaluate(grid, "white").winner;
bestMove(Array(16).fill(null), "anyone", { engine: "elo-1500", seed: 1 });
import { commentary, reviewGame } from "quantik-tablebase";
const played = [bestMove(grid, "white", { engine: "trapper" })!];
const row: number | undefined = reviewGame(played, grid, "white").moves[0].better?.row;
const hasWon: boolean = commentary(played, "coach", "black", grid, "white")[0]?.event === "i_won";
// @ts-expect-error
commentary(played, "poet", 0);
// @ts-expect-error
bestMove(grid, "whiet");
// @ts-expect-error
bestMove(grid, "white", { engine: "elo-1550" });
// @ts-expect-error
bestMove(grid, "white", { elo: 400 });
"""
    check_types(project, {"game.mts": game, "game.cts": game})
    check_types(project, {"game.ts": game}, module="commonjs", resolution="node")


def test_the_syntax_is_es2020(project, node):
    parse = f'require("{TOOLS}/acorn").parse({READ}, {{ ecmaVersion: 2020, sourceType: "module" }})'
    assert (
        output_of(node, "-p", f'const folder = "quantik-tablebase/bundle"; {parse}.type', cwd=project)
        == "Program\n"
    )


def test_a_generated_client_requires_no_optional_field(project, server):
    (project / "openapi.json").write_bytes(server.request("/openapi.json").content)
    output_of(TOOLS / ".bin" / "openapi-typescript", "openapi.json", "-o", "api.d.ts", cwd=project)
    client = """
import type { components, operations } from "./api";
type RemarkQuery = operations["remark"]["parameters"]["query"];
const seats: RemarkQuery["seat"][] = ["1", "upper"];
type Schemas = components["schemas"];
const batch: Schemas["BatchRequest"] = { boards: [{ board: "", to_move: "lower" }] };
const label: Schemas["BatchResult"] = { qfen: "", outcome: "win", plies: 1 };
type MovePath = operations["move"]["parameters"]["path"];
const path = (engine: Schemas["EngineBody"]): MovePath => ({ engine: engine.kind });
const asking: Schemas["EngineRequest"] =
  { schema: "engine-request.v1", qfen: "", side_to_move: 0, legal_action_indices: [] };
const plies = (position: Schemas["PositionBody"]): number => position.moves[0].plies;
"""
    check_types(project, {"client.ts": client})
