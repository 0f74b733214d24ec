"""The explorer page. `make bundle` turns the files in this folder into one, and that is what is served."""

import re
from pathlib import Path

__all__ = ["CONTENT_SECURITY_POLICY", "served_page"]

_PAGE = (Path(__file__).parent.parent / "bundle" / "quantik.html").read_bytes()

_POLICY_TAG = rb'http-equiv="Content-Security-Policy" content="(.*?)"'
CONTENT_SECURITY_POLICY: str = re.findall(_POLICY_TAG, _PAGE)[0].decode()


def served_page(rules: str) -> bytes:
    """The page as a server sends it. It opens under these rules, unless its address names others."""
    return _PAGE.replace(
        b'<body data-rules="standard">', f'<body data-rules="{rules}" data-served>'.encode(), 1
    )
