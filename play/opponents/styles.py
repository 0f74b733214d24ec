"""Ways of choosing a move. Each lists the moves that it would play: none only when the game is over."""

from collections.abc import Callable

from ...game import Position, board_at, position_at
from ...game.kernels import canonical, try_action
from ...lookup import RankedMove, Tablebase
from ...runtime.compiling import kernel
from ..dice import Dice

Style = Callable[[Tablebase, Position, Dice], list[RankedMove]]

_LIKELY_HORIZONS = (2, 4, 6, 8)


def equally_best(moves: list[RankedMove]) -> list[RankedMove]:
    return [move for move in moves if move.plies == moves[0].plies]


def within_horizon(moves: list[RankedMove], horizon: int) -> list[RankedMove]:
    """The moves that look best to a player who sees only the results at most `horizon` plies away."""
    if moves and moves[0].outcome == "win" and moves[0].plies <= horizon:
        return equally_best(moves)
    return [move for move in moves if move.plies > horizon] or equally_best(moves)


def perfect(table: Tablebase, position: Position, dice: Dice) -> list[RankedMove]:
    return table.best_moves(position)


def short_sighted(sight: float) -> Style:
    """With a sight of 3.25, see 4 plies ahead on a quarter of the moves and 3 on the others."""

    def style(table: Tablebase, position: Position, dice: Dice) -> list[RankedMove]:
        return within_horizon(table.moves(position), int(sight + dice.fraction()))

    return style


@kernel
def _chance_of_blunder(replies: bytearray, fastest_win: int) -> float:
    """How likely players of middling horizons are to throw away a win, given each action's plies.

    Those who cannot see the win play any move that `within_horizon` leaves.
    """
    chance = 0.0
    for horizon in _LIKELY_HORIZONS:
        if horizon < fastest_win:
            unseen = losing = 0
            for plies in replies:
                unseen += plies > horizon
                losing += (plies > horizon) & (plies % 2 == 0)
            chance += losing / unseen
    return chance / len(_LIKELY_HORIZONS)


def trapper(table: Tablebase, position: Position, dice: Dice) -> list[RankedMove]:
    best = table.best_moves(position)
    if not best or best[0].outcome == "win" or best[0].plies == 2:
        return best
    board, candidates = board_at(position), [move for move in table.moves(position) if move.plies > 2]
    # Symmetric moves are equally hard to answer, and the opening has little else.
    children = [canonical(try_action(board, move.move.action_index)) for move in candidates]
    chances = {
        child: _chance_of_blunder(table.action_plies(position_at(child)), move.plies - 1)
        for child, move in dict(zip(children, candidates, strict=True)).items()
    }
    highest = max(chances.values())
    return equally_best(
        [move for move, child in zip(candidates, children, strict=True) if chances[child] == highest]
    )
