"""Reading requests: query strings and JSON bodies, by type."""

from codecs import BOM_UTF8
from typing import Annotated, Literal, TypeVar
from urllib.parse import unquote_plus
from wsgiref.types import WSGIEnvironment

import msgspec
from flask import request
from msgspec import Meta, Struct
from werkzeug.exceptions import BadRequest, RequestEntityTooLarge

from ..game import Game, Position
from ..game.qfen import EMPTY_QFEN
from ..play import PERSONALITIES
from ..play.puzzles import DEFAULT_PUZZLE_PLIES

MAX_POSITIONS = 100_000
MAX_BODY_BYTES = 8 << 20

Input = TypeVar("Input")

Qfen = Annotated[str, Meta(description="A position. Letter case matters.", examples=["A.../.b../..../...."])]
Moves = Annotated[str, Meta(description="Moves played from qfen, by commas or spaces.", examples=["Cc3,Dd4"])]
Seed = Annotated[int, Meta(description="Makes the random choice repeatable, and the answer cacheable.")]
Personality = Annotated[
    str, Meta(description="Who comments.", extra_json_schema={"enum": list(PERSONALITIES)})
]


class Query(Struct, forbid_unknown_fields=True, kw_only=True):
    """Unknown names are refused: a misspelt `qfen` must not be answered as the empty board."""


class GameQuery(Query, kw_only=True):
    qfen: Qfen = EMPTY_QFEN
    moves: Moves = ""

    def game(self) -> Game:
        return Game(self.moves, self.qfen)

    def position(self) -> Position:
        return self.game().position if self.moves else Position(self.qfen)


class MoveQuery(GameQuery, kw_only=True):
    seed: Seed | None = None
    personality: Personality | None = None


class RemarkQuery(GameQuery, kw_only=True):
    personality: Personality
    seat: Annotated[Literal[0, 1], Meta(description="The speaker's side: 0 moved first.")]


class SeedQuery(Query, kw_only=True):
    seed: Seed | None = None


class PuzzleQuery(SeedQuery, kw_only=True):
    plies: Annotated[int, Meta(description="The length of the win: odd, at most 11.")] = DEFAULT_PUZZLE_PLIES


class BatchRequest(Struct):
    qfens: Annotated[list[Qfen], Meta(extra_json_schema={"maxItems": MAX_POSITIONS})]


class _UnreadBatch(Struct):
    qfens: msgspec.Raw


def read_query(kind: type[Input], environ: WSGIEnvironment | None = None) -> Input:
    """Names that start with an underscore are ignored, as clients use them to bypass caches."""
    fields = {}
    for pair in (environ or request.environ).get("QUERY_STRING", "").split("&"):
        name, _, value = pair.partition("=")
        if name in fields:
            raise BadRequest(f"bad query: `{name}` is given twice")
        if pair and not name.startswith("_"):
            fields[name] = unquote_plus(value)
    try:
        return msgspec.convert(fields, kind, strict=False)
    except msgspec.ValidationError as error:
        raise BadRequest(f"bad query: {error}") from None


def _decode(content: bytes, kind: type[Input], subject: str) -> Input:
    try:
        return msgspec.json.decode(content.removeprefix(BOM_UTF8), type=kind)
    except RecursionError:
        raise BadRequest(f"bad {subject}: it is nested too deeply") from None
    except (msgspec.DecodeError, UnicodeDecodeError) as error:
        raise BadRequest(f"bad {subject}: {error}") from None


def read_body(kind: type[Input]) -> Input:
    # Flask cuts a chunked body off at its limit in silence, so let one byte too many through to see it.
    request.max_content_length = MAX_BODY_BYTES + 1
    declared_too_large = (request.content_length or 0) > MAX_BODY_BYTES
    if declared_too_large or len(body := request.get_data(cache=False)) > MAX_BODY_BYTES:
        raise RequestEntityTooLarge(f"the body is over the limit of {MAX_BODY_BYTES >> 20} MiB")
    return _decode(body, kind, "JSON body")


def read_batch() -> list[str]:
    # Millions of tiny strings fit in a body, so count their quotes before making an object of each.
    listed = bytes(read_body(_UnreadBatch).qfens)
    quotes = listed.replace(b"\\\\", b"").replace(b'\\"', b"").count(b'"')
    if quotes > 2 * MAX_POSITIONS and listed.startswith(b"["):
        raise RequestEntityTooLarge(f"{quotes // 2:,} positions are over the limit of {MAX_POSITIONS:,}")
    return _decode(listed, list[str], "`qfens`")
