"""The engines, from random play to perfect."""

from .engines import ENGINES, SIGHT_BY_RATING, Certainty, Engine, get_engine, has_ratings
from .protocol import EngineConfig, EngineRequest, EngineResponse, answer_engine_request
from .styles import load_style_kernels

__all__ = [
    "ENGINES",
    "SIGHT_BY_RATING",
    "Certainty",
    "Engine",
    "EngineConfig",
    "EngineRequest",
    "EngineResponse",
    "answer_engine_request",
    "get_engine",
    "has_ratings",
    "load_style_kernels",
]
