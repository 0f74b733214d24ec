import json
import os
import resource
import signal
import subprocess
import sys

import pytest
from support import CENSUS, EMPTY, OPENED, QUANTIK, SMALL, run, serving, started

from quantik_tablebase.builder import build_table, ensure_table, solve
from quantik_tablebase.db import WriteError
from quantik_tablebase.db.index import locate, store_distance
from quantik_tablebase.game.position import state_of
from quantik_tablebase.lookup import Tablebase

pytestmark = pytest.mark.usefixtures("table_path")


def names_beside(path):
    return [file.name for file in path.parent.iterdir()]


def test_the_census_matches_cell_by_cell(table_path):
    assert table_path.name == "quantik-v1.lmdb"
    stats = json.loads(run("stats", "--json").stdout)
    assert (stats["positions"], stats["census"]) == (18_914_747, CENSUS)


def test_two_first_runs_at_once_both_answer(tmp_path, monkeypatch):
    monkeypatch.setenv("HOME", str(tmp_path))
    monkeypatch.delenv("XDG_CACHE_HOME", raising=False)
    with started(QUANTIK, "probe", OPENED, *SMALL) as one, started(QUANTIK, "probe", OPENED, *SMALL) as other:
        for process in one, other:
            assert "wins in 9 plies" in process.communicate(timeout=120)[0]
    path = ensure_table(rules="no-repeats")
    assert (path.is_relative_to(tmp_path), names_beside(path)) == (True, ["quantik-no-repeats-v2.lmdb"])


@pytest.mark.parametrize("stop", [signal.SIGKILL, signal.SIGTERM], ids=lambda stop: stop.name)
def test_a_stopped_build_leaves_the_old_table(own_table, stop):
    before = own_table.stat()
    script = f"""
import os
from quantik_tablebase.cli import main
os.truncate = lambda path, size: os.kill(os.getpid(), {stop:d})
main()
"""
    assert subprocess.run([sys.executable, "-c", script, "build", "--table", own_table]).returncode != 0
    assert own_table.stat().st_mtime_ns == before.st_mtime_ns
    if stop == signal.SIGTERM:
        assert names_beside(own_table) == [own_table.name]


@pytest.mark.parametrize(("wrong", "evidence"), [(9, "known digest"), (12, "out of range")])
def test_a_wrong_result_is_not_written(own_table, monkeypatch, wrong, evidence):
    solve_rightly = solve._solve_from_children

    def solve_the_empty_board_wrongly(arrays, states, distances):
        solve_rightly(arrays, states, distances)
        if states.tolist() == [empty := state_of(EMPTY, "no-repeats")]:
            distances[0] = wrong
            store_distance((arrays[0], arrays[1].view("int16")), locate(arrays, empty), wrong)

    monkeypatch.setattr(solve, "_solve_from_children", solve_the_empty_board_wrongly)
    before = own_table.stat().st_mtime_ns
    with pytest.raises(WriteError, match=f"this machine computed a wrong result.*{evidence}"):
        build_table(own_table)
    assert (own_table.stat().st_mtime_ns, names_beside(own_table)) == (before, [own_table.name])


def test_a_full_disk_leaves_the_old_table(own_table):
    before = own_table.read_bytes()
    limit = (1 << 18, 1 << 18)
    done = run(
        "build",
        *SMALL,
        "--table",
        own_table,
        status=1,
        preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, limit),
    )
    assert "disk may be full" in done.stderr
    assert (own_table.read_bytes(), names_beside(own_table)) == (before, [own_table.name])


def test_rebuilding_does_not_disturb_a_server(own_table):
    with (
        serving("--table", own_table, "--workers", 1) as server,
        started(QUANTIK, "build", "--table", own_table) as build,
    ):
        while build.poll() is None:
            assert server.get("/v1/position")["plies"] == 10
        assert (build.returncode, server.get("/v1/position?moves=Aa1")["plies"]) == (0, 9)


def test_the_bundle_command_replaces_an_edited_file_only_by_force(tmp_path):
    (reader := tmp_path / "quantik.mjs").write_text("precious")
    assert "--force" in run("bundle", tmp_path, *SMALL, status=1).stderr
    assert reader.read_text() == "precious"
    run("bundle", tmp_path, *SMALL, "--force")
    assert "bestMove" in reader.read_text()


def test_a_truncated_table_is_rebuilt_unforced(own_table):
    os.truncate(own_table, 1 << 18)
    run("build", "--table", own_table, *SMALL)
    assert Tablebase.open(own_table).probe(EMPTY).plies == 10


def test_a_forced_build_keeps_a_healthy_tables_rules(own_table):
    assert "under the no-repeats rules" in run("build", "--table", own_table, "--force").stdout


@pytest.mark.parametrize(
    "command",
    [["build", *SMALL, "--table"], ["export", *SMALL, "--plies", "2"]],
    ids=lambda command: command[0],
)
def test_an_unrelated_file_is_replaced_only_by_force(tmp_path, command):
    notes = tmp_path / "notes.npz"
    notes.write_text("precious")
    (folder := tmp_path / "folder.npz").mkdir()
    assert "--force" in run(*command, notes, status=1).stderr
    assert notes.read_text() == "precious"
    assert "not a regular file" in run(*command, folder, "--force", status=1).stderr
    run(*command, notes, "--force")
    run(*command, notes)
    assert notes.stat().st_size > 100
