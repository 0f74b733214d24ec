"""Every command's arguments and help.

Each command imports its implementation when it runs, so that `--help` does not wait for Numba.
"""

import re
import sys
from pathlib import Path
from typing import Any

import click

from ..runtime import QuantikError
from .streams import discard


class _Command(click.Command):
    def invoke(self, ctx: click.Context) -> None:
        """The one place where errors become messages and exit statuses."""
        try:
            super().invoke(ctx)
        except BrokenPipeError:
            discard(sys.stdout)
        except OSError as error:
            discard(sys.stdout)
            raise click.ClickException(str(error)) from None
        except QuantikError as error:
            raise click.ClickException(str(error)) from None


class _Commands(click.Group):
    command_class = _Command


def _read_plies(context: click.Context, option: click.Parameter, text: str) -> set[int]:
    plies: set[int] = set()
    for part in text.split(","):
        span = re.fullmatch(r"\s*(\d\d?)(?:-(\d\d?))?\s*", part)
        if not span or not int(span[1]) <= int(span[2] or span[1]) <= 15:
            raise click.BadParameter(f"{part!r} is not a number from 0 to 15, or a range such as 4-6")
        plies.update(range(int(span[1]), int(span[2] or span[1]) + 1))
    return plies


table_option = click.option(
    "--table",
    type=click.Path(path_type=Path, readable=False),
    envvar="QUANTIK_TABLE",
    help="The table file. Default: $QUANTIK_TABLE, else one in your cache folder, built on first use.",
)
json_option = click.option("--json", "as_json", is_flag=True, help="Print JSON, as the HTTP API would.")
force_option = click.option("--force", is_flag=True, help="Replace the file even if it is something else.")
seed_option = click.option("--seed", type=int, help="Make the random choices repeatable.")
start_option = click.option("--qfen", help="Start from this position instead of the empty board.")
seat_option = click.option(
    "--seat",
    type=click.Choice(["first", "second"]),
    default="second",
    show_default=True,
    callback=lambda context, option, seat: int(seat == "second"),
    help="The side to take. The second player can force a win.",
)
timeout_option = click.option(
    "--timeout",
    type=click.FloatRange(0, 86_400, min_open=True),
    default=30,
    show_default=True,
    help="Seconds that your agent may take over one move.",
)
_SETTINGS = {"help_option_names": ["-h", "--help"], "max_content_width": 100}


@click.group(cls=_Commands, context_settings=_SETTINGS)
@click.version_option(package_name="quantik-tablebase")
def quantik() -> None:
    """The complete solution of the board game Quantik."""


@quantik.command()
@force_option
@table_option
def build(**options: Any) -> None:
    """Solve the game and write the table."""
    from .table import run_build

    run_build(**options)


@quantik.command()
@table_option
def verify(**options: Any) -> None:
    """Check the table file and re-derive every value."""
    from .table import run_verify

    run_verify(**options)


@quantik.command()
@click.argument("board", required=False)
@click.option(
    "--to-move", type=click.Choice(["upper", "lower"]), help="The colour to move, if case is only colour."
)
@click.option("--moves", default="", help='Moves to play first, such as "Aa1 Bb2".')
@json_option
@table_option
def probe(**options: Any) -> None:
    """Show a position's value and its moves, best first.

    BOARD is four rows from the top, such as A.../.b../..../...., and empty by default. It is a QFEN, in
    which upper case moved first, unless you give --to-move.
    """
    from .answers import run_probe

    run_probe(**options)


@quantik.command()
@json_option
@table_option
def stats(**options: Any) -> None:
    """Count the positions by pieces and distance."""
    from .answers import run_stats

    run_stats(**options)


@quantik.command()
@click.option("--host", default="127.0.0.1", show_default=True)
@click.option(
    "--port",
    type=click.IntRange(0, 65535),
    default=8000,
    envvar="PORT",
    help="Default: $PORT, else 8000. 0 picks a free one.",
)
@click.option("--workers", type=click.IntRange(1, 256), help="Default: one per core, at most 8.")
@click.option("--access-log", is_flag=True, help="Print a line for each request, to standard error.")
@table_option
def serve(**options: Any) -> None:
    """Serve the HTTP API and the explorer page."""
    from .serve import run_serve

    run_serve(**options)


