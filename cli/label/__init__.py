"""Labelling users' files of positions: `quantik label` and `quantik-oracle`."""

from .command import run_label
from .oracle import run_oracle

__all__ = ["run_label", "run_oracle"]
