"""The bundle's files. They follow from the table alone, byte for byte."""

import base64
import json
import os
from collections.abc import Iterable
from importlib.resources import files
from pathlib import Path
from typing import get_args

from ..game import Position
from ..lookup import Tablebase
from ..lookup.scan import select_positions
from ..play.coaching.events import EventName
from ..play.coaching.remarks import PERSONALITIES
from ..play.dice import Dice
from ..play.opponents.engines import SIGHT_BY_RATING
from ..runtime.atomic import PathLike, prepare_target, replacing
from .opening import opening_data

_SCRIPT_START = 'var Quantik = (() => {\n"use strict";\n'
_SCRIPT_END = """
return { rules, engines, evaluate, rankMoves, bestMove, reviewGame, commentary };
})();
if (typeof module === "object" && module) module.exports = Quantik;
"""
_SIGHTS = ", ".join(f'"elo-{rating}": {sight}' for rating, sight in SIGHT_BY_RATING.items())
_NAMES = ", ".join(f'"elo-{rating}"' for rating in SIGHT_BY_RATING)
_TYPES_FOR_DENO = '// @ts-self-types="./quantik.d.mts"\n'
_TESTS_PER_PLY = 30
_TESTS_HEADING = """\
# Test positions for readers of quantik.bin, from quantik-tablebase. Each line has 16 cells from a1 to d4, in
# which letter case is colour; the colour to move; and every legal move, best first, with its plies.
"""


def _source(name: str) -> str:
    return (files(__package__) / "sources" / name).read_text("utf-8")


def _test_line(table: Tablebase, position: Position, upper_started: bool) -> str:
    cells = position.qfen.replace("/", "")
    to_move = "upper" if upper_started == (position.side_to_move == 0) else "lower"
    moves = [f"{ranked}:{ranked.plies}" for ranked in table.moves(position)]
    return " ".join([cells if upper_started else cells.swapcase(), to_move, *moves]) + "\n"


def _test_positions(table: Tablebase) -> str:
    """For each number of pieces, each distance in turn: most positions are over or won in 1."""
    lines: dict[str, None] = {}
    for row in (row for row in table.stats.census if row.positions):
        layer = select_positions(table, [row.ply], row.by_plies)
        distances = table.probe_many(layer)
        groups = [layer[distances == distance] for distance in row.by_plies]
        for number in range(_TESTS_PER_PLY):
            rows, dice = groups[number % len(groups)], Dice(row.ply, number)
            position = dice.reoriented(Position(rows[dice.below(len(rows))], table.rules))
            lines[_test_line(table, position, upper_started=dice.below(2) == 0)] = None
    return _TESTS_HEADING + "".join(lines)


def _python_solver(notice: str, data: str) -> str:
    comment = "".join(f"# {line}".rstrip() + "\n" for line in notice.splitlines())
    solver = _source("solver.py")
    for blank, filling in (
        ('"perfect"]  # The bundler writes the other names here.', f'{_NAMES}, "perfect"]'),
        ("{}  # The bundler writes the rated engines here.", f"{{{_SIGHTS}}}"),
        ('"")  # The bundler writes quantik.bin here.', f'"{data}")'),
    ):
        solver = solver.replace(blank, filling)
    return comment + solver


def _javascript_reader(data: str) -> str:
    reader = _source("reader.js").replace("/* ladder */", _SIGHTS).replace("/* quantik.bin */", data)
    lines = json.dumps(PERSONALITIES, separators=(",", ":"))
    return f"{reader}\n" + _source("coach.mjs").lstrip().replace('"/* personalities.toml */"', lines)


def _union(values: Iterable[object]) -> str:
    return " | ".join(map(json.dumps, values))


def _types() -> str:
    types = _source("types.d.ts").replace("/* ratings */", _union(SIGHT_BY_RATING))
    types = types.replace("/* personalities */", _union(PERSONALITIES))
    return types.replace("/* events */", _union(get_args(EventName)))


def _javascript_comment(notice: str) -> str:
    """Minifiers keep a comment that starts with an exclamation mark."""
    first, *others = notice.splitlines()
    return "\n".join([f"/*! {first}", *(f" * {line}".rstrip() for line in others), " */\n"])


def _contents(table: Tablebase) -> dict[str, bytes]:
    data, notice = opening_data(table), _source("notice.txt").replace("{rules}", table.rules)
    header, encoded = _javascript_comment(notice), base64.b64encode(data).decode()
    reader, types = _javascript_reader(encoded), _types()
    script = reader.replace("\nexport ", "\n")
    texts = {
        "quantik.mjs": _TYPES_FOR_DENO + header + reader,
        "quantik.d.mts": types,
        "quantik.d.ts": types,
        "quantik.js": f"{header}{_SCRIPT_START}{script}{_SCRIPT_END}",
        "quantik_solver.py": _python_solver(notice, encoded),
        "quantik-tests.txt": _test_positions(table),
    }
    return {name: text.encode() for name, text in texts.items()} | {"quantik.bin": data}


def write_bundle(table: Tablebase, folder: PathLike, *, force: bool = False) -> list[Path]:
    """Write the one-file readers and their data into a folder, and return the files' paths.

    An existing file that has other content is replaced only with `force`. Raises `WriteError`.
    """
    contents = {Path(os.path.expanduser(folder), name): content for name, content in _contents(table).items()}

    def is_unchanged(path: Path) -> bool:
        return path.read_bytes() == contents[path]

    for path in contents:
        prepare_target(path, "the file that this bundle has", is_unchanged, force=force)
    for path, content in contents.items():
        with replacing(path) as scratch:
            scratch.write_bytes(content)
    return list(contents)
