"""The whole solution as one small JavaScript file, and as data for readers in other languages."""

from .files import write_bundle

__all__ = ["write_bundle"]
