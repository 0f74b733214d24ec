"""Reading the game that a command's arguments describe."""

import re

import click

from ..constants import Rules
from ..game import Game
from ..game.errors import SpellingError
from ..game.notation.qfen import EMPTY_QFEN
from ..game.position import position_from


def read_game(qfen: str | None, board: str | None, to_move: str | None, moves: str, rules: Rules) -> Game:
    if to_move and qfen is None and board is None:
        board = EMPTY_QFEN
    try:
        return Game(moves, position_from(qfen, board, to_move, rules))
    except SpellingError as error:
        # The message names fields, such as `to_move`, and the command line has them as options.
        message = re.sub(r"`(\w+)`", lambda field: f"--{field[1].replace('_', '-')}", str(error))
        raise click.UsageError(message) from None


def read_board_argument(board: str | None, to_move: str | None, moves: str, rules: Rules) -> Game:
    """The argument is a board by colour if the colour to move is given, and else a QFEN."""
    if to_move:
        return read_game(None, board, to_move, moves, rules)
    return read_game(board, None, None, moves, rules)
