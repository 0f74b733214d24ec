"""The manual's examples, run as written against a real table and server."""

import doctest
import inspect
import os
import pkgutil
import re
import runpy
import shutil
import subprocess
import sys
import threading
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

import numpy as np
import pytest
from support import QUANTIK, ROOT

from quantik_tablebase.game import Game
from quantik_tablebase.play import consult_card

pytestmark = pytest.mark.usefixtures("table_path")

PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]
TRAINING = ROOT / "docs" / "training.md"


def examples(page, language, url=""):
    text = page.read_text("utf-8").replace("http://127.0.0.1:8000", url)
    return re.findall(rf"^```{language}\n(.*?)^```", text, re.DOTALL | re.MULTILINE)


def pages_with(language, but=None):
    pages = [page for page in PAGES if examples(page, language) and page != but]
    return pytest.mark.parametrize("page", pages, ids=lambda page: page.name)


def run_python_examples(page, url=""):
    """Check their output, and return the names that they define."""
    session = doctest.DocTestParser().get_doctest(
        "".join(examples(page, "pycon", url)), {}, page.name, None, 0
    )
    assert doctest.DocTestRunner().run(session, clear_globs=False).failed == 0
    return session.globs


def run_console_examples(page, url):
    for example in re.split(r"^\$ ", "".join(examples(page, "console", url)), flags=re.MULTILINE)[1:]:
        command, _, expected = example.partition("\n")
        output = subprocess.check_output(command, shell=True, text=True)
        pattern = ".*".join(map(re.escape, "".join(expected.split()).split("…")))
        assert re.fullmatch(pattern, "".join(output.split())), f"$ {command}\n{output}"


@pytest.fixture
def run_examples(server, tmp_path, monkeypatch):
    """A page's Python may read the files that its commands have written."""
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("PATH", str(Path(QUANTIK).parent), prepend=os.pathsep)
    monkeypatch.syspath_prepend(ROOT / "bundle")
    monkeypatch.setattr(sys, "dont_write_bytecode", True)

    def run(page):
        run_console_examples(page, server.url)
        return run_python_examples(page, server.url)

    return run


@pages_with("(?:console|pycon)", but=TRAINING)  # That page has a test of its own.
def test_console_and_python_examples(page, run_examples):
    run_examples(page)


@pages_with("js")
def test_javascript_examples_from_another_origin(page, server, pages):
    tab = pages.open(f"http://localhost:{server.port}/health")
    for script in examples(page, "js", server.url):
        with tab.expect_console_message(lambda message: message.type == "log") as logged:
            tab.evaluate(f"async () => {{ {script} }}")
        assert logged.value.text == script.split("//")[-1].strip()


@pages_with("mjs")
def test_module_examples_beside_the_bundle(page, node):
    for script in examples(page, "mjs"):
        output = subprocess.check_output(
            [node, "--input-type=module", "-e", script], cwd=ROOT / "bundle", text=True
        )
        assert output.strip() == script.split("//")[-1].strip()


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_somewhere(page):
    for file, heading in re.findall(r"\]\(([\w./-]*)(?:#([\w-]+))?\)", page.read_text("utf-8")):
        target = page.parent / file if file else page
        assert target.exists(), file
        assert not heading or f"# {heading}\n" in re.sub(r"(?<=\w) ", "-", target.read_text("utf-8").lower())


LIBRARY = ROOT / "docs" / "library.md"


def public(name):
    return pkgutil.resolve_name(f"quantik_tablebase.{name}")


def test_the_signatures_are_the_real_ones():
    for line in "".join(examples(LIBRARY, "python")).splitlines():
        name, parameters = re.fullmatch(r"([\w.]+)(\(.*?\))(?: -> .*)?", line).groups()
        real = inspect.signature(public(name)).parameters.values()
        plain = [each.replace(annotation=each.empty) for each in real if each.name != "self"]
        assert parameters == re.sub(r"<function (\w+) .*?>", r"\1", str(inspect.Signature(plain))), name


def test_the_fields_are_the_real_ones():
    rows = re.findall(r"^\| `((?:lookup|play)\.\w+)` \| (.*) \|$", LIBRARY.read_text("utf-8"), re.MULTILINE)
    assert rows
    for name, fields in rows:
        assert re.findall(r"\w+", fields) == list(public(name).__match_args__), name


@pytest.mark.parametrize("package", ["api", "builder", "bundler", "db", "game", "lookup", "play"])
def test_every_exported_name_is_in_the_manual(package):
    words = set(re.findall(r"\w+", LIBRARY.read_text("utf-8")))
    assert set(public(package).__all__) <= words


