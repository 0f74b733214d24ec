"""Strategies, and asking one for moves that can be played."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Sequence

from ...game import GameError, Move, Position
from ...game.move import MOVES, MoveLike
from ...game.position import position_at, state_of
from ..errors import AgentError

Strategy = Callable[[Position, Move | None], MoveLike]
"""Chooses a move, given the position and the opponent's last move, which is None at the start."""

LastActions = Sequence[int | None]


class BulkStrategy(ABC):
    """A strategy that gives many moves at once much more quickly than one at a time."""

    @abstractmethod
    def decide(self, states: list[int], last_actions: LastActions) -> bytes:
        """A legal action for each state."""

    def __call__(self, position: Position, last_move: Move | None) -> Move:
        last_action = last_move.action_index if last_move else None
        return MOVES[self.decide([state_of(position)], [last_action])[0]]


def ask(strategy: Strategy, position: Position, last_move: Move | None) -> Move:
    """The strategy's move. Raises `AgentError` if the answer is not a move, or is illegal."""
    choice = strategy(position, last_move)
    try:
        move = choice if isinstance(choice, Move) else Move.parse(choice)
        position.play(move)
    except GameError as error:
        raise AgentError(f"in {position}, the agent's move cannot be played: {error}") from None
    return move


def ask_each(strategy: Strategy, states: list[int], last_actions: LastActions) -> bytes:
    """A legal action for each state. Raises `AgentError`."""
    if isinstance(strategy, BulkStrategy):
        return strategy.decide(states, last_actions)
    actions = bytearray()
    for state, last_action in zip(states, last_actions, strict=True):
        last_move = None if last_action is None else MOVES[last_action]
        actions.append(ask(strategy, position_at(state), last_move).action_index)
    return bytes(actions)
