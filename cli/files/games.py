"""The game that a row of a log records. A row that may mean another game is refused."""

import re

from ...constants import Rules
from ...game import Game, NotationError, Position
from ...game.notation.movelist import leading_moves
from ...game.notation.qfen import EMPTY_QFEN
from ...game.position import position_from
from ...runtime.errors import quoted
from .rows import Row, folded, text_of
from .subjects import POSITIONS, moves_in_cell

_NULLS = {"NULL", "\\N", "NA", "null"}
"""How databases, R and JSON write an empty cell."""

_ONE_NUMBER = re.compile(r"\d+\.?")
_BETWEEN_CELLS = re.compile(r"[/\s]")


def _filled(cell: str) -> str:
    """The cell's text, or the empty string if it has none."""
    text = cell.strip()
    return "" if text in _NULLS else text


def _start_of(row: Row, rules: Rules) -> Position | None:
    """As for a label, a `qfen` comes before a `board`."""
    if row.layout.makes_claims and (error := row.contradiction(rules, None)):
        raise error
    if qfen := _filled(row.text_under("qfen")):
        start = Position(qfen, rules)
        if error := row.contradiction(rules, start.qfen):
            raise error
        return start
    if board := _filled(row.text_under("board")):
        return position_from(None, board, folded(_filled(row.text_under("to_move"))) or None, rules)
    return None


def _refuse_start_under_another_name(row: Row, moves: str) -> None:
    """Every position from the first move on has a piece on that move's cell. So any other may be a start."""
    for column, cell in enumerate(row.cells):
        text = text_of(cell)
        if "." not in text or not POSITIONS.is_example(text):
            continue
        cells, played = _BETWEEN_CELLS.sub("", text), leading_moves(moves_in_cell(moves))
        has_pieces = set(cells) != {"."}
        if has_pieces and played and cells[played[0].cell] == ".":
            raise NotationError(
                f"{quoted(row.layout.names[column])} holds a position from which this game may start; "
                "if it is the start, rename that column to qfen, and otherwise leave the column out"
            )


def game_in(row: Row, rules: Rules) -> Game:
    """Raises a `GameError` that says why the row has no game."""
    moves = _filled(row.text)
    if _ONE_NUMBER.fullmatch(moves):
        raise NotationError(
            f"{quoted(moves)} is one bare number, which may be a count and is not a game; "
            "give the list of moves as `moves`, or put a single action index in brackets"
        )
    start = _start_of(row, rules)
    if start is None:
        _refuse_start_under_another_name(row, moves)
    return Game(moves_in_cell(moves), start or EMPTY_QFEN, rules)
