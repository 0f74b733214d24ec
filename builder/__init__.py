"""Building the table, and proving it right."""

from .build import build_table, ensure_table
from .verify import verify_table

__all__ = ["build_table", "ensure_table", "verify_table"]
