"""Timing the explorer in headless Chromium, over whole games in every tab."""

import random
import shutil
import statistics
import threading
from collections.abc import Callable
from pathlib import Path

from playwright.sync_api import Browser, Page, sync_playwright
from werkzeug.serving import WSGIRequestHandler, make_server

from quantik_tablebase.api import create_app
from quantik_tablebase.game import Game
from quantik_tablebase.lookup import Tablebase
from quantik_tablebase.play import ENGINES, find_puzzle

from .report import Report
from .workload import Workload

CHROMIUM = shutil.which("chromium-headless-shell") or shutil.which("chromium")

_PAGE = (Path(__file__).parent.parent / "bundle" / "quantik.html").as_uri()
_GAMES = 20
_PHONE_NETWORK = {"offline": False, "latency": 150, "downloadThroughput": 200_000, "uploadThroughput": 94_000}

# A click waits for its frame, which comes 60 times a second. So the script runs the click inside a frame, and
# stops the clock when that frame has been laid out and painted. The opponent's replies are timed likewise.
_STOPWATCH = """
window.seconds = [];
window.timed = (action) => new Promise((resolve) => requestAnimationFrame(() => {
  const start = performance.now();
  action();
  const { port1, port2 } = new MessageChannel();
  port1.onmessage = () => resolve(seconds.push((performance.now() - start) / 1000));
  port2.postMessage(null);
}));
window.setTimeout = (action) => { window.reply = action; };
window.clearTimeout = () => { window.reply = null; };
"""


def _click(page: Page, selector: str) -> None:
    page.evaluate("selector => timed(() => document.querySelector(selector).click())", selector)


def _place(page: Page, move: object, tray: str = ".tray.to-move") -> None:
    _click(page, f"{tray} [data-shape={str(move)[0]}]")
    _click(page, f".cell[data-name={str(move)[1:]}]")


def _let_the_opponent_move(page: Page) -> None:
    page.evaluate("window.reply && timed(reply)")


def _game_on(page: Page) -> Game:
    return Game(page.evaluate("new URLSearchParams(location.search).get('moves') ?? ''"))


def _explore(page: Page, table: Tablebase, seed: int) -> None:
    page.goto(_PAGE)
    while not (position := _game_on(page).position).is_over:
        _place(page, ENGINES["elo-1500"].choose(table, position, seed))


def _duel(page: Page, table: Tablebase, seed: int, query: str, button: str | None = None) -> None:
    page.goto(f"{_PAGE}?{query}&seed={seed}")
    _let_the_opponent_move(page)
    while not (position := _game_on(page).position).is_over:
        if button:
            _click(page, button)
        _place(page, ENGINES["elo-2000"].choose(table, position, seed))
        _let_the_opponent_move(page)


def _play(page: Page, table: Tablebase, seed: int) -> None:
    _duel(page, table, seed, "mode=play&engine=trapper&personality=coach&hints=on")


def _learn(page: Page, table: Tablebase, seed: int) -> None:
    _duel(page, table, seed, "mode=learn", "#show-me")


def _solve(page: Page, table: Tablebase, seed: int) -> None:
    plies = 2 * (seed % 5) + 1
    page.goto(f"{_PAGE}?mode=puzzle&plies={plies}&seed={seed}")
    for move in find_puzzle(table, plies, seed % 365).solution[::2]:
        _place(page, move)
        _let_the_opponent_move(page)
    assert page.inner_text("#verdict") == "Solved!"


def _edit(page: Page, table: Tablebase, seed: int) -> None:
    page.goto(f"{_PAGE}?mode=setup")
    game = Game()
    while not game.position.is_over:
        game = game.play(ENGINES["elo-1500"].choose(table, game.position, seed))
        _place(page, game.last_move, f"#tray-{1 - game.position.side_to_move}")


_TABS: dict[str, Callable[[Page, Tablebase, int], None]] = {
    "Explore": _explore,
    "Play, against `trapper` with hints and remarks": _play,
    "Puzzles": _solve,
    "Learn, with Show me at each move": _learn,
    "Editor": _edit,
}


class _Quiet(WSGIRequestHandler):
    def log(self, *details: object) -> None:
        """The report is the only output."""


def _seconds_to_the_first_board(browser: Browser, url: str) -> float:
    with browser.new_context() as context:
        page = context.new_page()
        session = context.new_cdp_session(page)
        session.send("Network.enable")
        session.send("Network.emulateNetworkConditions", _PHONE_NETWORK)
        page.goto(url)
        assert page.locator(".cell b").count() == 16
        return page.evaluate("performance.getEntriesByType('navigation')[0].loadEventEnd") / 1000


def time_page(report: Report, work: Workload) -> None:
    report.start_table("The explorer")
    table, rng = Tablebase.open(), random.Random(work.seed)
    with sync_playwright() as playwright:
        offline = "--disable-background-networking", "--disable-component-update", "--disable-gpu"
        browser = playwright.chromium.launch(executable_path=CHROMIUM, args=offline)
        page = browser.new_page()
        page.add_init_script(_STOPWATCH)
        for tab, play_a_game in _TABS.items():
            seconds = []
            for _ in range(_GAMES):
                play_a_game(page, table, rng.randrange(1_000_000))
                seconds += page.evaluate("seconds")
            report.add_time(f"{tab}: the median click", statistics.median(seconds), guard=0.016)
            report.add_time(f"{tab.split(',')[0]}: the slowest click", max(seconds), guard=0.1)
        with make_server("127.0.0.1", 0, create_app(), threaded=True, request_handler=_Quiet) as server:
            threading.Thread(target=server.serve_forever, daemon=True).start()
            times = [
                _seconds_to_the_first_board(browser, f"http://127.0.0.1:{server.port}/") for _ in range(5)
            ]
            server.shutdown()
        report.add_time("The first board, on a phone's network", statistics.median(times), guard=2.1)
