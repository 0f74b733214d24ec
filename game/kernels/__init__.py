"""The rules and symmetries, compiled with Numba. They work on states: positions packed into one integer."""
