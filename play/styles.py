"""Ways of choosing a move. Each narrows the ranked legal moves, never empty, to those it would play."""

from collections.abc import Callable
from statistics import fmean

from ..game import Position
from ..lookup import RankedMove, Tablebase
from .dice import Dice

Style = Callable[[Tablebase, Position, list[RankedMove], Dice], list[RankedMove]]

_LIKELY_HORIZONS = (2, 4, 6, 8)


def equally_best(moves: list[RankedMove]) -> list[RankedMove]:
    plies = moves[0].plies
    return [move for move in moves if move.plies == plies]


def within_horizon(moves: list[RankedMove], horizon: int) -> list[RankedMove]:
    """The moves that look best to a player who sees only the results at most `horizon` plies away."""
    if moves[0].outcome == "win" and moves[0].plies <= horizon:
        return equally_best(moves)
    return [move for move in moves if move.plies > horizon] or equally_best(moves)


def perfect(table: Tablebase, position: Position, moves: list[RankedMove], dice: Dice) -> list[RankedMove]:
    return equally_best(moves)


def short_sighted(sight: float) -> Style:
    """With a sight of 3.25, see 4 plies ahead on a quarter of the moves and 3 on the others."""

    def style(table: Tablebase, position: Position, moves: list[RankedMove], dice: Dice) -> list[RankedMove]:
        return within_horizon(moves, int(sight + dice.fraction()))

    return style


def _chance_of_blunder(replies: list[RankedMove]) -> float:
    """How likely players of middling horizons are to throw away a won position."""
    choices = [within_horizon(replies, horizon) for horizon in _LIKELY_HORIZONS]
    return fmean([[reply.outcome for reply in choice].count("loss") / len(choice) for choice in choices])


def trapper(table: Tablebase, position: Position, moves: list[RankedMove], dice: Dice) -> list[RankedMove]:
    if moves[0].outcome == "win":
        return equally_best(moves)
    # Symmetric moves are equally hard to answer, and the opening has little else.
    children = [position.play(move.move).canonical() for move in moves]
    chances = {child: _chance_of_blunder(table.moves(child)) for child in set(children)}
    highest = max(chances.values())
    return equally_best(
        [move for move, child in zip(moves, children, strict=True) if chances[child] == highest]
    )
