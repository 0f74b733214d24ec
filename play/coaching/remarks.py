"""An opponent's remarks on a game. They follow from the moves alone, so a server keeps no state."""

import tomllib
from collections.abc import Iterator
from importlib.resources import files

from msgspec import Struct

from ...game import Game
from ...game.kernels.distance import plies_text
from ...game.record import GameLike, as_game
from ...lookup import Tablebase
from ...runtime.errors import quoted
from ..dice import Dice
from ..errors import UnknownPersonalityError
from ..seats import side_of
from .review import ReviewedMove, reviewed_moves

PERSONALITIES: dict[str, dict[str, list[str]]] = tomllib.loads(
    (files(__package__) / "personalities.toml").read_text("utf-8")
)
"""[personality][event]: the lines for it."""


class _Remark(Struct, gc=False):
    """One of an event's `lines`, about a move. `chosen_by` has a QFEN for each use of them, this one last."""

    lines: list[str]
    move: ReviewedMove
    chosen_by: tuple[str, ...]

    def text(self) -> str:
        unused, move = self.lines.copy(), self.move
        for qfen in self.chosen_by:
            line = unused.pop(Dice(0, qfen).below(len(unused)))
        return line.format(move=move.move, better=move.better, plies=plies_text(move.plies - 1))


def _events(before: ReviewedMove | None, last: ReviewedMove, side: int) -> Iterator[tuple[str, ReviewedMove]]:
    """What can truly be said after the speaker's own move or the last of the game, the most notable first."""
    if last.plies == 1:
        yield ("i_won" if last.side == side else "you_won"), last
        return
    if last.grade == "blunder":
        yield "my_blunder", last
    elif before and before.grade == "blunder":
        yield "your_blunder", before
    if before and before.only_move:
        yield "your_only_move", before
    if last.only_move:
        yield "my_only_move", last
    yield ("i_win_in" if last.outcome == "win" else "you_win_in"), last


def _remarks(table: Tablebase, given: GameLike, personality: str, seat: object) -> list[_Remark | None]:
    game = as_game(given, table.rules)
    side = side_of(seat, game.start.players)
    if personality not in PERSONALITIES:
        raise UnknownPersonalityError(
            f"there is no personality {quoted(personality)}; choose from {', '.join(PERSONALITIES)}"
        )
    lines, moves = PERSONALITIES[personality], reviewed_moves(table, game)
    uses: dict[str, tuple[str, ...]] = {}
    remarks: list[_Remark | None] = [None] * len(moves)
    for turn, last in enumerate(moves):
        if last.side == side or last.plies == 1:
            for event, move in _events(moves[turn - 1] if turn else None, last, side):
                if len(earlier := uses.get(event, ())) < len(lines[event]):
                    uses[event] = *earlier, last.qfen
                    remarks[turn] = _Remark(lines[event], move, uses[event])
                    break
    return remarks


def commentary(table: Tablebase, game: GameLike, personality: str, seat: object) -> list[str | None]:
    """What the player in `seat` says after each move: it speaks after its own moves and at the end.

    No line is used twice in a game. Raises `UnknownPersonalityError`.
    """
    return [remark.text() if remark else None for remark in _remarks(table, game, personality, seat)]


def latest_remark(table: Tablebase, game: Game, personality: str, seat: object) -> str | None:
    """The last entry of `commentary`."""
    remarks = _remarks(table, game, personality, seat)
    return remarks[-1].text() if remarks and remarks[-1] else None
