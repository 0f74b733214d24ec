"""Every command's arguments and help. Its work is imported late, so `--help` does not wait for Numba."""

import re
from importlib import import_module
from pathlib import Path

import click
from click import Argument, Choice, IntRange, Option

from ..constants import DEFAULT_BUDGET, DEFAULT_PUZZLE_PLIES, DEFAULT_TIMEOUT, RULES, VERSION
from ..runtime.errors import QuantikError
from ..runtime.signals import stops_deferred
from .streams import discard_output

_SETTINGS = {"help_option_names": ["-h", "--help"], "max_content_width": 100, "show_default": True}


class _Command(click.Command):
    """Calls `run_<name>` in one of this package's modules, with --table and --rules as one `table`."""

    def __init__(self, name: str, module: str, help: str, *parameters: click.Parameter) -> None:
        super().__init__(name, _SETTINGS, params=[*parameters, _TABLE, _RULES], help=help)
        self._module = f"{__package__}.{module}"

    def invoke(self, ctx: click.Context) -> None:
        """The one place where errors become messages and exit statuses."""
        table = ctx.params.pop("table"), ctx.params.pop("rules")
        try:
            with stops_deferred():
                module = import_module(self._module)
            getattr(module, f"run_{self.name}")(table=table, **ctx.params)
        except BrokenPipeError:
            discard_output()
        except (KeyboardInterrupt, SystemExit):
            discard_output()
            raise
        except OSError as error:
            discard_output()
            raise click.ClickException(str(error)) from None
        except QuantikError as error:
            raise click.ClickException(str(error)) from None


def _read_plies(context: click.Context, option: click.Parameter, text: str) -> set[int]:
    plies: set[int] = set()
    for part in text.split(","):
        span = re.fullmatch(r"\s*(\d\d?)(?:-(\d\d?))?\s*", part)
        if not span or not int(span[1]) <= int(span[2] or span[1]) <= 15:
            raise click.BadParameter(f"{part!r} is not a number from 0 to 15, or a range such as 4-6")
        plies.update(range(int(span[1]), int(span[2] or span[1]) + 1))
    return plies


def _seat(*colours: str) -> Option:
    return Option(
        ["--seat", "seated"],
        type=Choice(["first", "second", *colours]),
        default="second",
        callback=lambda context, option, seat: {"first": 0, "second": 1}.get(seat, seat),
        help="The side to take. The second player can force a win.",
    )


_PATH = click.Path(path_type=Path, readable=False)
_TABLE = Option(
    ["--table"],
    type=_PATH,
    envvar="QUANTIK_TABLE",
    help="The table file. Default: $QUANTIK_TABLE, else one in your cache folder, built on first use.",
)
_RULES = Option(["--rules"], type=Choice(RULES), help="Default: those of the table, else standard.")
_JSON = Option(["--json", "as_json"], is_flag=True, help="Print JSON.")
_FORCE = Option(["--force"], is_flag=True, help="Replace the file even if it is something else.")
_SEED = Option(["--seed"], type=int, help="Make the random choices repeatable.")
_FIXED_SEED = Option(["--seed"], default=0, help="Fixes the random choices.")
_TO_MOVE = Option(
    ["--to-move"], type=Choice(["upper", "lower"]), help="The colour to move, if case is colour."
)
_START = (
    Option(["--qfen"], help="Start from this position, in which upper case moved first."),
    Option(["--board"], help="Or from this one, in which case is only colour. Needs --to-move."),
    _TO_MOVE,
)
_TIMEOUT = Option(
    ["--timeout"],
    type=click.FloatRange(0, 86_400, min_open=True),
    default=DEFAULT_TIMEOUT,
    help="Seconds that your agent may take over one move.",
)
_AGENTS = (
    "\n\nAGENT is one of ours, such as card, mirror, perfect or elo-2000; your own module:function, from a "
    "position and the last move to a move; or the URL of a server that speaks the engine protocol."
)

