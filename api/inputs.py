"""Reading requests: query strings and JSON bodies, by type."""

from typing import Annotated, Literal, TypeVar
from urllib.parse import unquote_plus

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


def read_query(kind: type[Input]) -> Input:
    """Names that start with an underscore are ignored, as clients use them to bypass caches."""
    fields = {}
    for pair in request.environ.get("QUERY_STRING", "").split("&"):
        name, _, value = pair.partition("=")
        if name in fields:
            raise BadRequest(f"bad query: `{name}` is given twice")
        if pair and not name.startswith("_"):
            fields[name] = unquote_plus(value)
    try:
        return msgspec.convert(fields, kind, strict=False)
    except msgspec.ValidationError as error:
        raise BadRequest(f"bad query: {error}") from None


def read_body(kind: type[Input]) -> Input:
    # Flask cuts a chunked body off at its limit in silence, so let one byte too many through to see it.
    request.max_content_length = MAX_BODY_BYTES + 1
    if (request.content_length or 0) > MAX_BODY_BYTES or len(body := request.get_data()) > MAX_BODY_BYTES:
        raise RequestEntityTooLarge(f"the body is over the limit of {MAX_BODY_BYTES >> 20} MiB")
    try:
        return msgspec.json.decode(body.decode("utf-8-sig"), type=kind)
    except RecursionError:
        raise BadRequest("bad JSON body: it is nested too deeply") from None
    except (msgspec.DecodeError, UnicodeDecodeError) as error:
        raise BadRequest(f"bad JSON body: {error}") from None


def read_batch() -> list[str]:
    qfens = read_body(BatchRequest).qfens
    if len(qfens) > MAX_POSITIONS:
        raise RequestEntityTooLarge(f"{len(qfens):,} positions are over the limit of {MAX_POSITIONS:,}")
    return qfens
