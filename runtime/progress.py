"""How a long job reports its progress."""

from collections.abc import Callable

Progress = Callable[[str, int, int], None]
"""Called with the name of a stage, the work done in it, and its total."""


def no_progress(stage: str, done: int, total: int) -> None:
    """The default `Progress`, which reports nothing."""
