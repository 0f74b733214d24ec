"""Inputs drawn from a seed."""

import random
from pathlib import Path

from quantik_tablebase.game import Game, Position
from quantik_tablebase.game.players import side_to_move_in


class Workload:
    """Random games, and their unfinished positions in a shuffled order."""

    def __init__(self, seed: int, folder: Path) -> None:
        self.seed, self.folder = seed, folder
        rng = random.Random(seed)
        self.games = [_random_game(rng) for _ in range(12_000)]
        positions = [position for game in self.games for position in game.positions[:-1]]
        rng.shuffle(positions)
        self.qfens = [position.qfen for position in positions]

    def many(self, count: int) -> list[str]:
        """Positions from whole games, which repeat after about 100,000."""
        return (self.qfens * (count // len(self.qfens) + 1))[:count]


def by_colour(qfen: str) -> tuple[str, str]:
    """Its board and colour to move, had lower case started."""
    return qfen.swapcase(), ("lower", "upper")[side_to_move_in(qfen)]


def _random_game(rng: random.Random) -> Game:
    moves, position = [], Position()
    while legal := position.legal_moves():
        moves.append(rng.choice(legal))
        position = position.play(moves[-1])
    return Game(moves)
