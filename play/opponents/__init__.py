"""The engines, from random play to perfect."""
