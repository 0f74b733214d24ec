"""Proving or refuting a strategy by playing every possible game against it."""

from dataclasses import dataclass
from itertools import repeat
from operator import index
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from ...constants import DEFAULT_TIMEOUT, Rules
from ...game import Game, Move
from ...game.kernels.many import legal_action_sets, members_of, try_actions
from ...game.kernels.rules import ACTION_COUNT, States
from ...game.move import MOVES
from ...game.notation.qfen import EMPTY_QFEN
from ...game.position import position_at, state_of
from ...lookup import Tablebase
from ...runtime.parallel import slices
from ...runtime.progress import Progress, no_progress
from ..seats import side_of
from .agents import load_agent
from .asking import Strategy, ask_each

Actions = NDArray[np.uint8]

Lines = NDArray[np.uint8]
"""[game, ply]: an action."""

_DECISIONS_PER_REPORT = 16_384
_ASKED_AGAIN_PER_PLY = 256


class Wavering(NamedTuple):
    """Two different answers to the same game."""

    game: Game
    first: Move
    second: Move


@dataclass(frozen=True, slots=True)
class Audit:
    """The result of `audit_strategy`. `decisions` counts the moves that the strategy was asked for.

    `refutation` is a shortest game that the strategy loses, or None. `wavering` holds two different answers
    to the same game. Such a strategy is not deterministic, so nothing is proven about it.
    """

    refutation: Game | None
    decisions: int
    wavering: Wavering | None = None

    @property
    def proven(self) -> bool:
        """Whether the strategy wins against every reply."""
        return self.refutation is None and self.wavering is None


def _game(states: States, lines: Lines, row: int) -> Game:
    return Game(lines[row].tolist(), rules=position_at(int(states[row])).rules)


def _answers(strategy: Strategy, states: States, lines: Lines) -> Actions:
    """The strategy's action on each state."""
    last_actions = lines[:, -1].tolist() if lines.size else [None]
    return np.frombuffer(bytearray(ask_each(strategy, states.tolist(), last_actions)), np.uint8)


def _wavering(strategy: Strategy, states: States, lines: Lines, answers: Actions) -> Wavering | None:
    """Ask a sample again."""
    rows = np.random.default_rng(0).choice(len(states), min(len(states), _ASKED_AGAIN_PER_PLY), replace=False)
    for row, again in zip(rows, _answers(strategy, states[rows], lines[rows]), strict=True):
        if again != answers[row]:
            return Wavering(_game(states, lines, row), MOVES[answers[row]], MOVES[again])
    return None


def _every_reply(states: States, lines: Lines) -> tuple[States, Lines]:
    rows, actions = np.divmod(np.flatnonzero(members_of(legal_action_sets(states))), ACTION_COUNT)
    replies = actions.astype(np.uint8)
    return try_actions(states[rows], replies), np.column_stack([lines[rows], replies])


def _distinct_unfinished(states: States, lines: Lines) -> tuple[States, Lines]:
    """Each position that is still to be won, with the first of the ways there."""
    unfinished = np.flatnonzero(legal_action_sets(states))
    kept = unfinished[np.sort(np.unique(states[unfinished], return_index=True)[1])]
    return states[kept], lines[kept]


def audit_strategy(
    strategy: Strategy | str,
    seat: int,
    *,
    rules: Rules | None = None,
    table: Tablebase | None = None,
    seed: int = 0,
    timeout: float = DEFAULT_TIMEOUT,
    recheck: bool = True,
    progress: Progress = no_progress,
) -> Audit:
    """Play every possible game against a deterministic strategy, and return a proof or a game that it loses.

    `strategy` is a function or a name, as for `grade_agent`. `seat` is 0 if it moves first, and 1 if it moves
    second. A name is loaded with `seed`, `timeout` and `table`. The default table is the one for `rules`.
    With `recheck`, a sample of the positions is asked twice. Raises `AgentError` if the strategy returns a
    move that cannot be played.
    """
    if isinstance(strategy, str):
        table = table or Tablebase.open(rules=rules)
        strategy = load_agent(table, strategy, repeat(index(seed)), timeout)
    if table:
        rules = rules or table.rules
    return _audit(strategy, side_of(seat), state_of(EMPTY_QFEN, rules), recheck, progress)


def _audit(strategy: Strategy, side: int, start: int, recheck: bool, progress: Progress) -> Audit:
    # Each position that the strategy faces, and a way there. All have the same ply: breadth first.
    states, lines, decisions = np.array([start]), np.empty((1, 0), np.uint8), 0
    wavering = None
    if side == 1:
        states, lines = _every_reply(states, lines)
    while len(states):
        lost = np.flatnonzero(legal_action_sets(states) == 0)
        if len(lost):
            return Audit(_game(states, lines, lost[0]), decisions)
        answers = np.empty(len(states), np.uint8)
        for part in slices(len(states), _DECISIONS_PER_REPORT):
            answers[part] = _answers(strategy, states[part], lines[part])
            progress(f"Deciding ply {lines.shape[1] + 1}", min(part.stop, len(states)), len(states))
        decisions += len(states)
        if recheck:
            wavering = wavering or _wavering(strategy, states, lines, answers)
        answered = try_actions(states, answers), np.column_stack([lines, answers])
        states, lines = _every_reply(*_distinct_unfinished(*answered))
    return Audit(None, decisions, wavering)
