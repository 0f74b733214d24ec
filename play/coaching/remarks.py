"""An opponent's remarks on a game. They follow from the moves alone, so a server keeps no state."""

import tomllib
from collections.abc import Iterator
from importlib.resources import files

from ...game import Game, plies_text
from ...lookup import Tablebase
from ...runtime import quoted
from ..dice import Dice
from ..errors import UnknownPersonalityError, side_of
from .review import ReviewedMove, review_game

PERSONALITIES: dict[str, dict[str, list[str]]] = tomllib.loads(
    (files(__package__) / "personalities.toml").read_text("utf-8")
)
"""[personality][event]: the lines for it."""


def _events(turn: list[ReviewedMove], seat: int) -> Iterator[tuple[str, ReviewedMove]]:
    """What can truly be said after the last one or two moves, the most notable first."""
    last = turn[-1]
    if last.plies == 1:
        yield ("i_won" if last.side == seat else "you_won"), last
    elif last.side == seat:
        for move in reversed(turn):
            if move.grade == "blunder":
                yield ("my_blunder" if move is last else "your_blunder"), move
                break
        for move in turn:
            if move.only_move:
                yield ("my_only_move" if move is last else "your_only_move"), move
        yield ("i_win_in" if last.outcome == "win" else "you_win_in"), last


def commentary(table: Tablebase, game: Game, personality: str, seat: int | str) -> list[str | None]:
    """What the player in `seat` says after each move: it speaks after its own moves and at the end.

    No line is used twice in a game. Raises `UnknownPersonalityError`.
    """
    side = side_of(seat, game.start)
    if personality not in PERSONALITIES:
        raise UnknownPersonalityError(
            f"there is no personality {quoted(personality)}; choose from {', '.join(PERSONALITIES)}"
        )
    moves = review_game(table, game).moves
    unused = {event: lines.copy() for event, lines in PERSONALITIES[personality].items()}

    def remark_after(count: int) -> str | None:
        for event, move in _events(moves[max(0, count - 2) : count], side):
            if lines := unused[event]:
                line = lines.pop(Dice(0, moves[count - 1].qfen).below(len(lines)))
                return line.format(move=move.move, better=move.better, plies=plies_text(move.plies - 1))
        return None

    return [remark_after(count) for count in range(1, len(moves) + 1)]


def latest_remark(table: Tablebase, game: Game, personality: str, seat: int | str) -> str | None:
    """The last entry of `commentary`."""
    return next(reversed(commentary(table, game, personality, seat)), None)
