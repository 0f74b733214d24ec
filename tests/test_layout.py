import ast

import pytest
from support import ROOT

MAY_IMPORT = {
    "game": set(),
    "db": {"game"},
    "builder": {"game", "db"},
    "lookup": {"game", "db"},
    "play": {"game", "db", "lookup"},
    "api": {"game", "db", "lookup", "play"},
    "cli": {"game", "db", "lookup", "play", "api", "builder"},
}


def packages_imported_by(file):
    for node in ast.walk(ast.parse(file.read_text("utf-8"))):
        if isinstance(node, ast.Import | ast.ImportFrom):
            assert "quantik_tablebase" not in ast.unparse(node), f"{file} must import relatively"
        if isinstance(node, ast.ImportFrom) and node.level == 2:
            yield from [node.module.split(".")[0]] if node.module else (alias.name for alias in node.names)


@pytest.mark.parametrize("package", MAY_IMPORT)
def test_imports_point_one_way(package):
    files = list((ROOT / package).glob("*.py"))
    assert files
    assert {name for file in files for name in packages_imported_by(file)} <= MAY_IMPORT[package]
