"""The arguments and options that several commands have."""

import re
from collections.abc import Callable, Container
from functools import wraps
from pathlib import Path
from typing import TYPE_CHECKING, Any, TypeVar

import click
from click.core import ParameterSource

from ..constants import DEFAULT_TIMEOUT, RULES, Rules
from ..db.location import choose_table
from .first_use import build_missing_tables
from .process.signals import stops_deferred

if TYPE_CHECKING:
    from ..lookup import Tablebase

Function = TypeVar("Function", bound=Callable[..., Any])

PATH = click.Path(path_type=Path, readable=False)

rules = click.option(
    "--rules",
    type=click.Choice(RULES),
    help="The game's rules. Default: the table's rules, or else standard.",
)
as_json = click.option("--json", "as_json", is_flag=True, help="Print JSON.")
force = click.option("--force", is_flag=True, help="Replace the file even if it holds something else.")
seed = click.option("--seed", type=int, help="Make the random choices repeatable.")
fixed_seed = click.option("--seed", default=0, help="The same seed gives the same random choices.")
to_move = click.option(
    "--to-move",
    type=click.Choice(["upper", "lower"]),
    help="The colour to move. With this option, letter case shows only the colour, and not who moved first.",
)
moves = click.option("--moves", default="", help='Play these moves first, such as "Aa1 Bb2".')
output_format = click.option(
    "--format",
    "output",
    type=click.Choice(["jsonl", "csv"]),
    default="jsonl",
    help="The output format for a file.",
)
encoding = click.option(
    "--encoding", default="utf-8", help="The encoding of a file without a BOM, such as cp1252."
)
timeout = click.option(
    "--timeout",
    type=click.FloatRange(0, 86_400, min_open=True),
    default=DEFAULT_TIMEOUT,
    help="The seconds that your agent may take for one move.",
)


def table_file(command: Function) -> Function:
    """Add --table and --rules. The command gets them as `path` and `rules`."""
    path = click.option(
        "--table",
        "path",
        type=PATH,
        help="The table file. Default: $QUANTIK_TABLE, or else a table that is built in your cache folder.",
    )
    return path(rules(command))


def open_table(path: Path | None, rules: Rules | None) -> "Tablebase":
    """A default table is built first if it is missing."""
    from ..lookup import Tablebase

    choice = choose_table(path, rules)
    build_missing_tables([choice])
    with stops_deferred():  # A stop could leave the table's copy in the temporary folder.
        return Tablebase.open(choice.path, rules=choice.rules)


def table(command: Callable[..., None]) -> Callable[..., None]:
    """Add --table and --rules. The command gets the open `table`."""

    @wraps(command)
    def with_table(path: Path | None, rules: Rules | None, **arguments: object) -> None:
        command(table=open_table(path, rules), **arguments)

    return table_file(with_table)


def start(command: Function) -> Function:
    """Add --qfen, --board and --to-move."""
    qfen = click.option("--qfen", help="Start from this QFEN. Upper case is the player who moved first.")
    board = click.option("--board", help="Start from this board by colour. It needs --to-move.")
    return qfen(board(to_move(command)))


def seat(*colours: str) -> Callable[[Function], Function]:
    """Add --seat. The command gets "first" as 0 and "second" as 1."""
    return click.option(
        "--seat",
        type=click.Choice(["first", "second", *colours]),
        default="second",
        callback=lambda context, option, name: {"first": 0, "second": 1}.get(name, name),
        help="Whether to move first or second. The second player can always win.",
    )


def read_piece_counts(context: click.Context, option: click.Parameter, text: str) -> set[int]:
    counts: set[int] = set()
    for part in text.split(","):
        span = re.fullmatch(r"\s*(\d\d?)(?:-(\d\d?))?\s*", part)
        if not span or not int(span[1]) <= int(span[2] or span[1]) <= 15:
            raise click.BadParameter(f"{part!r} is not a number from 0 to 15, or a range such as 4-6")
        counts.update(range(int(span[1]), int(span[2] or span[1]) + 1))
    return counts


def pieces_text(counts: set[int]) -> str:
    """Such as "4 to 6 or 9 pieces"."""
    firsts = sorted(count for count in counts if count - 1 not in counts)
    lasts = sorted(count for count in counts if count + 1 not in counts)
    spans = [
        str(first) if first == last else f"{first} to {last}"
        for first, last in zip(firsts, lasts, strict=True)
    ]
    return "1 piece" if counts == {1} else f"{' or '.join(spans)} pieces"


def refuse_if_given(names: Container[str], reason: str) -> None:
    """Refuse those of the command's options that do not fit the others."""
    context = click.get_current_context()
    for parameter in context.command.params:
        name = parameter.name or ""
        if name in names and context.get_parameter_source(name) is ParameterSource.COMMANDLINE:
            raise click.UsageError(f"{parameter.get_error_hint(context)} {reason}")
