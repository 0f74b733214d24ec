"""What the library shares with `--help` and the server's supervisor, which cannot wait for Numba."""

from typing import Literal

VERSION = "1.7.0"

Rules = Literal["standard", "no-repeats"]
RULES: tuple[Rules, ...] = "standard", "no-repeats"
"""By their number in the kernels."""

OBJECTS_PER_COLLECTION = 200_000
"""For `gc.set_threshold`. Importing Numba makes some 100,000 lasting objects, and collecting among them would
take a quarter of a short command's time."""

MAX_POSITIONS = 100_000
"""In one request."""

MAX_BODY_BYTES = 8 << 20

DEFAULT_PUZZLE_PLIES = 3

DEFAULT_BUDGET = 30_000
"""The moves that a grade asks of an agent."""

DEFAULT_TIMEOUT = 30.0
"""Seconds for one of an agent's moves."""
