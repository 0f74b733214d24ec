"""Draw census.png from the table. Needs the `plot` extra."""

from pathlib import Path

import matplotlib.pyplot as plt
import numpy as np

from quantik_tablebase.builder import ensure_table
from quantik_tablebase.lookup import Tablebase

GROUPS = {
    "win in 1": ([1], "#8fd3a8"),
    "longer win": (range(3, 12, 2), "#1d7a4a"),
    "loss": (range(2, 12, 2), "#ec7440"),
    "game over": ([0], "#b9c2c2"),
}

census = Tablebase.open(ensure_table()).stats.census
pieces, positions = [row.ply for row in census], [row.positions for row in census]
figure, (counts, shares) = plt.subplots(1, 2, figsize=(10, 3.6), layout="constrained")
counts.bar(pieces, positions, color="#1b545a", log=True)
counts.set_title("Canonical positions")
bottom = np.zeros(len(census))
for name, (distances, colour) in GROUPS.items():
    percent = [100 * sum(row.by_plies.get(plies, 0) for plies in distances) / row.positions for row in census]
    shares.bar(pieces, percent, bottom=bottom, color=colour, label=name)
    bottom += percent
shares.set(title="Their values for the side to move, %", ylim=(0, 100))
figure.legend(loc="outside right center", frameon=False, reverse=True)
for axes in counts, shares:
    axes.set(xlabel="Pieces on the board", xticks=pieces[::2])
    axes.spines[["top", "right"]].set_visible(False)
figure.savefig(Path(__file__).with_name("census.png"), dpi=110)
