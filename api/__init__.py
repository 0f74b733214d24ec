"""The Flask app."""

from .app import app_for, create_app

__all__ = ["app_for", "create_app"]
