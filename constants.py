"""What the library shares with `--help` and the server's supervisor, which cannot wait for Numba."""

VERSION = "1.1.0"

MAX_POSITIONS = 100_000
"""In one request."""

MAX_BODY_BYTES = 8 << 20
