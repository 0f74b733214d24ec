"""Exact values and best moves, read from a table file."""

from .export import ExportError, export_training_data
from .labels import Label, Refusal, actions_by_row, label_qfens
from .reports import MoveBody, PositionBody, mainline_body, move_body, position_body
from .scan import UNFINISHED, positions_at_distance, select_positions
from .tablebase import Tablebase
from .values import RankedMove, Value, keeps_outcome

__all__ = [
    "UNFINISHED",
    "ExportError",
    "Label",
    "MoveBody",
    "PositionBody",
    "RankedMove",
    "Refusal",
    "Tablebase",
    "Value",
    "actions_by_row",
    "export_training_data",
    "keeps_outcome",
    "label_qfens",
    "mainline_body",
    "move_body",
    "position_body",
    "positions_at_distance",
    "select_positions",
]
