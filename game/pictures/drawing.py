"""The parts of a picture of the board, as SVG. The picture is 400 units wide and high.

There are only shapes with literal colours. pygame and Qt draw symbols and gradients wrongly, with no error.
"""

from collections.abc import Sequence
from functools import cache

from ..kernels.distance import outcome_of
from ..kernels.geometry import CELL_NAMES
from .look import SHADOW_OPACITY, look, toned

_MARGIN, _QUADRANT, _STEP, _RADIUS = 10, 185, 90, 40

# Text is drawn as strokes, 6 units wide and 10 high, because a chat bot's server may have no fonts.
_GLYPHS = {
    "a": "M6 4v6M6 7a3 3 0 0 0-6 0a3 3 0 0 0 6 0",
    "b": "M0 0v10M0 7a3 3 0 0 1 6 0a3 3 0 0 1-6 0",
    "c": "M5.5 5a3.1 3 0 1 0 0 4",
    "d": "M6 0v10M6 7a3 3 0 0 0-6 0a3 3 0 0 0 6 0",
    "i": "M3 4v6M3 1v.1",
    "l": "M3 0v10",
    "n": "M.5 4v6M.5 6.5a2.5 2.5 0 0 1 5 0V10",
    "o": "M0 7a3 3 0 0 1 6 0a3 3 0 0 1-6 0",
    "s": "M5 4.6C0 2.6-.5 6.5 3 7S6 11.5.7 9.4",
    "w": "M-.7 4 1 10 3 5.5 5 10 6.7 4",
    "0": "M0 5a3 5 0 0 1 6 0a3 5 0 0 1-6 0",
    "1": "M1 2 3.5 0v10",
    "2": "M0 2.5C.5-1 6-1 6 2.8 6 5 2 7 0 10h6",
    "3": "M.3 1.2C2-.8 5.7-.3 5.7 2.4 5.7 4 4 4.8 2.5 4.8 7.5 4.8 7 10 3 10Q1 10 0 8.8",
    "4": "M4.5 10V0L0 7h6.5",
    "5": "M5.5 0H1L.5 4.5C7.5 2 7.5 10 2.8 10Q1 10 0 9",
    "6": "M5 0Q0 1 0 7a3 3 0 0 1 6 0a3 3 0 0 1-6 0",
    "7": "M0 0h6L2 10",
    "8": "M3 4.5a2.5 2.25 0 0 1 0-4.5a2.5 2.25 0 0 1 0 4.5a3 2.75 0 0 0 0 5.5a3 2.75 0 0 0 0-5.5",
    "9": "M1 10Q6 9 6 3a3 3 0 0 0-6 0a3 3 0 0 0 6 0",
}


