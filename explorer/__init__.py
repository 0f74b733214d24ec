"""The explorer page: plain files, which ask the HTTP API for every rule and value."""

from pathlib import Path

__all__ = ["CONTENT_SECURITY_POLICY", "FILES"]

CONTENT_SECURITY_POLICY = (
    "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; connect-src 'self'; "
    "base-uri 'none'; form-action 'none'; frame-ancestors 'none'"
)

_TYPES = {".html": "text/html", ".css": "text/css", ".js": "text/javascript", ".svg": "image/svg+xml"}

FILES = {
    file.name: (file.read_bytes(), f"{_TYPES[file.suffix]}; charset=utf-8")
    for file in Path(__file__).parent.iterdir()
    if file.suffix in _TYPES
}
"""By name: the content and its type. Whoever serves them fills in {{default rules}}."""
