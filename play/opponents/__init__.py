"""The engines, from random play to perfect."""

from .engines import ENGINES, SIGHT_BY_RATING, Certainty, Engine, get_engine

__all__ = ["ENGINES", "SIGHT_BY_RATING", "Certainty", "Engine", "get_engine"]
