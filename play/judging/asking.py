"""Strategies, and asking one for many moves."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Sequence

from ...game import Move, NotationError, Position
from ...game.move import MOVES, MoveLike
from ...game.position import position_at, state_of

Strategy = Callable[[Position, Move | None], MoveLike]
"""A deterministic move from the position and the opponent's last move, which is None at the start."""

LastActions = Sequence[int | None]


class BulkStrategy(ABC):
    """A strategy of our own making, for which many moves at once are much quicker than one at a time."""

    @abstractmethod
    def decide(self, states: list[int], last_actions: LastActions) -> bytes:
        """As `ask_each`."""

    def __call__(self, position: Position, last_move: Move | None) -> Move:
        return MOVES[self.decide([state_of(position)], [last_move.action_index if last_move else None])[0]]


def ask_each(strategy: Strategy, states: list[int], last_actions: LastActions) -> bytes:
    """An action for each state, legal or not. Raises `NotationError`, with its index, for no move."""
    if isinstance(strategy, BulkStrategy):
        return strategy.decide(states, last_actions)
    actions = bytearray()
    for position, last in zip(map(position_at, states), last_actions, strict=True):
        choice = strategy(position, None if last is None else MOVES[last])
        try:  # at once, as an agent may reuse what it returns
            actions.append((choice if type(choice) is Move else Move.parse(choice)).action_index)
        except NotationError as error:
            error.index = len(actions)
            raise
    return bytes(actions)
