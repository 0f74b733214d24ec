"""The game that a command starts from."""

import re

import click

from ..constants import Rules
from ..game import Game
from ..game.errors import SpellingError
from ..game.position import position_from
from ..game.qfen import EMPTY_QFEN


def read_game(qfen: str | None, board: str | None, to_move: str | None, moves: str, rules: Rules) -> Game:
    if to_move and qfen is None and board is None:
        board = EMPTY_QFEN
    try:
        return Game(moves, position_from(qfen, board, to_move, rules))
    except SpellingError as error:
        # The message names fields, such as `to_move`, and the command line has them as options.
        message = re.sub(r"`(\w+)`", lambda field: f"--{field[1].replace('_', '-')}", str(error))
        raise click.UsageError(message) from None
