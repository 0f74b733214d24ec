"""Proving or refuting a strategy by playing every possible game against it."""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from ...game import MOVES, Game, IllegalMoveError, Move, MoveLike, NotationError, Position, position_at
from ...game.kernels import ACTION_COUNT, EMPTY_BOARD, Boards, legal_action_sets, try_actions
from ...runtime import Progress, no_progress, slices
from ..errors import side_of

Strategy = Callable[[Position, Move | None], MoveLike]
"""A deterministic move from the position and the opponent's last move, which is None at the start."""

Lines = NDArray[np.uint8]
"""[game, ply]: an action."""

_DECISIONS_PER_REPORT = 512


@dataclass(frozen=True, slots=True)
class Audit:
    """`refutation` is a shortest game that the strategy loses. `decisions` counts the moves asked of it."""

    refutation: Game | None
    decisions: int

    @property
    def proven(self) -> bool:
        """Whether the strategy wins against every reply."""
        return self.refutation is None


def _action_of(choice: MoveLike) -> int:
    try:
        return Move.parse(choice).action_index
    except NotationError:
        return ACTION_COUNT  # which is never legal


def _answers(strategy: Strategy, boards: Boards, lines: Lines) -> NDArray[np.uint8]:
    """The strategy's action on each board."""
    last_moves = [MOVES[action] for action in lines[:, -1].tolist()] if lines.size else [None]
    choices = list(map(strategy, map(position_at, boards.tolist()), last_moves))
    actions = np.array(
        [each.action_index if type(each) is Move else _action_of(each) for each in choices], np.uint8
    )
    for row in np.flatnonzero(legal_action_sets(boards).view(np.uint64) >> actions & 1 == 0):
        game = Game(lines[row].tolist())
        try:
            game.position.play(choices[row])
        except (NotationError, IllegalMoveError) as error:
            raise type(error)(
                f"the strategy's answer to '{game}' in {game.position} cannot be played: {error}"
            ) from None
    return actions


def _every_reply(boards: Boards, lines: Lines) -> tuple[Boards, Lines]:
    is_legal = np.unpackbits(legal_action_sets(boards).astype("<i8").view(np.uint8), bitorder="little")
    rows, actions = np.divmod(np.flatnonzero(is_legal), ACTION_COUNT)
    replies = actions.astype(np.uint8)
    return try_actions(boards[rows], replies), np.column_stack([lines[rows], replies])


def _distinct_unfinished(boards: Boards, lines: Lines) -> tuple[Boards, Lines]:
    """Each position that is still to be won, with the first of the ways there."""
    unfinished = np.flatnonzero(legal_action_sets(boards))
    kept = unfinished[np.sort(np.unique(boards[unfinished], return_index=True)[1])]
    return boards[kept], lines[kept]


def audit_strategy(strategy: Strategy, seat: int, *, progress: Progress = no_progress) -> Audit:
    """Try every line of play against a strategy in seat 0 (first player) or 1.

    Nothing is assumed of the strategy, not even symmetry. If it returns a move that cannot be played,
    raises `IllegalMoveError` or `NotationError` with the game that led there.
    """
    # Each position that the strategy faces, and a way there. All have the same ply: breadth first.
    boards, lines, decisions = np.array([EMPTY_BOARD], np.int64), np.empty((1, 0), np.uint8), 0
    if side_of(seat):
        boards, lines = _every_reply(boards, lines)
    while len(boards):
        if len(lost := np.flatnonzero(legal_action_sets(boards) == 0)):
            return Audit(Game(lines[lost[0]].tolist()), decisions)
        answers = np.empty(len(boards), np.uint8)
        for part in slices(len(boards), _DECISIONS_PER_REPORT):
            answers[part] = _answers(strategy, boards[part], lines[part])
            progress(f"Deciding ply {lines.shape[1] + 1}", min(part.stop, len(boards)), len(boards))
        decisions += len(boards)
        answered = try_actions(boards, answers), np.column_stack([lines, answers])
        boards, lines = _every_reply(*_distinct_unfinished(*answered))
    return Audit(None, decisions)