def test_a_static_site_gets_its_daily_puzzle(pages, tmp_path, table):
    page = ROOT / "docs" / "your-game.md"
    (command,), (script,) = examples(page, "sh"), examples(page, "javascript")
    subprocess.run(f"{Path(QUANTIK).parent}/{command}", shell=True, cwd=tmp_path, check=True)
    shutil.copy(ROOT / "bundle" / "quantik.js", tmp_path)
    (tmp_path / "index.html").write_text('<script src="quantik.js"></script>')
    with ThreadingHTTPServer(("127.0.0.1", 0), partial(SimpleHTTPRequestHandler, directory=tmp_path)) as host:
        threading.Thread(target=host.serve_forever, args=[0.02], daemon=True).start()
        tab = pages.open(f"http://127.0.0.1:{host.server_port}/")
        puzzle, move = tab.evaluate(f"async () => {{ {script} return [puzzle, winningMove]; }}")
        host.shutdown()
    assert f"{'ABCD'[move['shape']]}{'abcd'[move['column']]}{move['row'] + 1}" == puzzle["solution"][0]


def test_the_training_pages_examples_run_and_mean_what_it_says(table, run_examples):
    page = run_examples(TRAINING)
    assert np.bincount(page["data"]["plies"][page["rows"]]).min() > 200

    def regret_with_sight(plies):
        def policy(boards):
            values = table.moves_many(boards)
            return np.where(values > plies, 0, values % 2 * 2 - 1) + page["rng"].random(values.shape) / 2

        return np.mean(list(page["regret_by_pieces"](policy).values()))

    assert regret_with_sight(0) > regret_with_sight(2) > regret_with_sight(5) > regret_with_sight(12) == 0


def test_the_boards_are_current_and_each_is_shown():
    boards = runpy.run_path(ROOT / "docs" / "draw_boards.py")["BOARDS"]
    drawn = {file.stem: file.read_text() for file in (ROOT / "docs" / "boards").iterdir()}
    assert drawn == boards, "run make boards"
    shown = re.findall(r"boards/([\w-]+)\.svg", "".join(page.read_text("utf-8") for page in PAGES))
    assert set(shown) == set(boards)


def merged_moves(table, game):
    """Each set of symmetric moves, as the first of them and the text of the others."""
    sets = {}
    for ranked in table.moves(game.position):
        sets.setdefault(game.play(ranked).position.canonical(), []).append(ranked)
    return [(first, " ".join(f"`{other}`" for other in others)) for first, *others in sets.values()]


def opening_rows(table):
    replies = [
        (reply, others) for reply, others in merged_moves(table, Game("Aa1")) if reply.outcome == "win"
    ]
    rows = [f"| `{reply}` | {others} | {reply.plies} |" for reply, others in replies]
    for reply, _ in replies:
        game, tries = Game("Aa1").play(reply), []
        for move, others in merged_moves(table, game):
            answers = table.moves(game.play(move).position)
            wins = sum(answer.outcome == "win" for answer in answers)
            if wins <= 7 and move.plies > 2:
                fastest = f"`{answers[0]}`, in {answers[0].plies}"
                tries.append(
                    (wins, f"| `{game}` | `{move}` | {others} | {len(answers)} | {wins} | {fastest} |")
                )
        rows += [row for _, row in sorted(tries)]
    return rows


def test_the_opening_is_the_tables(table):
    section = (ROOT / "docs" / "solution.md").read_text("utf-8").split("## The opening")[1].split("\n## ")[0]
    assert re.findall(r"^\| `.*", section, re.MULTILINE) == opening_rows(table)


def test_the_cards_examples_follow_its_rules(table):
    page = (ROOT / "docs" / "strategies.md").read_text("utf-8")
    for moves, rule, move in ("Aa1 Bb1 Ca3 Db3 Ab2 Cc4 Bc2", 3, "Bd3"), ("Aa1 Bb1 Cc3", 4, "Dd3"):
        advice = consult_card(table, Game(moves).position)
        assert (advice.rule, advice.moves, f"After {moves}," in page, f"`{move}`" in page) == (
            rule,
            [move],
            True,
            True,
        )
    cornered = Game("Aa1 Bb1 Ca3 Db3 Ab2 Cc4 Bc2 Bd3").position
    ends = [cornered.play(move).play("Ac3").status for move in cornered.legal_moves()]
    assert ends == ["zone_completed"] * 9


def test_the_oldest_data_frame_libraries_are_the_tested_ones():
    tested = (ROOT / ".ci" / "check-lowest").read_text() + (ROOT / "pyproject.toml").read_text()
    pandas, polars, pyarrow = (
        re.search(rf"{name}>=([\d.]+)", tested)[1] for name in ("pandas", "polars", "pyarrow")
    )
    assert f"pandas {pandas}, polars {polars} and pyarrow {pyarrow}." in LIBRARY.read_text("utf-8")
