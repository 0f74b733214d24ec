"""The manual's systemd unit, as far as it can be tried without systemd."""

import configparser
import os
import re
import subprocess
from pathlib import Path

import pytest
from support import QUANTIK, ROOT, announced, copy_of_library, program, run

PACKAGES = [marker.parent.name for marker in ROOT.glob("*/__init__.py")]


@pytest.fixture
def unit(tmp_path):
    """With this install, a free port and a cache directory of the test's own."""
    (text,) = re.findall(r"```ini\n(.*?)```", (ROOT / "docs" / "deployment.md").read_text("utf-8"), re.DOTALL)
    text = text.replace("/opt/quantik/venv-1/bin/quantik", QUANTIK).replace("--port 8000", "--port 0")
    (file := tmp_path / "quantik.service").write_text(text.replace("/var/cache", str(tmp_path)))
    return file


def test_systemd_accepts_the_unit(unit):
    done = subprocess.run([program("systemd-analyze"), "verify", unit], capture_output=True, text=True)
    assert (done.returncode, unit.name in done.stderr) == (0, False), done.stderr


def read_only_install(folder):
    """Permissions do not bind root, so a file stands wherever a cache folder would be made."""
    root = copy_of_library(folder, [*PACKAGES, "bundle"])
    for marker in list(root.rglob("__init__.py")):
        marker.with_name("__pycache__").touch()
    return root


def files_in(folder):
    return {file: file.stat().st_mtime_ns for file in Path(folder).rglob("*")}


def test_its_command_serves_both_games_and_a_second_start_builds_and_compiles_nothing(unit, tmp_path):
    settings = configparser.ConfigParser()
    settings.read(unit)
    service = settings["Service"]
    (cache := tmp_path / service["CacheDirectory"]).mkdir()
    install = read_only_install(tmp_path / "install")
    environment = dict([service["Environment"].split("=")], HOME=os.devnull, PYTHONPATH=str(install.parent))

    def start_and_stop():
        with announced(*service["ExecStart"].split(), env=environment, cwd="/") as server:
            assert server.get("/health")["served_rules"] == ["standard", "no-repeats"]
            for rules in "standard", "no-repeats":
                assert server.get(f"/v1/position?moves=Aa1&rules={rules}")["plies"] == 9
            server.process.terminate()
            messages = server.process.communicate(timeout=30)[1]
            assert server.process.returncode == 0
            return messages

    installed = files_in(install)
    assert start_and_stop().count("Solving Quantik") == 2
    cached = files_in(cache)
    assert {".lmdb", ".kernel"} <= {file.suffix for file in cached}
    assert start_and_stop() == ""
    assert (files_in(cache), files_in(install)) == (cached, installed)


def test_with_a_home_that_cannot_be_written_the_error_names_the_variable():
    message = run("serve", "--port", 0, env={"HOME": os.devnull}, status=1).stderr
    assert ("set XDG_CACHE_HOME" in message, "--table" in message) == (True, False)
