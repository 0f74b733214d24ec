"""The explorer page. `make bundle` turns the files in this folder into one, and that is what is served."""

import re
from pathlib import Path

__all__ = ["CONTENT_SECURITY_POLICY", "served_page"]

_PAGE = (Path(__file__).parent.parent / "bundle" / "quantik.html").read_bytes()

# The page carries its own policy, but only a header can forbid frames.
_OWN_POLICY = re.findall(rb'http-equiv="Content-Security-Policy" content="(.*?)"', _PAGE)[0].decode()
CONTENT_SECURITY_POLICY = f"{_OWN_POLICY}; frame-ancestors 'none'"


def served_page(rules: str) -> bytes:
    """The page as a server sends it. It opens under these rules, unless its address names others."""
    return _PAGE.replace(
        b'<body data-rules="standard">', f'<body data-rules="{rules}" data-served>'.encode(), 1
    )
