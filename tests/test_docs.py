"""The manual's examples, run as written against a real table and server."""

import doctest
import inspect
import os
import pkgutil
import re
import subprocess
import sys
from pathlib import Path

import pytest
from support import QUANTIK, ROOT

pytestmark = pytest.mark.usefixtures("table_path")

PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]


def examples(page, language, url=""):
    text = page.read_text("utf-8").replace("http://127.0.0.1:8000", url)
    return re.findall(rf"^```{language}\n(.*?)^```", text, re.DOTALL | re.MULTILINE)


def pages_with(language):
    return pytest.mark.parametrize(
        "page", [page for page in PAGES if examples(page, language)], ids=lambda page: page.name
    )


@pages_with("pycon")
def test_python_examples(page, server, monkeypatch):
    monkeypatch.syspath_prepend(ROOT / "bundle")
    monkeypatch.setattr(sys, "dont_write_bytecode", True)
    session = doctest.DocTestParser().get_doctest(
        "".join(examples(page, "pycon", server.url)), {}, page.name, None, 0
    )
    assert doctest.DocTestRunner().run(session).failed == 0


@pages_with("console")
def test_console_examples(page, server, tmp_path, monkeypatch):
    monkeypatch.setenv("PATH", str(Path(QUANTIK).parent), prepend=os.pathsep)
    for example in re.split(r"^\$ ", "".join(examples(page, "console", server.url)), flags=re.MULTILINE)[1:]:
        command, _, expected = example.partition("\n")
        output = subprocess.check_output(command, shell=True, cwd=tmp_path, text=True)
        pattern = ".*".join(map(re.escape, "".join(expected.split()).split("…")))
        assert re.fullmatch(pattern, "".join(output.split())), f"$ {command}\n{output}"


@pages_with("js")
def test_javascript_examples_from_another_origin(page, server, browser):
    tab = browser.new_page()
    tab.goto(f"http://localhost:{server.port}/health")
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
