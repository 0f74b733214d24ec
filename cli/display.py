"""Boards, verdicts and moves as terminal text."""

import textwrap
from itertools import groupby

import click
import msgspec

from ..game import EMPTY_QFEN, LOWER_CASE, Game, Position, plies_text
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


def _letters(position: Position) -> str:
    """In the colours that the user gave."""
    return position.qfen.swapcase() if position.players[0] == LOWER_CASE else position.qfen


def board_text(position: Position) -> str:
    rows = [
        "{}  {} {} | {} {}".format(number, *map(_piece, row))
        for number, row in enumerate(_letters(position).split("/"), 1)
    ]
    return "\n".join(["   a b   c d", *rows[:2], "   ----+----", *rows[2:]])


def position_text(position: Position) -> str:
    return f"{board_text(position)}\n\n{_letters(position)}"


def ending_text(position: Position) -> str:
    loser = position.side_to_move
    how = (
        "by completing a zone"
        if position.status == "zone_completed"
        else f"as {position.players[loser]} cannot move"
    )
    return f"Game over: {position.players[1 - loser]} won {how}."


def verdict_text(position: Position, value: Value) -> str:
    if position.is_over:
        return ending_text(position)
    result = "wins" if value.outcome == "win" else "loses"
    mover = position.players[position.side_to_move].removeprefix("the ")
    return f"{mover.capitalize()} to move {result} in {plies_text(value.plies)}."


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
