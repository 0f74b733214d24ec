"""quantik review --file"""

import io
from functools import partial
from operator import attrgetter

import click

from ...constants import Rules
from ...game import Game, GameError, Position
from ...game.notation.qfen import EMPTY_QFEN
from ...game.position import position_from
from ...lookup import Tablebase
from ...play import review_game
from .rows import Row, folded
from .streaming import answer_file
from .subjects import GAMES, moves_in_cell
from .summary import REVIEW_FIELDS, Summary

_fields_of = attrgetter(*REVIEW_FIELDS)


def _start_of(row: Row, rules: Rules) -> Position | str:
    """As for a label, a `qfen` comes before a `board`. A row with neither starts from the empty board."""
    if row.layout.makes_claims and (error := row.contradiction(rules, None)):
        raise error
    if qfen := row.text_under("qfen").strip():
        start = Position(qfen, rules)
        if error := row.contradiction(rules, start.qfen):
            raise error
        return start
    if board := row.text_under("board").strip():
        return position_from(None, board, folded(row.text_under("to_move")) or None, rules)
    return EMPTY_QFEN


def _summary_of(table: Tablebase, row: Row) -> Summary:
    game = Game(moves_in_cell(row.text), _start_of(row, table.rules), table.rules)
    return Summary(row.cells[row.layout.columns["moves"]], *_fields_of(review_game(table, game)))


def _review_rows(table: Tablebase, rows: list[Row]) -> None:
    for row in rows:
        if not row.error:
            try:
                row.answer = _summary_of(table, row)
            except GameError as error:
                row.error = str(error)


def run_review_of_file(table: Tablebase, file: io.BufferedIOBase, encoding: str, as_csv: bool) -> None:
    if bad_rows := answer_file(file, encoding, GAMES, partial(_review_rows, table), as_csv):
        raise click.ClickException(f"{bad_rows:,} of the rows could not be reviewed")
