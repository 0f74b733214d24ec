"""One picture, from every interface."""

import base64
import io
import math
from xml.etree import ElementTree

import pygame
import pytest
import reference
import resvg_py
from IPython.core.formatters import DisplayFormatter
from support import CLASH, MIRROR_GAME, OPENED, ROOT, cases, run

from quantik_tablebase import Game, Move, Position
from quantik_tablebase.game import IllegalMoveError, NotationError
from quantik_tablebase.game.kernels.geometry import SHAPE_NAMES
from quantik_tablebase.game.pictures import drawing
from quantik_tablebase.game.pictures.look import look
from quantik_tablebase.lookup import RankedMove
from quantik_tablebase.play import review_game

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
    letters = {piece.outline: letter for letter, piece in look().pieces.items()}
    paths = ElementTree.fromstring(svg).iter(f"{SVG}path")
    return [(names[path.get("fill")], letters[path.get("d")]) for path in paths if path.get("d") in letters]


def painted_by_pygame(svg):
    """A function for the name of the colour at a point. A shaded colour has no name."""
    surface = pygame.image.load_sized_svg(io.BytesIO(svg.encode()), (400, 400))
    names = {bytes.fromhex(value[1:]): name for name, value in COLOURS.items()}
    return lambda x, y: names.get(bytes(surface.get_at((x, y))[:3]))


CENTRES = [(x, y) for y in (57, 147, 252, 342) for x in (57, 147, 252, 342)]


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


def test_the_rules_decide_what_may_be_drawn(server):
    moves = "Aa1,Bd4,Ab1"
    assert run("picture", "--moves", moves).stdout == Game(moves).svg()
    assert server.request(f"/v1/picture?moves={moves}&rules=standard").status == 200
    refused = run("picture", "--moves", moves, "--rules", "no-repeats", status=1).stderr
    assert "the no-repeats rules forbid" in refused
    assert server.request(f"/v1/picture?moves={moves}&rules=no-repeats").json["code"] == "illegal_move"


def test_every_completed_zone_is_gold():
    svg = Game("Bb1 Cc1 Dd1 Ba3 Ca4 Da2 Aa1").svg()
    colour_at = painted_by_pygame(svg)
    gold = [cell for cell, (x, y) in enumerate(CENTRES) if colour_at(x - 31, y) == "complete"]
    assert gold == [0, 1, 2, 3, 4, 8, 12]
    assert "Completed: row 1. Completed: column a." in description(svg)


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


def test_it_has_only_shapes_with_literal_colours():
    parts = list(ElementTree.fromstring(Game("Aa1 Bb1 Cc1 Dd1").svg("Ad4 Bc4")).iter())
    tags = {part.tag.removeprefix(SVG) for part in parts}
    assert tags == {"svg", "title", "desc", "g", "rect", "circle", "path"}
    assert not any({"id", "style", "class", "color"} & set(part.attrib) for part in parts)
    paints = {part.get(name, "none") for part in parts for name in ("fill", "stroke")} - {"none"}
    assert {len(bytes.fromhex(paint.removeprefix("#"))) for paint in paints} == {3}


@pytest.mark.parametrize("board", ["A.../.b../..C./...d", "a.../.B../..c./...D"])
def test_pygame_paints_each_piece_in_its_colour_and_place(board):
    colour_at = painted_by_pygame(Position.from_board(board, "upper").svg())
    for letter, (x, y) in zip(board.replace("/", ""), CENTRES, strict=True):
        seen = {colour_at(x + right, y + down) for right in range(-24, 25, 2) for down in range(-24, 25, 2)}
        expected = {"ivory" if letter.isupper() else "orange"} if letter != "." else set()
        assert seen & {"ivory", "orange"} == expected
        assert (colour_at(x, y + 8) == "well") == (letter == ".")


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


@pytest.mark.parametrize("solved", ["table", "no_repeats"])
def test_the_values_are_the_same_from_every_interface(request, server, solved):
    table = request.getfixturevalue(solved)
    game = Game("Aa1 Bd4", rules=table.rules)
    response = server.request(f"/v1/picture?moves=Aa1,Bd4&values=true&rules={table.rules}")
    shown = run("picture", "--moves", game, "--values", "--rules", table.rules).stdout
    assert game.svg(values=table.moves(game.position)) == shown == response.content.decode() != game.svg()
    assert run("picture", "--moves", game, "--values", "--table", table.path).stdout == shown


def test_each_cell_has_its_best_move_in_words(table, boards):
    for position in (Position(reference.qfen(board)) for board in boards[:200]):
        ranked, expected = table.moves(position), {}
        for each in ranked:
            words = f"{SHAPE_NAMES[each.move.shape]} on {str(each)[1:]}, {each.outcome} in {each.plies}"
            expected.setdefault(each.move.cell, words)
        losses_first = sorted(ranked, key=lambda each: (each.outcome == "win", int(each)))
        for values in ranked, losses_first:
            said = description(position.svg(values=values)).partition("Values: ")[2]
            assert said.removesuffix(".") == "; ".join(words for _, words in sorted(expected.items()))


