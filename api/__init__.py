"""The Flask app."""

from .app import create_app

__all__ = ["create_app"]
