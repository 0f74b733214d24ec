"""Compiling with Numba. It stands apart because importing Numba is slow."""
