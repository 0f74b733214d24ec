"""Grading and auditing agents."""

from .agents import load_agent
from .audit import Audit, Strategy, audit_strategy
from .grading import AgentReport, grade_agent
from .rating import STRONGEST, WEAKEST
from .strategies import get_strategy
