"""The page as one file, and as the server sends it."""

import shutil
import string
import threading

import pytest
from driver import board_of, open_tab, parameter, place, press, says, switch_rules
from flask import Flask
from pages import skip_pauses
from playwright.sync_api import expect
from support import OPENED, ROOT, program
from werkzeug.middleware.dispatcher import DispatcherMiddleware
from werkzeug.serving import make_server

from quantik_tablebase.api import create_app
from quantik_tablebase.bundler.page import OLDEST_BROWSERS, PAGE_FILE, page_text
from quantik_tablebase.play import find_puzzle


def test_the_committed_page_is_a_fresh_one_and_is_small(page_data):
    esbuild = program(ROOT / "explorer" / "node_modules" / ".bin" / "esbuild")
    is_fresh = PAGE_FILE.read_text("utf-8") == page_text(esbuild)
    assert is_fresh, "run make bundle"
    assert PAGE_FILE.stat().st_size <= 300_000
    assert (ROOT / "LICENSE").read_text() in PAGE_FILE.read_text("utf-8")


def test_it_is_built_for_the_browsers_that_the_manual_names():
    safari, chrome, edge, firefox = (target.lstrip(string.ascii_lowercase) for target in OLDEST_BROWSERS)
    manual = (ROOT / "docs" / "explorer.md").read_text("utf-8")
    assert (f"Safari {safari}, Chrome or Edge {chrome}, or Firefox {firefox}" in manual, edge) == (
        True,
        chrome,
    )
    assert "-webkit-print-color-adjust:exact" in PAGE_FILE.read_text("utf-8")


def test_after_it_has_loaded_it_makes_no_request(visit):
    page, requests = visit(color_scheme="light"), []  # A page with options is not shared with other tests.
    page.on("request", lambda request: requests.append(request.url))
    skip_pauses(page)
    for rules in "no-repeats", "standard":
        switch_rules(page, rules)
        for tab, words in (
            ("Play", "Your move"),
            ("Learn", "Your move"),
            ("Puzzles", "You win"),
            ("Editor", "best"),
        ):
            open_tab(page, tab)
            says(page, words)
        open_tab(page, "Explore")
        press(page, "Play best move")
    assert (requests, board_of(page)) == ([], OPENED)
    page.reload()
    assert len(requests) == 1


def test_from_disk_every_link_stays_in_the_file(pages, tmp_path):
    address = shutil.copy(PAGE_FILE, tmp_path / "quantik.html").as_uri()
    page = pages.open(address)
    links = page.locator("a:visible").evaluate_all("all => all.map(link => link.href)")
    assert (len(links), {link.split("?")[0] for link in links}) == (6, {address})
    says(pages.open(links[3]), "Only one move wins")
    place(page, "Aa1")
    copied = page.url
    press(page, "Reset")
    page.fill("#paste", copied)
    press(page, "Load")
    assert board_of(page) == OPENED


def test_it_is_served_under_a_path_prefix_with_a_strict_policy(pages, no_repeats):
    site = DispatcherMiddleware(Flask("site"), {"/games/quantik": create_app(no_repeats.path)})
    with make_server("127.0.0.1", 0, site, threaded=True) as host:
        threading.Thread(target=host.serve_forever, args=[0.02], daemon=True).start()
        address = f"http://127.0.0.1:{host.port}/games/quantik/"
        page = pages.open(address)
        policy = page.reload().headers["content-security-policy"]
        host.shutdown()
    place(page, "Aa1")
    assert page.url == f"{address}?rules=no-repeats&moves=Aa1"
    assert page.get_by_role("link", name="HTTP API").evaluate("link => link.href") == f"{address}openapi.json"
    assert "default-src 'none'" in policy and "unsafe" not in policy


@pytest.mark.parametrize("seed", [364, 365, -1, 10**17 + 1])
def test_puzzle_seeds_wrap_around(visit, table, seed):
    page = visit(f"?mode=puzzle&plies=7&seed={seed}")
    assert (board_of(page), parameter(page, "seed")) == (
        find_puzzle(table, 7, seed % 365).qfen,
        str(seed % 365),
    )


@pytest.mark.parametrize("engine", ["elo-400", "elo-2500", "perfect", "trapper"])
def test_each_kind_of_engine_replies(visit, engine):
    page = visit(f"?mode=play&seat=1&engine={engine}&moves=Aa1,Bb1")
    says(page, "Your opponent played")
    expect(page.locator(".cell.filled")).to_have_count(3)