_COMMANDS = [
    _Command("build", "table", "Solve the game and write the table.", _FORCE),
    _Command("verify", "table", "Check the table file and re-derive every value."),
    _Command("stats", "answers", "Count the positions by pieces and distance.", _JSON),
    _Command(
        "probe",
        "answers",
        "Show a position's value and its moves, best first.\n\nBOARD is four rows from the top, such as "
        "A.../.b../..../...., and empty by default. It is a QFEN, in which upper case moved first, unless "
        "you give --to-move.",
        Argument(["board"], required=False),
        _TO_MOVE,
        Option(["--moves"], default="", help='Moves to play first, such as "Aa1 Bb2".'),
        _JSON,
    ),
    _Command(
        "serve",
        "serve",
        "Serve the HTTP API and the explorer page.",
        Option(["--host"], default="127.0.0.1"),
        Option(["--port"], type=IntRange(0, 65535), default=8000, envvar="PORT", help="Or $PORT. 0 is any."),
        Option(["--workers"], type=IntRange(1, 256), help="Default: one per core, at most 8."),
        Option(["--access-log"], is_flag=True, help="Print a line for each request, to standard error."),
    ),
    _Command(
        "label",
        "label",
        "Add the outcome and plies to a file of positions.\n\nFILE (- for standard input) has a QFEN on "
        "each line, or is CSV, TSV or JSON Lines with a qfen, or a board and to_move, in each row. Bad "
        "rows stay in the output with an error, and the exit status is 1.",
        Argument(["file"], type=click.File("rb")),
        Option(["--format", "output"], type=Choice(["jsonl", "csv"]), default="jsonl"),
        Option(["--best-moves"], is_flag=True, help="Add all the equally best moves."),
        Option(["--encoding"], default="utf-8", help="Of a file without a BOM, such as cp1252."),
    ),
    _Command(
        "export",
        "table",
        "Write exact training data to a NumPy .npz FILE.",
        Argument(["file"], type=_PATH),
        Option(["--plies"], default="0-15", callback=_read_plies, help="Pieces on the board, such as 4-6,9."),
        Option(["--sample"], type=IntRange(1), help="Take this many positions at random."),
        Option(["--per-ply"], type=IntRange(1), help="Or take up to this many for each number of pieces."),
        _FIXED_SEED,
        _FORCE,
    ),
    _Command(
        "bundle",
        "table",
        "Write the whole solution as one small JavaScript file, with data for other languages.",
        Argument(["folder"], metavar="DIR", type=_PATH),
        _FORCE,
    ),
    _Command(
        "play",
        "play",
        "Play a game in the terminal.",
        Option(["--engine"], default="elo-1200", help="elo-400 to elo-2500, perfect or trapper."),
        _seat("upper", "lower"),
        Option(["--personality"], help="Let the opponent comment: coach, braggart or stoic."),
        _SEED,
        *_START,
    ),
    _Command(
        "review",
        "coaching",
        "Grade each of a game's MOVES, such as Aa1 Bb2 Cc1.",
        Argument(["moves"], nargs=-1, required=True),
        *_START,
        _JSON,
    ),
    _Command(
        "puzzle",
        "coaching",
        "Set a position that exactly one move wins.",
        Option(["--plies"], default=DEFAULT_PUZZLE_PLIES, help="The length of the win: an odd number."),
        _SEED,
        _JSON,
    ),
    _Command(
        "audit",
        "judging",
        f"Prove that an agent always wins, or beat it.{_AGENTS}",
        Argument(["agent"]),
        _seat(),
        _FIXED_SEED,
        _TIMEOUT,
    ),
    _Command(
        "grade",
        "judging",
        f"Measure an agent's accuracy and rating, and find its blunders.{_AGENTS}",
        Argument(["agent"]),
        Option(["--budget"], default=DEFAULT_BUDGET, help="Moves to ask of it: fewer for a slow one."),
        _FIXED_SEED,
        _TIMEOUT,
        _JSON,
    ),
]

quantik = click.version_option(VERSION)(
    click.Group(
        commands=_COMMANDS,
        context_settings=_SETTINGS,
        help="The complete solution of the board game Quantik.",
    )
)

oracle = _Command(
    "oracle",
    "label",
    "Read a QFEN per line, and write a JSON object per line with every move's exact value.\n\nA drop-in for "
    "the exact_oracle program of quantik-core-rust. Finished and bad positions are skipped, with the reason "
    "on standard error.",
    Option(["--roots-only"], is_flag=True, help="Write only qfen, won and score, for finished games too."),
    Option(
        ["--append-to"],
        metavar="FILE",
        type=click.Path(path_type=Path, dir_okay=False),
        help="Append to this file, and skip the QFENs that it has.",
    ),
    Option(["--threads"], type=IntRange(0), help="Use at most this many. Default: one per core."),
)
