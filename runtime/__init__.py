"""Plumbing that knows nothing of the game: threads, processes, signals, atomic writes and compiling."""
