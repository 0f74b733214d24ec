"""Exact values and best moves, read from a table file."""

from .export import ExportError, export_training_data
from .labels import Label, Refusal, label_qfens
from .tablebase import Tablebase
from .values import RankedMove, Value

__all__ = [
    "ExportError",
    "Label",
    "RankedMove",
    "Refusal",
    "Tablebase",
    "Value",
    "export_training_data",
    "label_qfens",
]
