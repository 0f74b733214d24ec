"""How often an agent finds the right move, in positions where that is not obvious."""

import statistics
from collections.abc import Callable, Iterable
from typing import NamedTuple

import numpy as np
from msgspec import Struct

from ...game import Move, Position
from ...game.kernels.distance import MAX_DISTANCE
from ...game.kernels.rules import MAX_PIECES
from ...game.move import MOVE_NAMES, MOVES
from ...game.notation.arrays import BoardArray
from ...game.notation.qfen import pieces_on
from ...lookup import Tablebase
from ...lookup.scan import positions_at_distance, select_positions
from .examinee import Examinee

_WINS_BEYOND_ONE = range(3, MAX_DISTANCE + 1, 2)


class PlyScore(Struct, frozen=True):
    """Of `positions` with `ply` pieces, the share where the agent `kept` the win, and random play would."""

    ply: int
    positions: int
    kept: float
    random: float


class WinsInOne(Struct, frozen=True):
    """Of `positions` with a win in 1 and some other move, the share `missed`, and what random play would."""

    positions: int
    missed: float
    random: float


class Blunder(Struct, frozen=True):
    """`move` loses in `plies` where `better` wins in `best_plies`. `explorer` is the path that shows it."""

    qfen: str
    move: str
    plies: int
    better: str
    best_plies: int
    explorer: str


class Trial(NamedTuple):
    position: Position
    options: bytearray
    move: Move

    def random_share(self, is_right: Callable[[int], bool]) -> float:
        return statistics.fmean(is_right(plies) for plies in self.options if plies)


def _trial(agent: Examinee, canonical: Position) -> Trial:
    dice = agent.dice()
    position = dice.reoriented(canonical)
    # Any of the opponent's pieces can have been the last.
    pieces = [MOVES[action] for side, action in pieces_on(position.qfen) if side != position.side_to_move]
    return Trial(position, agent.table.action_plies(position), agent.ask(position, dice.pick(pieces)))


def hard_positions(table: Tablebase) -> dict[int, BoardArray]:
    """By number of pieces: every won position that has a losing move and no win in 1."""
    won = select_positions(table, range(MAX_PIECES), _WINS_BEYOND_ONE)
    options = table.moves_many(won)
    hard = won[((options > 0) & (options % 2 == 0)).any(axis=1)]
    pieces = np.bitwise_count(hard).sum(axis=1)
    return {ply: hard[pieces == ply] for ply in np.unique(pieces).tolist()}


def hard_trial(agent: Examinee, rows: BoardArray) -> Trial:
    return _trial(agent, Position(rows[agent.dice().below(len(rows))], agent.table.rules))


def win_in_one_trial(agent: Examinee) -> Trial:
    candidates = positions_at_distance(agent.table, 1, agent.dice().fraction())
    return _trial(agent, next(each for each in candidates if max(agent.table.action_plies(each)) > 1))


def score_ply(ply: int, trials: list[Trial]) -> PlyScore:
    kept = statistics.fmean(trial.options[trial.move] % 2 for trial in trials)
    by_chance = statistics.fmean(trial.random_share(lambda plies: plies % 2 == 1) for trial in trials)
    return PlyScore(ply, len(trials), round(kept, 4), round(by_chance, 4))


def score_wins_in_one(trials: list[Trial]) -> WinsInOne:
    missed = statistics.fmean(trial.options[trial.move] > 1 for trial in trials)
    by_chance = statistics.fmean(trial.random_share(lambda plies: plies > 1) for trial in trials)
    return WinsInOne(len(trials), round(missed, 4), round(by_chance, 4))


def worst_blunders(trials: Iterable[Trial], count: int) -> list[Blunder]:
    """The quickest wins thrown away for the quickest losses, one for each position up to symmetry."""
    blunders = {}
    for position, options, move in trials:
        if options[move] % 2 == 0:
            best = min(plies for plies in options if plies % 2)
            better = MOVE_NAMES[options.index(best)]
            link = f"/?rules={position.rules}&qfen={position}&moves={move}&at=0"
            blunders[position.canonical()] = Blunder(
                position.qfen, str(move), options[move], better, best, link
            )
    return sorted(blunders.values(), key=lambda blunder: blunder.plies + blunder.best_plies)[:count]
