"""Compare the committed bundles with the tables in Node. As a script, on every unfinished position."""

import subprocess
import sys
from pathlib import Path

import numpy as np

from quantik_tablebase.builder import ensure_table
from quantik_tablebase.constants import RULES
from quantik_tablebase.lookup import Tablebase
from quantik_tablebase.lookup.scan import UNFINISHED, select_positions
from quantik_tablebase.runtime.parallel import on_all_cores, slices


def compare(table, boards):
    """The numbers of positions and moves compared, and of positions with any difference."""
    records = np.hstack([boards.astype("<u2").view(np.uint8), table.moves_many(boards).view(np.uint8)])
    output = subprocess.check_output(
        ["node", Path(__file__).with_suffix(".mjs"), table.rules], input=records.tobytes()
    )
    return list(map(int, output.split()))


def agrees_everywhere(rules):
    table = Tablebase.open(ensure_table(rules=rules))
    boards = select_positions(table, range(16), UNFINISHED)
    counts = on_all_cores(lambda part: compare(table, boards[part]), slices(len(boards), 500_000))
    positions, moves, wrong = np.sum(counts, axis=0).tolist()
    print(f"{rules}: {positions:,} positions and {moves:,} moves compared; {wrong:,} positions differ")
    return wrong == 0 and positions == len(boards)


if __name__ == "__main__":
    sys.exit(not all(map(agrees_everywhere, RULES)))
