"""Grading and auditing agents."""
