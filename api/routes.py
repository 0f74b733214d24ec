"""The routes. Each asks the library, and its docstring is its summary in /openapi.json."""

from collections.abc import Callable, Iterator, Sequence
from functools import cache
from typing import Annotated, Any

import msgspec
from flask import request

from ..constants import VERSION
from ..db.format import Header
from ..lookup import Tablebase, label_boards, label_qfens
from ..lookup.reports import PositionBody, mainline_body, position_body, position_fields
from ..lookup.tables import Tables
from ..play import ENGINES, CardAdvice, Engine, Puzzle, Review, consult_card, find_puzzle, review_game
from ..play.coaching.remarks import latest_remark
from ..play.opponents.engines import RATED_RULES
from ..play.opponents.protocol import EngineRequest, EngineResponse, answer_engine_request
from ..runtime.parallel import slices
from .bodies import BatchBody, ChosenMove, EngineBody, HealthBody, RemarkBody
from .inputs import (
    BatchRequest,
    GameQuery,
    MoveQuery,
    PictureQuery,
    PuzzleQuery,
    Query,
    RemarkQuery,
    SeedQuery,
)
from .openapi import describe_api
from .responses import Svg
from .routing import Route

_ROWS_PER_PART = 1024

ROUTES: list[Route] = []


def route(method: str, path: str, is_repeatable: bool = True) -> Callable[[Callable[..., Any]], None]:
    return lambda function: ROUTES.append(Route(method, path, is_repeatable and method == "GET", function))


@route("GET", "/v1/position")
def position(table: Tablebase, query: GameQuery) -> PositionBody:
    """The value and every move, best first"""
    return position_body(table, query.position(table.rules))


@route("GET", "/v1/mainline")
def mainline(table: Tablebase, query: GameQuery) -> PositionBody:
    """The perfect game from a position"""
    return mainline_body(table, query.position(table.rules))


@route("GET", "/v1/picture")
def picture(table: Tablebase, query: PictureQuery) -> Svg:
    """A picture of a position"""
    game = query.game(table.rules)
    return Svg(game.svg(query.marks or (), table.moves(game.position) if query.values else ()))


def _labels(table: Tablebase, body: BatchRequest, part: slice) -> Sequence[object]:
    if body.qfens:
        return label_qfens(table, body.qfens[part], best_moves=body.best_moves)
    entries = (body.boards or [])[part]
    boards, to_move = [entry.board for entry in entries], [entry.to_move for entry in entries]
    return label_boards(table, boards, to_move, best_moves=body.best_moves)


@route("POST", "/v1/positions")
def positions(table: Tablebase, body: BatchRequest) -> Annotated[Iterator[bytes], BatchBody]:
    """The values of many positions"""
    # With an error or the best moves for each entry, the whole is tens of MB.
    yield b'{"results":['
    for part in slices(len(body), _ROWS_PER_PART):
        results = msgspec.json.encode(_labels(table, body, part))
        yield b"," + results[1:-1] if part.start else results[1:-1]
    yield b'],"rules":"%s"}' % table.rules.encode()


@route("GET", "/v1/engines")
def engines(table: Tablebase) -> list[EngineBody]:
    """The opponents"""
    is_rated = table.rules == RATED_RULES
    return [
        EngineBody(each.kind, each.description, each.certainty, each.rating if is_rated else None)
        for each in ENGINES.values()
    ]


@route("GET", "/v1/move/<engine>")
def move(table: Tablebase, engine: Engine, query: MoveQuery) -> ChosenMove:
    """An opponent's move"""
    position = query.position(table.rules)
    chosen = engine.choose(table, position, query.seed)
    played = chosen.move
    body = ChosenMove(
        move=str(played),
        action_index=played.action_index,
        outcome=chosen.outcome,
        plies=chosen.plies,
        **position_fields(position.play(played), chosen.plies - 1),
        shape=played.shape,
        row=played.row,
        column=played.column,
    )
    if query.personality is not None:
        body.remark, body.event = latest_remark(
            table, query.game(table.rules).play(played), query.personality, position.side_to_move
        )
    return body


@route("POST", "/v1/move/<engine>")
def move_by_protocol(
    table: Tablebase, engine: Engine, query: SeedQuery, body: EngineRequest
) -> EngineResponse:
    """An opponent's move, by the ecosystem's engine protocol"""
    return answer_engine_request(table, engine, body, query.seed)


@route("GET", "/v1/remark")
def remark(table: Tablebase, query: RemarkQuery) -> RemarkBody:
    """A remark on the last move"""
    text, event = latest_remark(table, query.game(table.rules), query.personality, query.seat)
    return RemarkBody(text, event, table.rules)


@route("GET", "/v1/review")
def review(table: Tablebase, query: GameQuery) -> Review:
    """A grade for each move of a game"""
    return review_game(table, query.game(table.rules))


@route("GET", "/v1/puzzle")
def puzzle(table: Tablebase, query: PuzzleQuery) -> Puzzle:
    """A position to win, in which every winning move but the last is the only one"""
    return find_puzzle(table, query.plies, query.seed)


@route("GET", "/v1/card")
def card(table: Tablebase, query: GameQuery) -> CardAdvice:
    """What the second player's winning strategy says"""
    return consult_card(table, query.position(table.rules))


@route("GET", "/v1/stats")
def stats(table: Tablebase) -> Header:
    """The census of positions"""
    return table.stats


@route("GET", "/health", is_repeatable=False)
def health(tables: Tables, query: Query) -> HealthBody:
    """Readiness"""
    return HealthBody("ok", VERSION, query.rules or tables.default_rules, list(tables.by_rules))


@route("GET", "/openapi.json")
def openapi() -> dict[str, Any]:
    """This description"""
    return {**_description(), "servers": [{"url": request.script_root or "/"}]}


@cache
def _description() -> dict[str, msgspec.Raw]:
    return {key: msgspec.Raw(msgspec.json.encode(value)) for key, value in describe_api(ROUTES).items()}
