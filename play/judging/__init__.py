"""Grading and auditing agents."""

from .agents import load_agent
from .audit import Audit, Strategy, audit_strategy
from .grading import AgentReport, grade_agent
from .rating import STRONGEST, WEAKEST
from .strategies import get_strategy

__all__ = [
    "STRONGEST",
    "WEAKEST",
    "AgentReport",
    "Audit",
    "Strategy",
    "audit_strategy",
    "get_strategy",
    "grade_agent",
    "load_agent",
]
