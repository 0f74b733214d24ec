"""Every command's arguments and help. Each imports the library late, so `--help` does not wait for Numba."""

from __future__ import annotations

import io
from pathlib import Path
from typing import TYPE_CHECKING

import click

from ..constants import DEFAULT_BUDGET, DEFAULT_PUZZLE_PLIES, RULES, VERSION, Rules
from ..db.location import choose_table
from ..runtime.parallel import limit_threads
from . import options
from .first_use import build_missing_tables
from .process.progress import progress_bars
from .process.running import Command, TableCommand

if TYPE_CHECKING:
    from ..lookup import Tablebase

_SETTINGS = {"help_option_names": ["-h", "--help"], "max_content_width": 100, "show_default": True}

_NOT_PROVEN = 3
"""The exit status of an audit. click uses 1 and 2 for errors."""

_AGENTS = """\b
AGENT is one of these:
  a built-in agent, such as card, perfect or elo-2000
  for audit only, mirror or mirror-repaired
  your own function, as module:function or path/file.py:function
  the URL of a server that speaks the engine protocol

Your function takes a position and the opponent's last move, and returns a move."""


@click.group(context_settings=_SETTINGS)
@click.version_option(VERSION)
def quantik() -> None:
    """The complete solution of the board game Quantik."""


quantik.command_class = TableCommand


@quantik.command()
@options.force
@options.table_file
def build(force: bool, path: Path | None, rules: Rules | None) -> None:
    """Solve the game and write the table."""
    from ..builder import build_table
    from ..lookup import Tablebase

    with progress_bars() as progress:
        built = build_table(path, rules=rules, force=force, progress=progress)
    stats, megabytes = Tablebase.open(built).stats, built.stat().st_size / 1e6
    solved = f"{stats.positions:,} positions under the {stats.rules} rules"
    click.echo(f"Solved {solved} into {built} ({megabytes:.1f} MB)")


@quantik.command()
@options.table_file
def verify(path: Path | None, rules: Rules | None) -> None:
    """Check the table file, and prove every value in it."""
    from ..builder import verify_table

    choice = choose_table(path, rules)
    build_missing_tables([choice])
    with progress_bars() as progress:
        positions = verify_table(choice.path, rules=choice.rules, progress=progress)
    click.echo(f"{choice.path} is correct: all {positions:,} values follow from the rules")


@quantik.command()
@options.as_json
@options.table
def stats(table: Tablebase, as_json: bool) -> None:
    """Count the positions by their number of pieces and their value."""
    from .answers import run_stats

    run_stats(table, as_json)


@quantik.command()
@click.argument("board", required=False)
@options.to_move
@options.moves
@options.as_json
@options.table
def probe(table: Tablebase, board: str | None, to_move: str | None, moves: str, as_json: bool) -> None:
    """Show a position's value and its moves, best first.

    BOARD is the four rows from the top, such as A.../.b../..../.... for a game with two pieces. The default
    is the empty board. Upper case is the player who moved first, unless you give --to-move.
    """
    from .answers import run_probe
    from .game_options import read_board_argument

    run_probe(table, read_board_argument(board, to_move, moves, table.rules).position, as_json)


@quantik.command()
@click.argument("board", required=False)
@options.to_move
@options.moves
@click.option("--marks", default="", help="Also show these moves, such as a puzzle's solution.")
@click.option("--values", is_flag=True, help="Show each cell's best shape and its result.")
@options.table_file
def picture(
    board: str | None,
    to_move: str | None,
    moves: str,
    marks: str,
    values: bool,
    path: Path | None,
    rules: Rules | None,
) -> None:
    """Print a picture of a position as SVG.

    BOARD is as for probe. The last of the --moves gets a ring. Only --values needs a table.
    """
    from .game_options import read_board_argument

    table = options.open_table(path, rules) if values or path else None
    game = read_board_argument(board, to_move, moves, table.rules if table else rules or "standard")
    svg = game.svg(marks, table.moves(game.position) if table and values else ())
    click.echo(svg.encode(), nl=False)  # As bytes, its line ends are the same on every system.