def test_values_differ_in_more_than_colour_and_show_the_movers_piece(table):
    position = Position(OPENED)
    by_name = {str(each): each for each in table.moves(position)}

    def strokes(name):
        """Where the digits and letters are drawn within the move's cell."""
        colour_at, (x, y) = (
            painted_by_pygame(position.svg(values=by_name[name])),
            CENTRES[int(by_name[name]) % 16],
        )
        points = [(right, down) for right in range(-22, 11) for down in range(-22, 25)]
        return frozenset(p for p in points if colour_at(x + p[0], y + p[1]) in ("win-ink", "loss-ink"))

    win_in_9, win_in_9_too, win_in_11, loss = map(strokes, ["Bb1", "Ba2", "Bb2", "Bd4"])
    assert (win_in_9 == win_in_9_too, len({win_in_9, win_in_11, loss, frozenset()})) == (True, 4)
    assert shapes_drawn(position.svg(values=by_name["Cb1"])) == [("ivory", "A"), ("orange", "C")]
    colour_at = painted_by_pygame(position.svg(values=by_name.values()))
    discs = [cell for cell, (x, y) in enumerate(CENTRES) if colour_at(x - 28, y) == "advice"]
    rings = [cell for cell, (x, y) in enumerate(CENTRES) if colour_at(x - 35, y) not in ("advice", "well")]
    assert (discs, rings) == ([1, 4, 5], [1, 4])


def test_one_move_is_a_list_of_one(table):
    position = Position(OPENED)
    best = table.best_move(position)
    assert {position.svg(mark) for mark in (best, best.move, int(best), [best])} == {position.svg("Bb1")}
    finished = Game(MIRROR_GAME)
    assert finished.svg(table.best_move(finished.position)) == finished.svg()
    assert position.svg(best, values=best) == position.svg([best], values=[best])


def test_values_must_be_ranked_moves_of_the_position(table):
    with pytest.raises(IllegalMoveError, match="a1 is taken"):
        Position(OPENED).svg(values=table.moves(Position()))
    for values in True, "Bb1", table.probe(OPENED), review_game(table, Game("Bb1", OPENED)).moves:
        with pytest.raises(NotationError, match=r"as from table\.moves"):
            Position(OPENED).svg(values=values)


def test_a_mainline_is_not_the_values_of_its_first_position(table, boards):
    with pytest.raises(NotationError, match="cannot have 1 as its plies"):
        Position().svg(values=table.mainline(Position()))
    positions = [Position(reference.qfen(board)) for board in boards]
    longer = [position for position in positions if table.probe(position).plies > 1]
    assert len(longer) > 300
    for position in longer:
        with pytest.raises((NotationError, IllegalMoveError)):
            position.svg(values=table.mainline(position))


def test_a_move_that_ends_the_game_must_be_a_win_in_1():
    with pytest.raises(NotationError, match="Dd1 cannot have 3 as its plies"):
        Game("Aa1 Bb1 Cc1").svg(values=RankedMove(Move.parse("Dd1"), "win", 3))


def test_with_values_a_marked_move_shows_its_own_shape_and_value(table):
    game = Game("Aa1 Bb2 Cc1 Dd2 Aa2")
    values = table.moves(game.position)
    svg = run("picture", "--moves", game, "--values", "--marks", "Bb1").stdout
    assert description(svg).endswith("Marked: cylinder on b1, loss in 2.")
    assert description(svg).count("on b1") == 1
    assert drawing.valued_cell(1, "b", 2, False) in svg
    colour_at, (x, y) = painted_by_pygame(svg), CENTRES[1]
    in_cell = {colour_at(x + right, y + down) for right in range(-44, 45) for down in range(-44, 45)}
    assert ("loss-ink" in in_cell, "advice" in in_cell, svg.count("stroke-dasharray")) == (True, False, 1)
    # The sphere may not go there, so it has no value. It must not look like a win.
    assert ("label-ink", "A") in shapes_drawn(game.svg("Ab1", values))


def test_no_second_best_move_gets_the_ring_when_marks_cover_the_best_cells(table):
    position = Position(OPENED)
    values = table.moves(position)
    rings = [position.svg(marks, values).count('r="35.5"') for marks in ("", "Bb1 Ab1", "Ab1", "Ab1 Aa2")]
    assert rings == [2, 2, 1, 0]


@cases(
    "shown, colour",
    {
        "the first player": (Position(), "ivory"),
        "the second player": (Position(OPENED), "orange"),
        "by colour": (Position.from_board(OPENED.lower(), "upper"), "ivory"),
        "a finished game": (Game(MIRROR_GAME), "frame"),
    },
)
def test_a_marker_shows_who_is_to_move(shown, colour):
    assert painted_by_pygame(shown.svg())(200, 200) == colour


def test_the_root_has_the_documented_size_and_no_stroke():
    root = ElementTree.fromstring(Position().svg())
    assert [root.get(name) for name in ("width", "height", "stroke")] == ["320", "320", "none"]


def test_the_manuals_formula_finds_the_cell_beneath_a_click():
    wells = [
        part
        for part in ElementTree.fromstring(Position().svg()).iter(f"{SVG}circle")
        if part.get("r") == "40"
    ]
    for cell, well in enumerate(wells):
        for offset in -40, 0, 40:
            x, y = (float(well.get(axis)) + offset for axis in ("cx", "cy"))
            assert divmod(cell, 4) == (4 * y // 400, 4 * x // 400)
    assert len(wells) == 16


def test_a_notebook_shows_the_board():
    for shown in Position(OPENED), Game("Aa1"):
        forms, _ = DisplayFormatter().format(shown)
        assert (forms["image/svg+xml"], "<svg" in forms["text/plain"]) == (shown.svg(), False)


def test_the_explorer_has_the_same_pieces_and_colours():
    page = (ROOT / "bundle" / "quantik.html").read_text("utf-8")
    assert all(piece.outline in page for piece in look().pieces.values())
    assert all(f"--{name}:{colour};" in page for name, colour in COLOURS.items())
