"""quantik probe and quantik stats"""

import click

from ..db.format import CensusRow
from ..game import Position
from ..game.kernels.distance import MAX_DISTANCE, outcome_of
from ..lookup import Tablebase
from ..lookup.reports import position_body
from .display import position_text, print_json, ranking_text, verdict_text


def run_probe(table: Tablebase, position: Position, as_json: bool) -> None:
    if as_json:
        print_json(position_body(table, position))
        return
    click.echo(f"{position_text(position)}\n{verdict_text(position, table.probe(position))}")
    if not position.is_over:
        click.echo(f"\n{ranking_text(table.moves(position))}")


def _census_text(census: list[CensusRow]) -> str:
    """A table with a row for each number of pieces, and a column for each distance."""
    distances = range(MAX_DISTANCE + 1)
    counts = {}
    for row in census:
        counts[str(row.ply)] = [row.positions, *(row.by_plies.get(distance, 0) for distance in distances)]
    counts["all"] = [sum(column) for column in zip(*counts.values(), strict=True)]

    values = [f"{outcome_of(distance)} {distance}" for distance in distances[1:]]
    cells = [["pieces", "positions", "over", *values]]
    for name, numbers in counts.items():
        cells.append([name, *(f"{number:,}" if number else "" for number in numbers)])
    widths = [max(map(len, column)) for column in zip(*cells, strict=True)]
    return "\n".join("  ".join(map(str.rjust, line, widths)).rstrip() for line in cells)


def run_stats(table: Tablebase, as_json: bool) -> None:
    stats = table.stats
    if as_json:
        print_json(stats)
        return
    click.echo("Positions up to symmetry. 'win 3' means that the player to move wins in 3 plies.\n")
    click.echo(_census_text(stats.census))
    click.echo(f"\nRules: {stats.rules}. Table format: {stats.format}. Digest: {stats.digest}")
