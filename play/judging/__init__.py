"""Grading and auditing agents."""

from .agents import is_function_name, load_agent
from .asking import Strategy
from .audit import Audit, audit_strategy
from .grading import AgentReport, grade_agent
from .isolation import isolated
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
    "is_function_name",
    "isolated",
    "load_agent",
]