@quantik.command()
@click.argument("file", type=click.File("rb"))
@click.option("--format", "output", type=click.Choice(["jsonl", "csv"]), default="jsonl", show_default=True)
@click.option("--best-moves", is_flag=True, help="Add all the equally best moves.")
@click.option(
    "--encoding", default="utf-8", show_default=True, help="Of a file without a BOM, such as cp1252."
)
@table_option
def label(**options: Any) -> None:
    """Add the outcome and plies to a file of positions.

    FILE (- for standard input) has a QFEN on each line, or is CSV or TSV with a qfen column, or JSON
    Lines with a qfen field. Bad rows stay in the output with an error, and the exit status is 1.
    """
    from .label import run_label

    run_label(**options)


@quantik.command()
@click.argument("file", type=click.Path(path_type=Path, readable=False))
@click.option(
    "--plies",
    default="0-15",
    show_default=True,
    callback=_read_plies,
    help="Pieces on the board, such as 4-6,9.",
)
@click.option("--sample", type=click.IntRange(1), help="Take this many positions at random.")
@click.option("--per-ply", type=click.IntRange(1), help="Or take up to this many for each number of pieces.")
@click.option("--seed", default=0, show_default=True, help="For --sample and --per-ply.")
@force_option
@table_option
def export(**options: Any) -> None:
    """Write exact training data to a NumPy .npz FILE."""
    from .table import run_export

    run_export(**options)


@quantik.command()
@click.option(
    "--engine", default="elo-1200", show_default=True, help="elo-400 to elo-2500, perfect or trapper."
)
@seat_option
@click.option("--personality", help="Let the opponent comment: coach, braggart or stoic.")
@seed_option
@start_option
@table_option
def play(**options: Any) -> None:
    """Play a game in the terminal."""
    from .play import run_play

    run_play(**options)


@quantik.command()
@click.argument("moves", nargs=-1, required=True)
@start_option
@json_option
@table_option
def review(**options: Any) -> None:
    """Grade each of a game's MOVES, such as Aa1 Bb2 Cc1."""
    from .coaching import run_review

    run_review(**options)


@quantik.command()
@click.option("--plies", default=3, show_default=True, help="The length of the win: odd, at most 11.")
@seed_option
@json_option
@table_option
def puzzle(**options: Any) -> None:
    """Set a position that exactly one move wins."""
    from .coaching import run_puzzle

    run_puzzle(**options)


_AGENTS = (
    "AGENT is one of ours, such as card, mirror, perfect or elo-2000; your own module:function, from a "
    "position and the last move to a move; or the URL of a server that speaks the engine protocol."
)


@quantik.command(epilog=_AGENTS)
@click.argument("agent")
@seat_option
@click.option("--seed", default=0, show_default=True, help="Fixes an engine's random choices.")
@timeout_option
@table_option
def audit(**options: Any) -> None:
    """Prove that an agent always wins, or beat it."""
    from .judging import run_audit

    run_audit(**options)


@quantik.command(epilog=_AGENTS)
@click.argument("agent")
@click.option("--budget", default=30_000, show_default=True, help="Moves to ask of it: fewer for a slow one.")
@click.option("--seed", default=0, show_default=True, help="Fixes the positions and the opponents.")
@timeout_option
@click.option("--json", "as_json", is_flag=True, help="Print JSON.")
@table_option
def grade(**options: Any) -> None:
    """Measure an agent's accuracy and rating, and find its blunders."""
    from .judging import run_grade

    run_grade(**options)


@quantik.command()
@click.argument("folder", metavar="DIR", type=click.Path(path_type=Path, readable=False))
@force_option
@table_option
def bundle(**options: Any) -> None:
    """Write the whole solution as one small JavaScript file, with data for other languages."""
    from .table import run_bundle

    run_bundle(**options)


@click.command(cls=_Command, context_settings=_SETTINGS)
@click.option("--roots-only", is_flag=True, help="Write only qfen, won and score, for finished games too.")
@click.option(
    "--append-to",
    metavar="FILE",
    type=click.Path(path_type=Path, dir_okay=False),
    help="Append to this file, and skip the QFENs that it has.",
)
@click.option("--threads", type=click.IntRange(0), help="Use at most this many. Default: one per core.")
@table_option
def oracle(**options: Any) -> None:
    """Read a QFEN per line, and write a JSON object per line with every move's exact value.

    A drop-in for the exact_oracle program of quantik-core-rust. Finished and bad positions are skipped,
    with the reason on standard error.
    """
    from .label import run_oracle

    run_oracle(**options)
