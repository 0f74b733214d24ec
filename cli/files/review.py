"""quantik review --file"""

import io
from collections import Counter
from functools import partial

import click

from ...game import GameError
from ...lookup import Tablebase
from ...play.coaching.review import summarize_game
from ..display import counted
from ..process.streams import warn
from .games import game_in
from .rows import Row
from .streaming import answer_file
from .subjects import GAMES


def _review_rows(table: Tablebase, statuses: Counter[str], rows: list[Row]) -> None:
    for row in rows:
        if not row.error:
            try:
                row.answer = summarize_game(table, game_in(row, table.rules))
            except GameError as error:
                row.error = str(error)
    statuses.update(row.answer.status for row in rows if row.answer)


def run_review_of_file(table: Tablebase, file: io.BufferedIOBase, encoding: str, as_csv: bool) -> None:
    statuses: Counter[str] = Counter()
    bad_rows = answer_file(file, encoding, GAMES, partial(_review_rows, table, statuses), as_csv)
    games, unfinished = statuses.total(), statuses["ongoing"]
    warn(
        f"Reviewed {counted(games, 'game')} under the {table.rules} rules: "
        f"{games - unfinished:,} finished, {unfinished:,} unfinished, {counted(bad_rows, 'bad row')}"
    )
    if bad_rows:
        click.get_current_context().exit(1)
