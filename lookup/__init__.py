"""Exact values and best moves, read from a table file."""

from .export import ExportError, export_training_data
from .labels import BoardLabel, BoardRefusal, Label, Refusal, actions_by_row, label_boards, label_qfens
from .reports import (
    MoveBody,
    PositionBody,
    in_colours,
    load_lookup_kernels,
    mainline_body,
    position_body,
    verdicts_on,
)
from .scan import UNFINISHED, positions_at_distance, select_positions
from .tablebase import Tablebase
from .values import RANKED_MOVES, RankedMove, Value, keeps_outcome

__all__ = [
    "RANKED_MOVES",
    "UNFINISHED",
    "BoardLabel",
    "BoardRefusal",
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
    "in_colours",
    "keeps_outcome",
    "label_boards",
    "label_qfens",
    "load_lookup_kernels",
    "mainline_body",
    "position_body",
    "positions_at_distance",
    "select_positions",
    "verdicts_on",
]
