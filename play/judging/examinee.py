"""An agent under test: every move that it gives is counted and checked."""

import itertools

from ...game import Move, Position
from ...lookup import Tablebase
from ..dice import Dice
from ..opponents.engines import Engine
from .asking import Strategy, ask


class Examinee:
    def __init__(self, table: Tablebase, agent: Strategy, seed: int) -> None:
        self.table, self._agent = table, agent
        self.moves_asked = 0
        self._seed, self._draws = seed, itertools.count()

    def dice(self) -> Dice:
        """Fresh ones, which the seed fixes."""
        return Dice(self._seed, f"draw {next(self._draws)}")

    def ask(self, position: Position, last_move: Move | None) -> Move:
        self.moves_asked += 1
        return ask(self._agent, position, last_move)

    def play(self, opponent: Engine, seat: int) -> list[Move]:
        """The moves of a whole game. The second player has won if their number is even."""
        position, seed = Position(rules=self.table.rules), self.dice().below(1 << 63)
        moves: list[Move] = []
        while not position.is_over:
            if len(moves) % 2 == seat:
                moves.append(self.ask(position, moves[-1] if moves else None))
            else:
                moves.append(opponent.choose(self.table, position, seed).move)
            position = position.play(moves[-1])
        return moves
