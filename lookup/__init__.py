"""Exact values and best moves, read from a table file."""

from .export import ExportError, export_training_data
from .labels import BoardLabel, BoardRefusal, Label, Refusal, label_boards, label_qfens
from .tablebase import Tablebase
from .values import RankedMove, Value

__all__ = [
    "BoardLabel",
    "BoardRefusal",
    "ExportError",
    "Label",
    "RankedMove",
    "Refusal",
    "Tablebase",
    "Value",
    "export_training_data",
    "label_boards",
    "label_qfens",
]
