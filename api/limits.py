"""What one request may hold."""

MAX_POSITIONS = 100_000
MAX_BODY_BYTES = 8 << 20
