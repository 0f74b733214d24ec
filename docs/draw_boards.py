"""Draw the manual's boards into docs/boards. `make boards` runs this, and a test checks the result."""

from pathlib import Path

from quantik_tablebase import Game, Position, Tablebase, ensure_table
from quantik_tablebase.play.coaching.five_rules import PICTURES

FOLDER = Path(__file__).with_name("boards")
OPENING = Game("Aa1")

BOARDS = {
    "notation": Position("A.../.b../..../....").svg(),
    "shapes": Position("A.../.b../..C./...d").svg(),
    "finished-game": Game("Aa1 Bb1 Cc1 Dd1").svg(),
    "puzzle": Position("A..D/ddc./.C.D/....").svg("Bd4 Cb4 Ac4 Ad2 Bc1"),
    "winning-replies": OPENING.svg(values=Tablebase.open(ensure_table()).moves(OPENING.position)),
    "best-try": Game("Aa1 Bb1 Bc2").svg("Ad2"),
    "rule-3": Game("Aa1 Bb1 Ca3 Db3 Ab2 Cc4 Bc2").svg("Bd3"),
    "rule-4": Game("Aa1 Bb1 Cc3").svg("Dd3"),
    "mirror-refuted": Game("Aa1 Bb2 Cc1 Dd2 Aa2 Bb1 Cc2").svg(),
    **{f"card-{number}": Position(qfen).svg(move) for number, (qfen, move) in enumerate(PICTURES.items(), 1)},
}

if __name__ == "__main__":
    for name, svg in BOARDS.items():
        (FOLDER / f"{name}.svg").write_bytes(svg.encode())
