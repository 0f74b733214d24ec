"""What the rows of a file are about: positions or games. All the readers and writers serve both."""

import re
from collections.abc import Callable, Container
from dataclasses import dataclass

import msgspec

from ...game import NotationError
from ...game.notation.movelist import leading_moves
from ...runtime.errors import quoted

_POSITION = re.compile(r"[A-Da-d.]{4}(?:[/\s]*[A-Da-d.]{4}){3}")
_BETWEEN_QUOTES = re.compile(r'"\s+"')
_read_text = msgspec.json.Decoder(str).decode
_read_list = msgspec.json.Decoder(list[str | int]).decode


@dataclass(frozen=True, eq=False)
class Subject:
    """A row holds its position or its game in the column that we call its key."""

    noun: str
    keys: dict[str, tuple[str, ...]]
    """Each key, with the other columns that it needs. The first is preferred, and plain lines have it."""
    is_example: Callable[[str], bool]
    """Whether a cell clearly holds a position or a game. It need not be a legal one."""
    goes_on: Callable[[str, str], bool]
    """Whether the key's cell seems to go on in the next cell, because it has separators but no quotes."""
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
        for key, companions in self.keys.items():
            if all(name in names for name in (key, *companions)):
                return key
        return None


def _is_position(cell: str) -> bool:
    return _POSITION.fullmatch(cell.strip()) is not None


def moves_in_cell(cell: str) -> str | list[str | int]:
    """The moves as text, or as a list if the cell holds one. Raises `NotationError`."""
    if not cell.lstrip().startswith("["):
        return cell
    try:
        # pandas writes a list with single quotes, and an array also without commas.
        return _read_list(_BETWEEN_QUOTES.sub('","', cell.replace("'", '"')))
    except msgspec.DecodeError:
        raise NotationError(f'{quoted(cell)} is not a JSON list of moves, such as ["Aa1", 21]') from None


def _read_text_or_list(field: msgspec.Raw) -> str:
    """A list stays as it was written, as it does in a cell of CSV."""
    written = bytes(field)
    return written.decode() if written.startswith(b"[") else _read_text(written)


def _is_game(cell: str) -> bool:
    """A later move may be mistyped. In text, one move is too few, because any small number is a move."""
    try:
        moves = moves_in_cell(cell)
    except NotationError:
        return False
    return len(leading_moves(moves)) >= (2 if isinstance(moves, str) else 1)


def _moves_go_on(cell: str, next_cell: str) -> bool:
    """After named moves, a small number is more likely a rating or a round than an action index."""
    are_named = [any(map(str.isalpha, each)) for each in (cell, next_cell)]
    return are_named[0] == are_named[1] and bool(leading_moves(next_cell))


POSITIONS = Subject(
    noun="position",
    keys={"qfen": (), "board": ("to_move",)},
    is_example=_is_position,
    goes_on=lambda cell, next_cell: False,
    read_field=_read_text,
    columns_wanted="qfen, nor board and to_move,",
    line_wanted="a QFEN",
    field_wanted="text",
)
GAMES = Subject(
    noun="game",
    keys={"moves": ()},
    is_example=_is_game,
    goes_on=_moves_go_on,
    read_field=_read_text_or_list,
    columns_wanted="moves",
    line_wanted="a game",
    field_wanted="text or a list",
)
