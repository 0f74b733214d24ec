"""Putting the Flask app together."""

from functools import partial

from flask import Flask, Response, request
from werkzeug.exceptions import NotFound

from ..constants import Rules
from ..explorer import CONTENT_SECURITY_POLICY, FILES
from ..lookup import Tablebase
from ..play import load_kernels
from ..runtime.atomic import PathLike
from .cors import allow_any_origin
from .responses import error_response, respond
from .routes import ROUTES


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
    table = Tablebase.open(table_path, rules=rules)
    table.load()
    return app_for(table)


def app_for(table: Tablebase) -> Flask:
    load_kernels()  # so that no client waits for one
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