def _centre_of(cell: int) -> tuple[float, float]:
    def along(line: int) -> float:
        half, place = divmod(line, 2)
        return _MARGIN + half * (_QUADRANT + _MARGIN) + (_QUADRANT - _STEP) / 2 + place * _STEP

    return along(cell % 4), along(cell // 4)


def _text(text: str, left: float, top: float, colour: str) -> str:
    glyphs = "".join(
        f'<path transform="translate({left + 8.5 * place:g} {top:g})" d="{_GLYPHS[character]}"/>'
        for place, character in enumerate(text)
    )
    pen = f'fill="none" stroke="{look().colours[colour]}" stroke-width="1.4" stroke-linecap="round"'
    return f'<g {pen} stroke-linejoin="round">{glyphs}</g>\n'


def _centred_text(text: str, x: float, y: float, scale: float, colour: str) -> str:
    place = f"translate({x:g} {y:g}) scale({scale:g})"
    return f'<g transform="{place}">{_text(text, 1.25 - 4.25 * len(text), -5, colour)}</g>'


def _square(left: float, top: float, size: float, rounding: int, colour: str) -> str:
    place = f'x="{left:g}" y="{top:g}" width="{size:g}" height="{size:g}"'
    return f'<rect {place} rx="{rounding}" fill="{look().colours[colour]}"/>\n'


def _circle(x: float, y: float, radius: float, paint: str) -> str:
    return f'<circle cx="{x:g}" cy="{y:g}" r="{radius:g}" {paint}/>\n'


@cache
def _paths_of(shape: str, colour: str) -> str:
    drawn, fill = look().pieces[shape], look().colours[colour]
    paths = [
        f'<path d="{drawn.shadow}" fill="#000000" fill-opacity="{SHADOW_OPACITY}"/>',
        f'<path d="{drawn.outline}" fill="{fill}"/>',
    ]
    for patch in drawn.bands + drawn.faces:
        paths.append(f'<path d="{patch.path}" fill="{toned(fill, patch.tone)}"/>')
    return "".join(paths)


def _shape(shape: str, x: float, y: float, size: float, colour: str) -> str:
    place = f"translate({x - size / 2:g} {y - size / 2:g}) scale({size / 100:g})"
    return f'<g transform="{place}">{_paths_of(shape, colour)}</g>\n'


@cache
def empty_board() -> str:
    """The frame, the quadrants, and the cells with their names."""
    corners = _MARGIN, 2 * _MARGIN + _QUADRANT
    parts = [_square(0, 0, 400, 20, "frame")]
    parts += [_square(left, top, _QUADRANT, 13, "felt") for top in corners for left in corners]
    for cell, name in enumerate(CELL_NAMES):
        x, y = _centre_of(cell)
        parts.append(_circle(x, y, _RADIUS, f'fill="{look().colours["well"]}"'))
        parts.append(_text(name, x - 44, y - 43, "label-ink"))
    return "".join(parts)


def _colour_of(letter: str) -> str:
    return "ivory" if letter.isupper() else "orange"


@cache
def piece(letter: str, cell: int) -> str:
    return _shape(letter.upper(), *_centre_of(cell), 74, _colour_of(letter))


@cache
def completed_cell(cell: int) -> str:
    return _circle(*_centre_of(cell), _RADIUS - 3, f'fill="{look().colours["complete"]}"')


@cache
def last_move_ring(cell: int) -> str:
    return _circle(
        *_centre_of(cell), _RADIUS - 3, f'fill="none" stroke="{look().colours["gold"]}" stroke-width="4"'
    )


@cache
def turn_marker(colour: str) -> str:
    """A disc in the middle of the board, between the quadrants."""
    return _circle(200, 200, 9, f'fill="{look().colours[colour]}"')


@cache
def valued_cell(cell: int, letter: str, plies: int, is_best: bool) -> str:
    """A move's piece, and its result as a word and a number. A win also has a light disc."""
    x, y = _centre_of(cell)
    outcome, colours = outcome_of(plies), look().colours
    ink, parts = f"{outcome}-ink", []
    if outcome == "win":
        parts.append(_circle(x, y, _RADIUS, f'fill="{colours["advice"]}"'))
    if is_best:
        parts.append(_circle(x, y, _RADIUS - 4.5, f'fill="none" stroke="{colours[ink]}" stroke-width="2"'))
    parts.append(_centred_text(outcome, x - 2, y - 14, 1.15, ink))
    parts.append(_centred_text(str(plies), x, y + 11, 2.1, ink))
    parts.append(_circle(x + 28, y - 27, 17, f'fill="{colours["frame"]}"'))
    parts.append(_shape(letter.upper(), x + 28, y - 27, 32, _colour_of(letter)))
    return "".join(parts)


def marked_cell(cell: int, shapes: Sequence[str], colour: str) -> str:
    """Up to four shapes in a dashed ring. Either player may play them, so they have their own colour."""
    x, y = _centre_of(cell)
    paint = look().colours[colour]
    radius = _RADIUS - 3 if shapes else _RADIUS + 2  # With no shapes, the ring goes around a value.
    parts = [_circle(x, y, radius, f'fill="none" stroke="{paint}" stroke-width="3" stroke-dasharray="8 4.9"')]
    offsets = {
        0: [],
        1: [(0, 0)],
        2: [(-15, 0), (15, 0)],
        3: [(-15, -10), (15, -10), (0, 16)],
        4: [(-13, -13), (13, -13), (-13, 13), (13, 13)],
    }
    size = 56 if len(shapes) == 1 else 33
    for shape, (right, down) in zip(shapes, offsets[len(shapes)], strict=True):
        parts.append(_shape(shape, x + right, y + down, size, colour))
    return "".join(parts)


def mark_number(cell: int, number: int, colour: str) -> str:
    x, y = _centre_of(cell)
    disc = _circle(x + 29, y + 29, 12, f'fill="{look().colours[colour]}"')
    return disc + _centred_text(str(number), x + 29, y + 29, 1, "frame")
