"""Putting the Flask app together."""

from collections.abc import Callable
from functools import partial

from flask import Flask, Response, request
from werkzeug.exceptions import NotFound

from ..constants import Rules
from ..explorer import CONTENT_SECURITY_POLICY, FILES
from ..game import Game, Position
from ..lookup import Tablebase, label_qfens, position_body
from ..play import ENGINES, consult_card, find_puzzle
from ..runtime import PathLike
from . import routes  # noqa: F401
from .cors import allow_any_origin
from .responses import error_response, respond
from .routing import ROUTES


def _explorer_file(rules: Rules, name: str = "index.html") -> Response:
    if name not in FILES:
        raise NotFound
    content, content_type = FILES[name]
    response = respond(request, content.replace(b"{rules}", rules.encode()), True, content_type)
    response.headers["Content-Security-Policy"] = CONTENT_SECURITY_POLICY
    return response


def create_app(table_path: PathLike | None = None, *, rules: Rules | None = None) -> Flask:
    """A Flask app that answers from the given table, else $QUANTIK_TABLE, else the default one for `rules`.

    The table is loaded before this returns. Raises `TableError`.
    """
    return _app_from(partial(Tablebase.open, table_path, rules=rules))


def prepare_app(table: Tablebase) -> Callable[[], Flask]:
    """Check the table and compile the kernels, once for all workers.

    Returns a function that makes the app in any process, whatever has become of the table's file.
    """
    snapshot = table.snapshot()
    load_kernels(table)
    return partial(_app_from, snapshot)


def _app_from(open_table: Callable[[], Tablebase]) -> Flask:
    table = open_table()
    table.load()
    load_kernels(table)
    app = Flask(__name__, static_folder=None)
    app.url_map.merge_slashes = False  # its redirects are HTML
    app.register_error_handler(Exception, error_response)
    allow_any_origin(app)
    add_rule = partial(app.add_url_rule, provide_automatic_options=False)
    for route in ROUTES:
        add_rule(route.path, route.function.__name__, route.view_of(table), methods=[route.method])
    page = partial(_explorer_file, table.rules)
    for path in "/", "/explorer/<name>":
        add_rule(path, "explorer", page)
    app.url_map.update()  # else the first request compiles the routes
    return app


def load_kernels(table: Tablebase) -> None:
    """Compile or load what the routes use, so that no client waits for it."""
    position = Game("Aa1 Bb1", rules=table.rules).position
    for each in position, Position("AbCd/..../..../....", table.rules):
        position_body(table, each)
        each.legal_moves()
    label_qfens(table, [position.qfen], best_moves=True)
    ENGINES["trapper"].choose(table, position)
    consult_card(table, position.play("Cd4"))
    find_puzzle(table)
