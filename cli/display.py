"""Boards, verdicts and moves as terminal text."""

import re
import textwrap
from itertools import groupby

import click
import msgspec

from ..game import Position
from ..game.kernels.distance import plies_text
from ..lookup import RankedMove, Value


def print_json(body: object) -> None:
    click.echo(msgspec.json.encode(body))


def board_text(position: Position) -> str:
    def piece(match: re.Match[str]) -> str:
        return click.style(match[0], fg="yellow" if match[0].isupper() else "cyan", bold=True)

    columns, _, rows = position.diagram().partition("\n")
    return f"{columns}\n{re.sub('[A-Da-d]', piece, rows)}"


def position_text(position: Position) -> str:
    return f"{board_text(position)}\n\n{position.board} ({position.rules} rules)"


def ending_text(position: Position) -> str:
    loser = position.side_to_move
    how = (
        "by completing a zone"
        if position.status == "zone_completed"
        else f"as {position.players.name(loser)} cannot move"
    )
    return f"Game over: {position.players.name(1 - loser)} won {how}."


def verdict_text(position: Position, value: Value) -> str:
    if position.is_over:
        return ending_text(position)
    result = "wins" if value.outcome == "win" else "loses"
    mover = position.players.name(position.side_to_move).removeprefix("the ")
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


def counted(count: int, noun: str) -> str:
    return f"1 {noun}" if count == 1 else f"{count:,} {noun}s"
