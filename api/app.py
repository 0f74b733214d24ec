"""Putting the Flask app together."""

from collections.abc import Sequence
from functools import partial

from flask import Flask, Response, request

from ..constants import Rules
from ..db.location import choose_tables
from ..explorer import CONTENT_SECURITY_POLICY, served_page
from ..lookup.tables import Tables
from ..play import compile_ahead
from ..runtime.atomic import PathLike
from .cors import allow_any_origin
from .responses import REVALIDATE, error_response, respond
from .routes import ROUTES


def _explorer(content: bytes) -> Response:
    response = respond(request, content, REVALIDATE, "text/html; charset=utf-8")
    response.headers["Content-Security-Policy"] = CONTENT_SECURITY_POLICY
    return response


def create_app(
    table_path: PathLike | Sequence[PathLike] | None = None, *, rules: Rules | None = None
) -> Flask:
    """Return a Flask app that serves the HTTP API and the explorer.

    `table_path` is a table file, or a list with one file for each game. The default is $QUANTIK_TABLE, or
    else the default tables that exist. `rules` is the game of a question that names none. The tables are
    loaded before this function returns. Raises `TableError` or `RulesError`.
    """
    choices = choose_tables(table_path or None, rules, every_game=True)
    needed = [each for each in choices if not each.is_default or each.rules == rules or each.path.exists()]
    tables = Tables(needed or choices[:1], rules)  # With no table at all, the error says how to build one.
    tables.load()
    return app_for(tables)


def app_for(tables: Tables) -> Flask:
    compile_ahead()
    app = Flask(__name__, static_folder=None)
    app.url_map.merge_slashes = False  # its redirects are HTML
    app.register_error_handler(Exception, error_response)
    allow_any_origin(app)
    add_rule = partial(app.add_url_rule, provide_automatic_options=False)
    for route in ROUTES:
        add_rule(route.path, route.function.__name__, route.view_of(tables), methods=[route.method])
    add_rule("/", "explorer", partial(_explorer, served_page(tables.default_rules)))
    app.url_map.update()  # else the first request compiles the routes
    return app
