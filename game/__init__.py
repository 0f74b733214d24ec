"""The game of Quantik: positions, moves, their notation and their errors."""

from ..runtime import QuantikError
from .arrays import BoardArray, board_array_of
from .batch import (
    Positions,
    entries_of,
    read_positions,
    read_standard_texts,
    to_boards,
    to_qfens,
    turn_faults,
)
from .colours import COLOURS, Colour, coloured, in_rows, turn_fault
from .errors import (
    GameError,
    GameOverError,
    IllegalMoveError,
    IllegalPositionError,
    NotationError,
    RulesError,
)
from .kernels import Outcome, outcome_of, plies_text
from .move import MOVE_NAMES, MOVES, Move, MoveLike, actions_in, moves_in
from .position import Position, PositionLike, Status, as_position, board_at, position_at
from .qfen import EMPTY_QFEN, LETTERS, offset_of, remaining_pieces, write_qfen
from .record import Game
from .rules import RULES_NUMBER

__all__ = [
    "COLOURS",
    "EMPTY_QFEN",
    "LETTERS",
    "MOVES",
    "MOVE_NAMES",
    "RULES_NUMBER",
    "BoardArray",
    "Colour",
    "Game",
    "GameError",
    "GameOverError",
    "IllegalMoveError",
    "IllegalPositionError",
    "Move",
    "MoveLike",
    "NotationError",
    "Outcome",
    "Position",
    "PositionLike",
    "Positions",
    "QuantikError",
    "RulesError",
    "Status",
    "actions_in",
    "as_position",
    "board_array_of",
    "board_at",
    "coloured",
    "entries_of",
    "in_rows",
    "moves_in",
    "offset_of",
    "outcome_of",
    "plies_text",
    "position_at",
    "read_positions",
    "read_standard_texts",
    "remaining_pieces",
    "to_boards",
    "to_qfens",
    "turn_fault",
    "turn_faults",
    "write_qfen",
]
