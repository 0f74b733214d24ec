"""Prints the seconds that quantik_solver's rank_moves takes for each QFEN of standard input."""

import runpy
import sys
import time
from pathlib import Path

rank_moves = runpy.run_path(str(Path(__file__).parents[1] / "bundle" / "quantik_solver.py"))["rank_moves"]
times = []
for qfen in sys.stdin.read().split():
    cells = qfen.replace("/", "")
    grid = [None if letter == "." else (int(letter.islower()), letter.upper()) for letter in cells]
    start = time.perf_counter()
    rank_moves(grid, cells.count(".") % 2)
    times.append(time.perf_counter() - start)
print(times)
