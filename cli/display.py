"""Boards, verdicts and moves as terminal text."""

import textwrap
from itertools import groupby

import click
import msgspec

from ..game import Game, Position
from ..game.distance import plies_text
from ..game.geometry import SIDE_NAMES
from ..game.qfen import EMPTY_QFEN
from ..lookup import RankedMove, Value


def read_game(qfen: str | None, moves: str = "") -> Game:
    return Game(moves, EMPTY_QFEN if qfen is None else qfen)


def print_json(body: object) -> None:
    click.echo(msgspec.json.encode(body))


def _piece(letter: str) -> str:
    return (
        letter
        if letter == "."
        else click.style(letter, fg="yellow" if letter.isupper() else "cyan", bold=True)
    )


def board_text(position: Position) -> str:
    rows = [
        "{}  {} {} | {} {}".format(number, *map(_piece, row))
        for number, row in enumerate(position.qfen.split("/"), 1)
    ]
    return "\n".join(["   a b   c d", *rows[:2], "   ----+----", *rows[2:]])


def ending_text(position: Position) -> str:
    loser = position.side_to_move
    how = (
        "by completing a zone"
        if position.status == "zone_completed"
        else f"as the {SIDE_NAMES[loser]} cannot move"
    )
    return f"Game over: the {SIDE_NAMES[1 - loser]} won {how}."


def verdict_text(position: Position, value: Value) -> str:
    if position.is_over:
        return ending_text(position)
    result = "wins" if value.outcome == "win" else "loses"
    return f"{SIDE_NAMES[position.side_to_move].capitalize()} to move {result} in {plies_text(value.plies)}."


def ranking_text(moves: list[RankedMove]) -> str:
    """A paragraph for each result, best first."""
    return "\n".join(
        textwrap.fill(
            " ".join(map(str, group)),
            80,
            initial_indent=f"{outcome:>4} in {plies:<2}  ",
            subsequent_indent=" " * 12,
        )
        for (outcome, plies), group in groupby(moves, lambda move: (move.outcome, move.plies))
    )
