"""Reading requests: query strings and JSON bodies, by type."""

from codecs import BOM_UTF8
from typing import Annotated, Any, TypeVar
from urllib.parse import parse_qsl

import msgspec
from flask import Request
from msgspec import UNSET, Meta, Struct, UnsetType
from werkzeug.exceptions import BadRequest, RequestEntityTooLarge

from ..constants import DEFAULT_PUZZLE_PLIES, MAX_BODY_BYTES, MAX_POSITIONS, Rules
from ..game import Game, Position
from ..game.errors import SpellingError
from ..game.players import COLOURS
from ..game.position import position_from
from ..play.coaching.remarks import PERSONALITIES

_LIMIT = f"the limit of {MAX_POSITIONS:,}"

SEATS = "0", "1", *COLOURS

Input = TypeVar("Input")

Qfen = Annotated[
    str, Meta(description="A position. Upper case moved first.", examples=["A.../.b../..../...."])
]
Board = Annotated[
    str,
    Meta(
        description="Like qfen, slashes optional, but case is only colour. Needs to_move.",
        examples=["a.../.B../..../...."],
    ),
]
ToMove = Annotated[
    str, Meta(description="The colour to move on board.", extra_json_schema={"enum": ["upper", "lower"]})
]
Moves = Annotated[
    str, Meta(description="Moves played from there, by commas or spaces.", examples=["Cc3,Dd4"])
]
RulesName = Annotated[Rules, Meta(description="The game that is meant. The default is the server's own.")]
Seed = Annotated[int, Meta(description="Makes the random choice repeatable.")]
Personality = Annotated[
    str, Meta(description="Who comments.", extra_json_schema={"enum": list(PERSONALITIES)})
]


def _given(text: str | UnsetType) -> str | None:
    """The fields are not optional strings, because msgspec would read the text "null" as a missing one."""
    return None if text is UNSET else text


class Query(Struct, forbid_unknown_fields=True, kw_only=True):
    """Unknown names are refused: a misspelt `qfen` must not be answered as the empty board."""

    rules: RulesName | UnsetType = UNSET


class GameQuery(Query, kw_only=True):
    qfen: Qfen | UnsetType = UNSET
    board: Board | UnsetType = UNSET
    to_move: ToMove | UnsetType = UNSET
    moves: Moves = ""

    def _start(self, rules: Rules) -> Position:
        try:
            return position_from(_given(self.qfen), _given(self.board), _given(self.to_move), rules)
        except SpellingError as error:
            raise BadRequest(f"bad query: {error}") from None

    def game(self, rules: Rules) -> Game:
        return Game(self.moves or (), self._start(rules))

    def position(self, rules: Rules) -> Position:
        return self.game(rules).position if self.moves else self._start(rules)


class PictureQuery(GameQuery, kw_only=True):
    marks: Annotated[str, Meta(description="Moves to show on their empty cells.", examples=["Ab4,Bc4"])] = ""
    values: Annotated[bool, Meta(description="Show each cell's best shape and its result.")] = False


class MoveQuery(GameQuery, kw_only=True):
    seed: Seed | None = None
    personality: Personality | None = None


class RemarkQuery(GameQuery, kw_only=True):
    personality: Personality
    seat: Annotated[
        Any,
        Meta(
            description="The speaker's side, where 0 moved first, or with board its colour.",
            extra_json_schema={"enum": list(SEATS)},
        ),
    ]

    def __post_init__(self) -> None:
        if self.seat in ("0", "1"):
            self.seat = int(self.seat)
        elif self.seat not in COLOURS or self.board is UNSET:
            raise ValueError("`seat` is 0 or 1, or with `board`, upper or lower")


class SeedQuery(Query, kw_only=True):
    seed: Seed | None = None


class PuzzleQuery(SeedQuery, kw_only=True):
    plies: Annotated[int, Meta(description="The length of the win: an odd number.")] = DEFAULT_PUZZLE_PLIES


class BoardEntry(Struct, forbid_unknown_fields=True, gc=False):
    """A board by colour."""

    board: Board
    to_move: ToMove


_AT_MOST = Meta(extra_json_schema={"maxItems": MAX_POSITIONS})


class BatchRequest(Struct, forbid_unknown_fields=True):
    """Either `qfens` or `boards`. With `best_moves`, each label lists all the equally best moves."""

    qfens: Annotated[list[Qfen], _AT_MOST] | UnsetType = UNSET
    boards: Annotated[list[BoardEntry], _AT_MOST] | UnsetType = UNSET
    best_moves: bool = False
    rules: RulesName | None = None

    def __post_init__(self) -> None:
        # Some generated clients send an empty list for a field that was not set.
        if (self.qfens and self.boards) or (self.qfens is UNSET and self.boards is UNSET):
            raise ValueError("give either `qfens` or `boards`")
        if len(self) > MAX_POSITIONS:
            raise RequestEntityTooLarge(f"{len(self):,} positions are over {_LIMIT}")

    def __len__(self) -> int:
        return len(self.qfens or self.boards or ())


def read_query(kind: type[Input], request: Request) -> Input:
    """Names that start with an underscore are ignored, as clients use them to bypass caches."""
    fields = {}
    for name, value in parse_qsl(request.query_string.decode(errors="replace"), keep_blank_values=True):
        if name in fields:
            raise BadRequest(f"bad query: `{name}` is given twice")
        if not name.startswith("_"):
            fields[name] = value
    try:
        return msgspec.convert(fields, kind, strict=False)
    except msgspec.ValidationError as error:
        raise BadRequest(f"bad query: {error}") from None


def _refuse_countless_strings(body: bytes) -> None:
    """Millions of tiny strings fit in a body, so count their quotes before making an object of each."""
    most_quotes = 10 * MAX_POSITIONS  # a board by colour has eight
    if body.count(b'"') > most_quotes:
        quotes = body.replace(b"\\\\", b"").replace(b'\\"', b"").count(b'"')
        if quotes > most_quotes:
            raise RequestEntityTooLarge(
                f"the body has {quotes // 2:,} strings, too many for {_LIMIT} positions"
            )


def _body_of(request: Request) -> bytes:
    # Flask cuts a chunked body off at its limit in silence, so let one byte too many through to see it.
    request.max_content_length = MAX_BODY_BYTES + 1
    declared_too_large = (request.content_length or 0) > MAX_BODY_BYTES
    if declared_too_large or len(body := request.get_data(cache=False)) > MAX_BODY_BYTES:
        raise RequestEntityTooLarge(f"the body is over the limit of {MAX_BODY_BYTES >> 20} MiB")
    return body


def refuse_body(request: Request) -> None:
    """A question in the body of a route that takes none must not be answered as the empty board."""
    environ = request.environ
    has_body = environ.get("CONTENT_LENGTH") or "HTTP_TRANSFER_ENCODING" in environ
    if has_body and _body_of(request).translate(None, b" \t\r\n") not in (b"", b"{}"):
        raise BadRequest(
            "this route takes no body: put the question in the URL, as in "
            "/v1/position?qfen=A.../..../..../.... (with curl, add --get)"
        )


def read_body(kind: type[Input], request: Request) -> Input:
    body = _body_of(request)
    _refuse_countless_strings(body)
    try:
        return msgspec.json.decode(body.removeprefix(BOM_UTF8), type=kind)
    except RecursionError:
        raise BadRequest("bad JSON body: it is nested too deeply") from None
    except (msgspec.DecodeError, UnicodeDecodeError) as error:
        raise BadRequest(f"bad JSON body: {error}") from None
