import ast
import importlib
import tomllib
from importlib.util import resolve_name

import pytest
from support import ROOT

MAY_IMPORT = {
    "runtime": set(),
    "game": {"runtime"},
    "db": {"runtime", "game"},
    "builder": {"runtime", "game", "db"},
    "lookup": {"runtime", "game", "db"},
    "play": {"runtime", "game", "db", "lookup"},
    "bundler": {"runtime", "game", "lookup", "play"},
    "explorer": set(),
    "api": {"runtime", "game", "db", "lookup", "play", "explorer"},
    "server": {"runtime"},
    "cli": {"runtime", "game", "db", "lookup", "play", "api", "server", "builder", "bundler"},
}
PACKAGES = {
    ".".join(marker.parent.relative_to(ROOT).parts)
    for top in MAY_IMPORT
    for marker in (ROOT / top).rglob("__init__.py")
}


def nodes_of(package):
    files = list(ROOT.joinpath(*package.split(".")).glob("*.py"))
    assert files
    return [node for file in files for node in ast.walk(ast.parse(file.read_text("utf-8")))]


def offered_by(package):
    return set(getattr(importlib.import_module(f"quantik_tablebase.{package}"), "__all__", ()))


def imports_of(package):
    """Each of our modules that a package imports from."""
    for node in nodes_of(package):
        if isinstance(node, ast.Import | ast.ImportFrom):
            assert "quantik_tablebase" not in ast.unparse(node), f"{package} must import relatively"
        if isinstance(node, ast.ImportFrom) and node.level and node.module != "constants":
            module = resolve_name("." * node.level + (node.module or ""), f"top.{package}")
            yield module.removeprefix("top.")


@pytest.mark.parametrize("package", sorted(PACKAGES))
def test_imports_point_one_way(package):
    top = package.split(".")[0]
    assert {module.split(".")[0] for module in imports_of(package)} <= {top, *MAY_IMPORT[top]}


def test_the_kernels_know_nothing_of_the_rest_of_the_game():
    assert all(module.startswith(("game.kernels", "runtime")) for module in imports_of("game.kernels"))


def test_every_package_is_installed():
    listed = tomllib.loads((ROOT / "pyproject.toml").read_text())["tool"]["setuptools"]["packages"]
    assert {name.removeprefix("quantik_tablebase.") for name in listed[1:]} == PACKAGES


@pytest.mark.parametrize("package", sorted(PACKAGES))
def test_no_module_is_shadowed_by_a_name_that_its_package_exports(package):
    modules = {path.stem for path in ROOT.joinpath(*package.split(".")).iterdir()}
    assert not modules & offered_by(package)


def test_the_top_package_offers_the_first_names():
    import quantik_tablebase as top

    assert all(getattr(top, name).__name__ == name and name in dir(top) for name in top.__all__)
    assert not hasattr(top, "nothing")
