"""What the rows of a file are about: positions or games. All the readers and writers serve both."""

import re
from collections.abc import Callable, Container
from contextlib import suppress
from dataclasses import dataclass
from typing import Any, NamedTuple

import msgspec

from ...game.notation.movelist import is_in_brackets, leading_moves
from ...play.coaching.review import Summary

_POSITION = re.compile(r"[A-Da-d.]{4}(?:[/\s]*[A-Da-d.]{4}){3}")
_read_text = msgspec.json.Decoder(str).decode
_read_text_or_null = msgspec.json.Decoder(str | None).decode
_read_list = msgspec.json.Decoder(list[str | int | dict[str, Any] | None]).decode


class Key(NamedTuple):
    """A column that holds a row's position or game."""

    companions: tuple[str, ...]
    """The other columns that it needs."""
    answer_fields: tuple[str, ...]
    """The fields of the row's answer that the output gains."""


@dataclass(frozen=True, eq=False)
class Subject:
    """A row holds its position or its game in the column that we call its key."""

    noun: str
    keys: dict[str, Key]
    """By name. The first is preferred, and plain lines have it."""
    is_example: Callable[[str], bool]
    """Whether a cell clearly holds a position or a game. It need not be a legal one."""
    misfit: Callable[[list[str], int, int], str]
    """For a CSV row's cells, its key's column and the header's width: why the row is bad, if it is."""
    read_field: Callable[[msgspec.Raw], str]
    """The text of the key's field in JSON. Raises `msgspec.DecodeError`."""

    # These words tell the user what a file needs.
    columns_wanted: str
    line_wanted: str
    field_wanted: str

    @property
    def usual_key(self) -> str:
        return next(iter(self.keys))

    def key_among(self, names: Container[str]) -> str | None:
        """The key of a header that has these lower-case names, or None if it is no header."""
        for name, key in self.keys.items():
            if all(needed in names for needed in (name, *key.companions)):
                return name
        return None


def _is_position(cell: str) -> bool:
    return _POSITION.fullmatch(cell.strip()) is not None


def moves_in_cell(cell: str) -> str | list[Any]:
    """The moves as a list if the cell holds a JSON list, which may have objects. Any other cell is text."""
    if cell.lstrip().startswith("["):
        with suppress(msgspec.DecodeError, RecursionError):
            return _read_list(cell)
    return cell


def _read_moves_field(field: msgspec.Raw) -> str:
    """A list stays as it was written, as it does in a cell of CSV. null is an empty cell."""
    written = bytes(field)
    return written.decode() if written.startswith(b"[") else _read_text_or_null(written) or ""


def _is_game(cell: str) -> bool:
    """A later move may be mistyped. Outside brackets, one move is too few, as any small number is a move."""
    return len(leading_moves(moves_in_cell(cell))) >= (1 if is_in_brackets(cell) else 2)


def _misfit_of_game(cells: list[str], column: int, width: int) -> str:
    """An empty cell is a game, and so is the first half of a game. So a row must fit its header."""
    if len(cells) == width:
        return ""
    advice = "if separators split its moves, put quotes around them"
    if len(cells) <= column:
        return "it ends before the moves column, so it is not a game"
    if "".join(cells[width:]).strip():
        return f"it has more cells than the header; {advice}"
    # Rows often leave out their last cells, or end in a separator. That is harmless unless it is ambiguous.
    own, with_next = (len(leading_moves(" ".join(cells[column : column + count]))) for count in (1, 2))
    if 0 < own < with_next:
        return f"it does not have the header's {width} cells, and its next cell holds more moves; {advice}"
    return ""


POSITIONS = Subject(
    noun="position",
    keys={
        "qfen": Key((), ("outcome", "plies", "best_moves")),
        "board": Key(("to_move",), ("outcome", "plies", "winner", "best_moves")),
    },
    is_example=_is_position,
    misfit=lambda cells, column, width: "",  # Neither an empty cell nor half a position can be read.
    read_field=_read_text,
    columns_wanted="qfen, nor board and to_move,",
    line_wanted="a QFEN",
    field_wanted="text",
)
GAMES = Subject(
    noun="game",
    keys={"moves": Key((), Summary.__struct_fields__)},
    is_example=_is_game,
    misfit=_misfit_of_game,
    read_field=_read_moves_field,
    columns_wanted="moves",
    line_wanted="a game",
    field_wanted="text or a list",
)
