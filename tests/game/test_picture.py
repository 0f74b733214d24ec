"""One picture, from every interface."""

import base64
import math
import re
from xml.etree import ElementTree

import pytest
import resvg_py
from IPython.core.formatters import DisplayFormatter
from support import CLASH, MIRROR_GAME, OPENED, ROOT, cases, run

from quantik_tablebase import Game, Position
from quantik_tablebase.game import IllegalMoveError, NotationError
from quantik_tablebase.game.drawing import look

COLOURS = look().colours
SVG = "{http://www.w3.org/2000/svg}"

# For each cell, the colours that are painted at its centre, near its left edge, and on its ring.
PAINTED = """async (source) => {
    const image = Object.assign(new Image(), { src: source });
    await image.decode();
    const canvas = new OffscreenCanvas(400, 400).getContext("2d");
    canvas.drawImage(image, 0, 0, 400, 400);
    const at = (x, y) => [...canvas.getImageData(x, y, 1, 1).data.slice(0, 3)];
    const centres = [57, 147, 252, 342];
    return centres.flatMap((y) => centres.map((x) => [at(x - 5, y), at(x - 32, y), at(x - 37, y)]));
}"""


def description(svg):
    return ElementTree.fromstring(svg).find(f"{SVG}desc").text


def shapes_drawn(svg):
    names = {value: name for name, value in COLOURS.items()}
    uses = ElementTree.fromstring(svg).iter(f"{SVG}use")
    return [(names[use.get("color")], use.get("href")[-1]) for use in uses]


@cases(
    "game, marks, arguments, query",
    {
        "empty": (Game(), [], [], ""),
        "a game": (Game(MIRROR_GAME), [], ["--moves", MIRROR_GAME], f"moves={MIRROR_GAME.replace(' ', ',')}"),
        "marks": (
            Game([], OPENED),
            ["Bb1", 21],
            [OPENED, "--marks", "Bb1 Bb2"],
            f"qfen={OPENED}&marks=Bb1,Bb2",
        ),
        "by colour": (
            Game("Bb2", Position.from_board(OPENED.lower(), "upper", "no-repeats")),
            [],
            [OPENED.lower(), "--to-move", "upper", "--moves", "Bb2", "--rules", "no-repeats"],
            f"board={OPENED.lower()}&to_move=upper&moves=Bb2&rules=no-repeats",
        ),
    },
)
def test_the_same_question_gives_the_same_bytes(server, monkeypatch, game, marks, arguments, query):
    monkeypatch.setenv("QUANTIK_TABLE", "/no/table/is/needed")
    response = server.request(f"/v1/picture?{query}")
    assert response.headers["Content-Type"] == "image/svg+xml"
    assert game.svg(marks) == run("picture", *arguments).stdout == response.content.decode()
    assert game.moves or game.position.svg(marks) == game.svg(marks)


def test_it_is_cached_and_refused_like_the_other_routes(server):
    named = server.request("/v1/picture?rules=standard")
    assert named.headers["Cache-Control"] == "public, max-age=86400"
    assert server.request("/v1/picture", headers={"If-None-Match": named.headers["ETag"]}).status == 304
    for query, code in (f"qfen={CLASH}", "illegal_position"), ("marks=%3Cscript%3E", "bad_notation"):
        assert server.request(f"/v1/picture?{query}").json["code"] == code
    assert "a1 is taken" in run("picture", OPENED, "--marks", "Ba1", status=1).stderr


def test_the_description_says_all_that_is_drawn():
    assert description(Game("Aa1 Bb1 Cc1 Dd1").svg("Ad4")) == (
        "Ivory: sphere on a1, cone on c1. Orange: cylinder on b1, cube on d1. Completed: row 1. "
        "Last move: cube on d1. Orange has won. Marked: sphere on d4."
    )


def test_it_keeps_a_boards_colours_and_holds_no_text_of_the_callers():
    svg = Position.from_board("a.../.B../..../....", "lower").svg(["Cc3", "Dc3", "Cc3"])
    assert shapes_drawn(svg) == [("orange", "A"), ("ivory", "B"), ("advice", "C"), ("advice", "D")]
    assert "Orange to move" in description(svg)
    by_grid = Position.from_grid([("<b>red", "A"), *[None] * 15], "blue")
    assert by_grid.svg() == Position(OPENED).svg()
    with pytest.raises(IllegalMoveError, match="a1 is taken"):
        by_grid.svg("Ba1")
    with pytest.raises(NotationError):
        by_grid.svg(["<b>"])


def test_a_line_of_marks_is_numbered_but_alternatives_are_not():
    badges = [Position().svg(marks).count('r="12"') for marks in ("Aa1", "Aa1 Bb2 Cc3", "Aa1 Ba1 Cc3")]
    assert badges == [0, 3, 0]


def test_each_picture_refers_only_to_its_own_definitions():
    one, other = (set(re.findall(r'id="(.*?)"', Game(moves).svg())) for moves in ("Aa1", "Bb2"))
    assert len(one) == 6 and not one & other
    assert set(re.findall(r'(?:href="|url\()(.*?)[")]', Game("Aa1").svg())) <= {f"#{name}" for name in one}


@pytest.mark.parametrize("renderer", ["Chromium", "resvg"])
def test_it_is_painted_rightly(pages, renderer):
    svg = Game("Aa1 Bb1 Cc1 Dd1").svg("Ad4")
    kind, content = "svg+xml", svg.encode()
    if renderer == "resvg":
        kind, content = "png", resvg_py.svg_to_bytes(svg_string=svg, width=400, skip_system_fonts=True)
    source = f"data:image/{kind};base64,{base64.b64encode(content).decode()}"

    def nearest(pixel):
        return min(COLOURS, key=lambda name: math.dist(pixel, bytes.fromhex(COLOURS[name][1:])))

    cells = [list(map(nearest, cell)) for cell in pages.open("about:blank").evaluate(PAINTED, source)]
    assert [centre for centre, _, _ in cells] == ["ivory", "orange"] * 2 + ["well"] * 11 + ["advice"]
    assert [edge for _, edge, _ in cells] == ["complete"] * 4 + ["well"] * 12
    assert [ring == "gold" for _, _, ring in cells[:4]] == [False, False, False, True]


def test_a_notebook_shows_the_board():
    for shown in Position(OPENED), Game("Aa1"):
        forms, _ = DisplayFormatter().format(shown)
        assert (forms["image/svg+xml"], "<svg" in forms["text/plain"]) == (shown.svg(), False)


def test_the_explorer_has_the_same_pieces_and_colours():
    page = (ROOT / "bundle" / "quantik.html").read_text("utf-8")
    assert look().pieces in page
    assert all(f"--{name}:{colour};" in page for name, colour in COLOURS.items())
