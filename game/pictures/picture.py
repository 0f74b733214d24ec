"""A board as an SVG picture, with a description for screen readers."""

from collections.abc import Container, Iterable, Sequence
from functools import reduce
from typing import Any, Protocol

from ...runtime.errors import quoted
from ..errors import IllegalMoveError, NotationError
from ..kernels.distance import better, outcome_of
from ..kernels.geometry import CELL_NAMES, SHAPE_NAMES, SHAPES, ZONES, cells_in
from ..move import Move, MoveLike, parts_of
from ..notation.movelist import read_moves
from . import drawing


class ValuedMove(Protocol):
    """What a picture needs of a `RankedMove`."""

    @property
    def move(self) -> Move: ...

    @property
    def plies(self) -> int: ...


Marks = MoveLike | Iterable[MoveLike] | None
"""The moves to mark, as a list of moves or as one move."""

Values = ValuedMove | Iterable[ValuedMove] | None
"""The moves whose values to show."""

_COLOUR_NAMES = "Ivory", "Orange"
_ZONE_NAMES = {tuple(cells_in(cells)): name for name, cells in ZONES.items()}


def _several(moves: Marks | Values) -> Any:
    """One move is a list of one. None is no move, as from `best_move` in a finished game."""
    if moves is None:
        return []
    return moves if isinstance(moves, Iterable) and not parts_of(moves) else [moves]


def read_values(values: Values) -> list[ValuedMove]:
    listed = list(_several(values))
    if not all(isinstance(getattr(each, "move", None), Move) and hasattr(each, "plies") for each in listed):
        raise NotationError(f"values are ranked moves, as from table.moves(position), not {quoted(values)}")
    return listed


def _best_on_each_cell(values: list[ValuedMove]) -> dict[int, ValuedMove]:
    """Among equal moves, the first one given."""
    best: dict[int, ValuedMove] = {}
    for valued in values:
        rival = best.setdefault(valued.move.cell, valued)
        if better(rival.plies, valued.plies) != rival.plies:
            best[valued.move.cell] = valued
    return dict(sorted(best.items()))


def _values_to_show(
    values: list[ValuedMove], marks: list[Move]
) -> tuple[dict[int, ValuedMove], dict[int, ValuedMove]]:
    """By cell: the value of each cell that has no mark, and the value of each cell's best marked move."""
    unmarked = _best_on_each_cell(values)
    if not marks:
        return unmarked, {}
    for move in marks:
        unmarked.pop(move.cell, None)
    return unmarked, _best_on_each_cell([each for each in values if each.move in marks])


def _read_marks(marks: Marks, cells: str) -> list[Move]:
    """A mark may be either player's move, now or later, so it only needs an empty cell."""
    moves = list(dict.fromkeys(read_moves(_several(marks))))
    for move in moves:
        if cells[move.cell] != ".":
            raise IllegalMoveError(f"{move} cannot be marked: {CELL_NAMES[move.cell]} is taken", [move.cell])
    return moves


def _marked_cells(marks: list[Move], valued_cells: Container[int], colour: str) -> list[str]:
    """A cell that shows a value already has its shape."""
    shapes_on: dict[int, list[str]] = {move.cell: [] for move in marks}
    for move in marks:
        if move.cell not in valued_cells:
            shapes_on[move.cell].append(SHAPES[move.shape])
    return [drawing.marked_cell(cell, shapes, colour) for cell, shapes in shapes_on.items()]


def _numbers_of(marks: list[Move], colour: str) -> list[str]:
    """Several marks are numbered if they could be a line of play, which uses no cell twice."""
    is_line = len({move.cell for move in marks}) == len(marks) > 1
    if not is_line:
        return []
    return [drawing.mark_number(move.cell, number, colour) for number, move in enumerate(marks, 1)]


def _in_words(shape: int, cell: int) -> str:
    return f"{SHAPE_NAMES[shape]} on {CELL_NAMES[cell]}"


def _pieces_in_words(cells: str) -> list[str]:
    sentences = []
    for colour, letters in zip(_COLOUR_NAMES, (SHAPES, SHAPES.lower()), strict=True):
        pieces = [_in_words(letters.index(each), cell) for cell, each in enumerate(cells) if each in letters]
        sentences.append(f"{colour}: {', '.join(pieces) or 'no pieces'}.")
    return sentences


def _value_in_words(valued: ValuedMove) -> str:
    return f"{_in_words(valued.move.shape, valued.move.cell)}, {outcome_of(valued.plies)} in {valued.plies}"


def _marks_in_words(marks: list[Move], values: list[ValuedMove]) -> str:
    with_value = {each.move: _value_in_words(each) for each in values if each.move in marks}
    separator = "; " if with_value else ", "
    return separator.join(with_value.get(move) or _in_words(move.shape, move.cell) for move in marks)


def _valued_cells(shown: Iterable[ValuedMove], best_plies: int, to_move: str) -> list[str]:
    letters = SHAPES if to_move == "upper" else SHAPES.lower()
    return [
        drawing.valued_cell(each.move.cell, letters[each.move.shape], each.plies, each.plies == best_plies)
        for each in shown
    ]


def draw_board(
    board: str,
    to_move: str,
    is_over: bool,
    zones: Sequence[Sequence[int]],
    last_move: Move | None,
    marks: Marks,
    values: list[ValuedMove],
) -> str:
    """The SVG for a board by colour, in standard form. Upper case is ivory, and lower case is orange."""
    cells = board.replace("/", "")
    marked = _read_marks(marks, cells)
    mover, other = _COLOUR_NAMES if to_move == "upper" else reversed(_COLOUR_NAMES)

    parts = [drawing.empty_board()]
    sentences = _pieces_in_words(cells)
    for zone in zones:
        parts += map(drawing.completed_cell, zone)
        sentences.append(f"Completed: {_ZONE_NAMES[tuple(zone)]}.")
    if last_move:
        parts.append(drawing.last_move_ring(last_move.cell))
        sentences.append(f"Last move: {_in_words(last_move.shape, last_move.cell)}.")
    parts += [drawing.piece(letter, cell) for cell, letter in enumerate(cells) if letter != "."]
    sentences.append(f"{other} has won." if is_over else f"{mover} to move.")
    if not is_over:
        parts.append(drawing.turn_marker(mover.lower()))

    unmarked_values, marked_values = _values_to_show(values, marked)
    shown = unmarked_values | marked_values
    mark_colour = "label-ink" if values else "advice"  # Among values, green means a win.
    parts += _marked_cells(marked, marked_values, mark_colour)
    if shown:
        parts += _valued_cells(shown.values(), reduce(better, [each.plies for each in values]), to_move)
    parts += _numbers_of(marked, mark_colour)
    if unmarked_values:
        sentences.append(f"Values: {'; '.join(map(_value_in_words, unmarked_values.values()))}.")
    if marked:
        sentences.append(f"Marked: {_marks_in_words(marked, values)}.")

    return (
        '<svg xmlns="http://www.w3.org/2000/svg" width="320" height="320" viewBox="0 0 400 400" role="img" '
        'stroke="none">\n'  # Without this, ImageMagick outlines every shape in black.
        f"<title>Quantik board</title>\n<desc>{' '.join(sentences)}</desc>\n{''.join(parts)}</svg>\n"
    )
