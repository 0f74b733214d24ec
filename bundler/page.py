"""bundle/quantik.html: the explorer as one file. `make bundle` runs this module, with the path of esbuild.

It works on a checkout, because an install has neither esbuild nor the explorer's sources.
"""

import base64
import hashlib
import json
import subprocess
import sys
from itertools import permutations
from pathlib import Path
from urllib.parse import quote

from ..constants import RULES
from ..game.kernels.geometry import BOARD_SYMMETRIES, CELL_NAMES, SHAPE_NAMES, SHAPES, ZONES, cells_in
from ..game.pictures.look import SHADOW_OPACITY, Piece, look
from ..lookup import Tablebase
from ..play import find_puzzle
from ..play.coaching.advice import OFF_THE_CARD, REASONS, WIN_IS_GONE
from ..play.coaching.five_rules import PICTURES
from ..play.coaching.remarks import PERSONALITIES

_ROOT = Path(__file__).parent.parent
_SOURCES = _ROOT / "explorer"

_DATA_FILE = _SOURCES / "game" / "data.js"
PAGE_FILE = _ROOT / "bundle" / "quantik.html"

OLDEST_BROWSERS = "safari16", "chrome108", "edge108", "firefox110"
"""esbuild adds the prefixes, and rewrites the syntax, that these need."""

_PUZZLE_LENGTHS = 1, 3, 5, 7, 9
_PUZZLE_SEEDS = range(365)


def _puzzle(table: Tablebase, plies: int, seed: int) -> str:
    """The 16 cells, and then the defender's moves. The solver's moves follow from those."""
    puzzle = find_puzzle(table, plies, seed)
    return " ".join([puzzle.qfen.replace("/", ""), *puzzle.solution[1::2]])


def _data_module(tables: list[Tablebase]) -> str:
    """All that the page takes from Python, as a JavaScript module."""
    puzzles = {
        table.rules: {
            plies: [_puzzle(table, plies, seed) for seed in _PUZZLE_SEEDS] for plies in _PUZZLE_LENGTHS
        }
        for table in tables
    }
    data = {
        "SHAPES": dict(zip(SHAPES, SHAPE_NAMES, strict=True)),
        "CELL_NAMES": CELL_NAMES,
        "ZONES": [{"name": name, "cells": cells_in(cells)} for name, cells in ZONES.items()],
        "BOARD_SYMMETRIES": BOARD_SYMMETRIES.tolist(),
        "SHAPE_ORDERS": ["".join(order) for order in permutations(SHAPES)],
        "PERSONALITIES": list(PERSONALITIES),
        "CARD": {
            "pictures": [{"board": board, "move": move} for board, move in PICTURES.items()],
            "reasons": REASONS,
            "offTheCard": OFF_THE_CARD,
            "winIsGone": WIN_IS_GONE,
        },
        "PUZZLES": puzzles,
    }
    lines = [f"export const {name} = {json.dumps(value)};\n" for name, value in data.items()]
    return "// This file is generated from the library. See bundler/page.py.\n\n" + "".join(lines)


def write_data_module() -> None:
    """The page's sources import this file, and git ignores it. It needs both default tables."""
    _DATA_FILE.write_bytes(_data_module([Tablebase.open(rules=rules) for rules in RULES]).encode())


def _bundled(esbuild: str, entry: str) -> str:
    options = "--bundle", "--minify", "--format=esm", "--legal-comments=none", "--log-level=warning"
    target = f"--target={','.join(OLDEST_BROWSERS)}"
    return subprocess.check_output([esbuild, _SOURCES / entry, target, *options], encoding="utf-8").strip()


def _allowed(content: str) -> str:
    """How a Content-Security-Policy names one script or one style sheet."""
    return f"'sha256-{base64.b64encode(hashlib.sha256(content.encode()).digest()).decode()}'"


def _symbol(letter: str, piece: Piece) -> str:
    """The piece in the current colour. Its gradient is in index.html."""
    paths = [
        f'<path d="{piece.shadow}" opacity="{SHADOW_OPACITY}"/>',
        f'<path d="{piece.outline}" fill="currentColor"/>',
    ]
    if piece.gradient:
        paths.append(f'<path d="{piece.outline}" fill="url(#quantik-{piece.gradient})"/>')
    for face in piece.faces:
        mixed_in = "#fff" if face.tone > 0 else "#000"
        paths.append(f'<path d="{face.path}" fill="currentColor"/>')
        paths.append(f'<path d="{face.path}" fill="{mixed_in}" opacity="{abs(face.tone)}"/>')
    return f'<symbol id="quantik-{letter}" viewBox="0 0 100 100">{"".join(paths)}</symbol>'


def page_text(esbuild: str) -> str:
    colours = "".join(f"--{name}:{colour};" for name, colour in look().colours.items())
    script, style = _bundled(esbuild, "main.js"), f":root{{{colours}}}" + _bundled(esbuild, "style.css")
    policy = (
        f"default-src 'none'; script-src {_allowed(script)}; style-src {_allowed(style)}; img-src data:; "
        "base-uri 'none'; form-action 'none'"
    )
    blanks = {
        "licence": (_ROOT / "LICENSE").read_text("utf-8"),
        "policy": policy,
        "icon": "data:image/svg+xml," + quote((_SOURCES / "icon.svg").read_text("utf-8")),
        "pieces": "".join(_symbol(letter, piece) for letter, piece in look().pieces.items()),
        "style": style,
        "script": script,
    }
    page = (_SOURCES / "index.html").read_text("utf-8")
    for name, filling in blanks.items():
        page = page.replace("{{" + name + "}}", filling)
    return page


if __name__ == "__main__":
    write_data_module()
    PAGE_FILE.write_bytes(page_text(sys.argv[1]).encode())
    print(f"Wrote {PAGE_FILE.relative_to(_ROOT)} ({PAGE_FILE.stat().st_size / 1e3:.1f} KB)")
