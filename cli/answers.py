"""quantik probe and quantik stats"""

import click

from ..game.colours import Colour
from ..game.kernels.distance import MAX_DISTANCE, outcome_of
from ..lookup.reports import position_body
from .display import position_text, print_json, ranking_text, read_game, verdict_text
from .table import Wanted, open_table


def run_probe(board: str | None, to_move: Colour | None, moves: str, as_json: bool, table: Wanted) -> None:
    qfen, board = (None, board) if to_move else (board, None)
    with open_table(table) as tablebase:
        position = read_game(tablebase.rules, qfen, board, to_move, moves).position
        if as_json:
            print_json(position_body(tablebase, position))
            return
        verdict, ranking = (
            verdict_text(position, tablebase.probe(position)),
            ranking_text(tablebase.moves(position)),
        )
    click.echo(f"{position_text(position)}\n{verdict}\n\n{ranking}".rstrip())


def run_stats(as_json: bool, table: Wanted) -> None:
    with open_table(table) as tablebase:
        stats = tablebase.stats
    if as_json:
        print_json(stats)
        return
    distances = range(MAX_DISTANCE + 1)
    counts = [
        [row.positions, *(row.by_plies.get(distance, 0) for distance in distances)] for row in stats.census
    ]
    totals = list(map(sum, zip(*counts, strict=True)))
    names = [*(str(row.ply) for row in stats.census), "all"]
    rows = [
        ["pieces", "positions", "over", *(f"{outcome_of(distance)} {distance}" for distance in distances[1:])]
    ]
    rows += [
        [name, *(f"{n:,}" if n else "" for n in row)]
        for name, row in zip(names, [*counts, totals], strict=True)
    ]
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    click.echo("Canonical positions, by their value for the side to move and its distance in plies\n")
    for row in rows:
        click.echo("  ".join(map(str.rjust, row, widths)).rstrip())
    click.echo(f"\nThe {stats.rules} rules; format {stats.format}, digest {stats.digest}")
