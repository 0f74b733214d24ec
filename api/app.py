"""The routes. Each reads its input, asks the library and wraps the answer."""

from collections.abc import Iterable
from wsgiref.types import StartResponse, WSGIApplication, WSGIEnvironment

from flask import Flask, Response, request, send_from_directory
from msgspec.structs import astuple

from ..game import Game
from ..lookup import Tablebase, label_qfens
from ..play import ENGINES, find_puzzle, get_engine, latest_remark, review_game
from . import bodies
from .inputs import (
    GameQuery,
    MoveQuery,
    PuzzleQuery,
    RemarkQuery,
    SeedQuery,
    read_batch,
    read_body,
    read_query,
)
from .openapi import describe_api
from .protocol import EngineRequest, answer_engine_request
from .release import VERSION
from .responses import JsonResponse, error_response, streamed_json, with_cors

CONTENT_SECURITY_POLICY = (
    "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; connect-src 'self'; "
    "base-uri 'none'; form-action 'none'; frame-ancestors 'none'"
)


def _answer_position(table: Tablebase, environ: WSGIEnvironment) -> Response:
    return JsonResponse(bodies.position_body(table, read_query(GameQuery, environ).position()))


def build_app(table: Tablebase) -> Flask:
    table.load()
    load_kernels(table)
    app = Flask(__name__, static_folder=None)
    app.url_map.merge_slashes = False  # its redirects are HTML
    app.register_error_handler(Exception, error_response)
    app.wsgi_app = with_cors(app.wsgi_app)  # type: ignore[method-assign,assignment]
    description = describe_api()

    @app.get("/v1/position")
    def position() -> Response:
        return _answer_position(table, request.environ)

    @app.get("/v1/mainline")
    def mainline() -> Response:
        return JsonResponse(bodies.mainline_body(table, read_query(GameQuery).position()))

    @app.post("/v1/positions")
    def positions() -> Response:
        return streamed_json(bodies.batch_json(table, read_batch()))

    @app.get("/v1/engines")
    def engines() -> Response:
        return JsonResponse([bodies.engine_body(engine) for engine in ENGINES.values()])

    @app.get("/v1/move/<kind>")
    def move(kind: str) -> Response:
        engine, query = get_engine(kind), read_query(MoveQuery)
        game = query.game()
        chosen = engine.choose(table, game.position, query.seed)
        body = bodies.ChosenMove(*astuple(bodies.move_body(chosen, game.position.play(chosen.move))))
        if query.personality is not None:
            body.remark = latest_remark(
                table, game.play(chosen), query.personality, game.position.side_to_move
            )
        return JsonResponse(body, cacheable=query.seed is not None)

    @app.post("/v1/move/<kind>")
    def move_by_protocol(kind: str) -> Response:
        body = answer_engine_request(
            table, get_engine(kind), read_body(EngineRequest), read_query(SeedQuery).seed
        )
        return JsonResponse(body, cacheable=False)

    @app.get("/v1/remark")
    def remark() -> Response:
        query = read_query(RemarkQuery)
        return JsonResponse(
            bodies.RemarkBody(latest_remark(table, query.game(), query.personality, query.seat))
        )

    @app.get("/v1/review")
    def review() -> Response:
        return JsonResponse(review_game(table, read_query(GameQuery).game()))

    @app.get("/v1/puzzle")
    def puzzle() -> Response:
        query = read_query(PuzzleQuery)
        return JsonResponse(find_puzzle(table, query.plies, query.seed), cacheable=query.seed is not None)

    @app.get("/v1/stats")
    def stats() -> Response:
        return JsonResponse(table.stats)

    @app.get("/health")
    def health() -> Response:
        return JsonResponse(bodies.HealthBody("ok", VERSION), cacheable=False)

    @app.get("/openapi.json")
    def openapi() -> Response:
        return JsonResponse(description)

    @app.get("/")
    @app.get("/explorer/<name>")
    def explorer(name: str = "index.html") -> Response:
        file = send_from_directory("explorer", name)
        file.headers["Content-Security-Policy"] = CONTENT_SECURITY_POLICY
        return file

    app.url_map.update()  # else the first request compiles the routes
    return app


def build_standalone_app(table: Tablebase) -> WSGIApplication:
    """The app for our own server, where nobody adds Flask hooks.

    The busiest route skips Flask's request context, which costs more than the whole answer.
    """
    app = build_app(table)

    @with_cors
    def shortcut(environ: WSGIEnvironment, start_response: StartResponse) -> Iterable[bytes]:
        try:
            response = _answer_position(table, environ)
        except Exception as error:
            response = error_response(error)
        return response(environ, start_response)

    def route(environ: WSGIEnvironment, start_response: StartResponse) -> Iterable[bytes]:
        is_busiest = environ["PATH_INFO"] == "/v1/position" and environ["REQUEST_METHOD"] == "GET"
        return (shortcut if is_busiest else app)(environ, start_response)

    return route


def load_kernels(table: Tablebase) -> None:
    """Compile or load what the routes use, so that no client waits for it."""
    position = Game("Aa1").position
    bodies.position_body(table, position.canonical())
    label_qfens(table, [position.qfen])
    position.legal_moves()