@quantik.command(cls=Command)
@click.option("--host", default="127.0.0.1", help="The address to listen on.")
@click.option(
    "--port",
    type=click.IntRange(0, 65535),
    default=8000,
    envvar="PORT",
    help="The port to listen on. $PORT sets it too, and 0 is any free port.",
)
@click.option("--workers", type=click.IntRange(1, 256), help="Default: one for each core, and at most 8.")
@click.option("--access-log", is_flag=True, help="Print a line for each request to standard error.")
@click.option(
    "--table",
    "tables",
    type=options.PATH,
    multiple=True,
    help="Serve this table. Give it once for each game. "
    "Default: $QUANTIK_TABLE, or else both default tables.",
)
@click.option(
    "--rules",
    type=click.Choice(RULES),
    help="The game of a question that names none. Default: the only table's rules, or else standard.",
)
def serve(
    host: str, port: int, workers: int | None, access_log: bool, tables: tuple[Path, ...], rules: Rules | None
) -> None:
    """Serve the HTTP API and the explorer page."""
    from .serve import run_serve

    run_serve(tables, rules, host, port, workers, access_log)


@quantik.command()
@click.argument("file", type=click.File("rb"))
@options.output_format
@click.option("--best-moves", is_flag=True, help="Also add all the best moves.")
@options.encoding
@options.table
def label(table: Tablebase, file: io.BufferedIOBase, output: str, best_moves: bool, encoding: str) -> None:
    """Add the outcome and the plies to each position in a file.

    FILE may be - for standard input. It has one QFEN on each line, or it is CSV, TSV or JSON Lines. Each row
    then has a qfen, or a board and a to_move. A bad row stays in the output with an error, and the exit
    status is then 1.
    """
    from .files.label import run_label

    run_label(table, file, encoding, as_csv=output == "csv", best_moves=best_moves)


@quantik.command()
@click.argument("file", type=options.PATH)
@click.option(
    "--plies",
    "piece_counts",
    default="0-15",
    metavar="PIECES",
    callback=options.read_piece_counts,
    help="Export the positions with these numbers of pieces, such as 4-6,9. This is not their distance.",
)
@click.option("--sample", type=click.IntRange(1), help="Draw this many positions at random.")
@click.option("--per-ply", type=click.IntRange(1), help="Or draw up to this many for each number of pieces.")
@click.option("--canonical", is_flag=True, help="Write the canonical form, and not a random symmetry of it.")
@options.fixed_seed
@options.force
@options.table
def export(
    table: Tablebase,
    file: Path,
    piece_counts: set[int],
    sample: int | None,
    per_ply: int | None,
    canonical: bool,
    seed: int,
    force: bool,
) -> None:
    """Write positions with their exact values to FILE.

    A .npz file has NumPy arrays for training. A .parquet or .csv file has a table for SQL and data frames,
    and needs pyarrow.
    """
    from ..lookup import export_training_data
    from .display import counted

    with progress_bars() as progress:
        rows = export_training_data(
            table,
            file,
            plies=piece_counts,
            sample=sample,
            per_ply=per_ply,
            seed=seed,
            canonical=canonical,
            force=force,
            progress=progress,
        )
    positions = counted(rows, "position")
    pieces = options.pieces_text(piece_counts)
    click.echo(f"Wrote {positions} with {pieces}, under the {table.rules} rules, to {file}")


@quantik.command()
@click.argument("folder", metavar="DIR", type=options.PATH)
@options.force
@options.table
def bundle(table: Tablebase, folder: Path, force: bool) -> None:
    """Write the whole solution as small files to copy into a game."""
    from ..bundler import write_bundle

    for path in write_bundle(table, folder, force=force):
        click.echo(f"Wrote {path} ({path.stat().st_size / 1e3:.1f} KB)")


@quantik.command()
@click.option("--engine", default="elo-1200", help="The opponent: elo-400 to elo-2500, perfect or trapper.")
@options.seat("upper", "lower")
@click.option("--personality", help="Let the opponent make remarks: friendly, coach, braggart or stoic.")
@options.seed
@options.start
@options.table
def play(
    table: Tablebase,
    engine: str,
    seat: int | str,
    personality: str | None,
    seed: int | None,
    qfen: str | None,
    board: str | None,
    to_move: str | None,
) -> None:
    """Play a game in the terminal."""
    from .game_options import read_game
    from .play import run_play

    run_play(table, read_game(qfen, board, to_move, "", table.rules), engine, seat, personality, seed)


