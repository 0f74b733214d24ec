"""Plumbing that knows nothing of the game: threads, processes, atomic writes and compiling."""
