"""The `quantik` command."""

import gc

from .commands import quantik


def main() -> None:
    # Importing Numba makes some 100,000 lasting objects. Collecting among them, while they
    # arrive and again at exit, would take a quarter of a short command's time.
    gc.set_threshold(200_000)
    try:
        quantik(prog_name="quantik")
    finally:
        gc.freeze()