@quantik.command()
@click.argument("moves", nargs=-1)
@options.start
@options.as_json
@click.option("--file", type=click.File("rb"), help="Review every game in this file. - is standard input.")
@options.output_format
@options.encoding
@options.table
def review(
    table: Tablebase,
    moves: tuple[str, ...],
    qfen: str | None,
    board: str | None,
    to_move: str | None,
    as_json: bool,
    file: io.BufferedIOBase | None,
    output: str,
    encoding: str,
) -> None:
    """Grade each of a game's MOVES, such as Aa1 Bb2 Cc1, or sum up each game in a file.

    The file has one game on each line, or it is CSV, TSV or JSON Lines. Each row then has its moves, and may
    have a start: a qfen, or a board and a to_move. A bad row stays in the output with an error, and the exit
    status is then 1.
    """
    from .coaching import run_review
    from .game_options import read_game

    if file:
        from .files.review import run_review_of_file

        if moves:
            raise click.UsageError("a list of moves does not go with --file")
        options.refuse_if_given({"qfen", "board", "to_move", "as_json"}, "does not go with --file")
        run_review_of_file(table, file, encoding, as_csv=output == "csv")
    elif moves:
        options.refuse_if_given({"output", "encoding"}, "goes with --file")
        run_review(table, read_game(qfen, board, to_move, " ".join(moves), table.rules), as_json)
    else:
        raise click.UsageError("give a game's moves, or a file of games with --file")


@quantik.command()
@click.option("--plies", default=DEFAULT_PUZZLE_PLIES, help="The length of the win: 1, 3, 5, 7 or 9.")
@click.option("--count", type=click.IntRange(1), default=1, help="Show this many, for consecutive seeds.")
@options.seed
@options.as_json
@options.table
def puzzle(table: Tablebase, plies: int, count: int, seed: int | None, as_json: bool) -> None:
    """Show a position to win, and its solution.

    At each of your turns but the last, only one move wins. At the last turn, several moves may end the game.
    """
    from .coaching import run_puzzle

    run_puzzle(table, plies, count, seed, as_json)


@quantik.command(epilog=_AGENTS)
@click.argument("agent")
@options.seat()
@options.fixed_seed
@options.timeout
@options.table
def audit(table: Tablebase, agent: str, seat: int, seed: int, timeout: float) -> None:
    """Prove that an agent always wins, or find a game that it loses.

    The exit status is 3 unless the agent is proven.
    """
    from .judging import run_audit

    if not run_audit(table, agent, seat, seed, timeout):
        click.get_current_context().exit(_NOT_PROVEN)


@quantik.command(epilog=_AGENTS)
@click.argument("agent")
@click.option(
    "--budget",
    default=DEFAULT_BUDGET,
    help="How many moves to ask for, at least 200. Use fewer for a slow agent.",
)
@options.fixed_seed
@options.timeout
@options.as_json
@options.table
def grade(table: Tablebase, agent: str, budget: int, seed: int, timeout: float, as_json: bool) -> None:
    """Measure an agent's accuracy and rating, and find its blunders."""
    from .judging import run_grade

    run_grade(table, agent, budget, seed, timeout, as_json)


@click.command(cls=TableCommand, context_settings=_SETTINGS)
@click.option(
    "--roots-only", is_flag=True, help="Write only qfen, won and score. Finished games are then kept."
)
@click.option(
    "--append-to",
    metavar="FILE",
    type=click.Path(path_type=Path, dir_okay=False),
    help="Append to this file, and skip the QFENs that it already has.",
)
@click.option(
    "--threads",
    type=click.IntRange(0),
    callback=lambda context, option, count: limit_threads(count),
    expose_value=False,
    help="Use at most this many threads. Default: one for each core.",
)
@options.table
def oracle(table: Tablebase, roots_only: bool, append_to: Path | None) -> None:
    """Read one QFEN on each line, and write one JSON object with every move's exact value.

    This command can replace the exact_oracle program of quantik-core-rust. It skips finished games and bad
    positions, and prints the reason to standard error.
    """
    from .files.oracle import run_oracle

    run_oracle(table, roots_only, append_to)
