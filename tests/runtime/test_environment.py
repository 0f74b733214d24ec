"""Odd machines: damaged or read-only caches, no home, strange names, forks and shutdowns."""

import os
import shutil
import stat
import subprocess
import sys
from functools import partial

import lmdb
import pytest
from support import OPENED, SMALL, cases, copy_of_library, kernels_only_in, python_command, run

from quantik_tablebase import ensure_table
from quantik_tablebase.db.container import read_records, write_records
from quantik_tablebase.db.errors import build_command
from quantik_tablebase.db.format import HEADER_KEY
from quantik_tablebase.lookup import Tablebase, export_training_data
from quantik_tablebase.runtime.atomic import replacing
from quantik_tablebase.runtime.cores import cores_in_quota

pytestmark = pytest.mark.usefixtures("table_path")

PROBE = f"from quantik_tablebase import lookup; print(lookup.Tablebase.open().probe({OPENED!r}).plies)"
COUNT_COMPILES = """
import os, resource, sys
from numba.core import event
from quantik_tablebase.game.kernels.rules import EMPTY_STATE, piece_count  # It is quick to compile.

{}
with event.install_recorder("numba:compile") as compiles:
    print(piece_count(EMPTY_STATE - 1), len(compiles.buffer))
"""


def python(script, folder=None, **variables):
    if "XDG_CACHE_HOME" in variables:
        variables["QUANTIK_TABLE"] = str(ensure_table())
    return subprocess.check_output(
        python_command(script), cwd=folder, env=os.environ | variables, text=True, timeout=120
    ).split()


def read_and_count_compiles(cache, before=""):
    pieces, compiles = python(COUNT_COMPILES.format(before), **kernels_only_in(cache))
    assert pieces == "1"
    return int(compiles)


@pytest.fixture(scope="module")
def warm_cache(tmp_path_factory):
    cache = tmp_path_factory.mktemp("kernels")
    assert read_and_count_compiles(cache) > 0
    return cache


def flip_a_bit(content):
    return (
        content[: len(content) // 3]
        + bytes([content[len(content) // 3] ^ 1])
        + content[len(content) // 3 + 1 :]
    )


@pytest.mark.parametrize("damage", [lambda content: b"", flip_a_bit], ids=["emptied", "flipped"])
def test_a_damaged_kernel_cache_is_mended(warm_cache, tmp_path, damage):
    cache = shutil.copytree(warm_cache, tmp_path / "cache")
    for file in cache.rglob("*.kernel"):
        file.write_bytes(damage(file.read_bytes()))
    assert read_and_count_compiles(cache) > 0
    assert read_and_count_compiles(cache) == 0


def test_a_second_process_compiles_nothing(tmp_path):
    script = f"""
from numba.core import event
from quantik_tablebase import Tablebase, builder, play
from quantik_tablebase.lookup import scan

with event.install_recorder("numba:compile") as compiles:
    play.compile_ahead()
    table = Tablebase.open(builder.build_table({str(tmp_path / "own.lmdb")!r}, rules="no-repeats"))
    builder.verify_table(table.path)
    table.probe_many(scan.select_positions(table, [2], [8]))
    play.audit_strategy("elo-400", 1, table=table)
print(len(compiles.buffer))
"""
    python(script)
    assert python(script) == ["0"]


def test_a_full_cache_disk_stops_no_answer(tmp_path):
    full = "resource.setrlimit(resource.RLIMIT_FSIZE, (100, 100))"
    assert read_and_count_compiles(tmp_path, full) > 0
    assert not list(tmp_path.rglob("*.kernel"))


def test_a_warm_read_only_cache_is_used(warm_cache):
    # Permissions do not bind root, so refuse each attempt to create a file.
    read_only = """
def refuse(event, arguments):
    if event == "os.mkdir" or event == "open" and arguments[2] & (os.O_WRONLY | os.O_RDWR):
        raise OSError(30, "Read-only file system")
sys.addaudithook(refuse)
"""
    assert read_and_count_compiles(warm_cache, read_only) == 0


def test_editing_a_helper_in_another_file_replaces_the_cache(tmp_path):
    rules = copy_of_library(tmp_path) / "game" / "kernels" / "rules.py"
    read = (
        f"from quantik_tablebase.game.notation import qfen; print(qfen.read_standard(b'{OPENED}', -1, 0) > 0)"
    )
    assert python(read, tmp_path, NUMBA_CACHE_DIR="") == ["True"]
    (before,) = {file.parent for file in tmp_path.rglob("*.kernel")}
    rules.write_text(rules.read_text().replace("lead < 0 or lead > 1", "lead < 0 or lead > 0"))
    assert python(read, tmp_path, NUMBA_CACHE_DIR="") == ["False"]
    assert not before.exists()


def test_a_read_only_system_where_numbas_compiler_is_turned_off_for_the_users_code(own_table, tmp_path):
    """Both need a first lookup with no kernel cache, which takes seconds."""
    # Permissions do not bind root, so a file stands wherever a cache folder would be made.
    for marker in list(copy_of_library(tmp_path).rglob("__init__.py")):
        marker.with_name("__pycache__").touch()
    own_table.chmod(0o444)
    before = sorted(tmp_path.rglob("*"))
    script = f"""
import numba
from quantik_tablebase import lookup
print(lookup.Tablebase.open("own.lmdb").probe({OPENED!r}).plies, numba.config.DISABLE_JIT, lookup.__file__)
"""
    environment = {"HOME": os.devnull, "PYTHONPATH": str(tmp_path), "NUMBA_DISABLE_JIT": "1"}
    output = subprocess.check_output(python_command(script), cwd=tmp_path, env=environment, text=True)
    assert output.startswith(f"9 1 {tmp_path}")
    assert sorted(tmp_path.rglob("*")) == before


def test_with_no_home_folder(table_path, monkeypatch):
    monkeypatch.setenv("QUANTIK_TABLE", str(table_path))
    homeless = "import pwd; pwd.getpwuid = lambda user: {}[user]\n"
    for name in "HOME", "XDG_CACHE_HOME":
        monkeypatch.delenv(name, raising=False)
    assert python(homeless + PROBE) == ["9"]
    monkeypatch.delenv("QUANTIK_TABLE")
    done = run(
        "-c",
        f"{homeless}from quantik_tablebase.cli import main; main()",
        "probe",
        program=sys.executable,
        status=1,
    )
    assert "no home folder; set XDG_CACHE_HOME" in done.stderr


@cases(
    "limitation",
    {
        "no memfd_create, as under conda": "import os; vars(os).pop('memfd_create', None)",
        "no temporary folder": "import tempfile; tempfile.tempdir = '/dev/null/tmp'",
    },
)
def test_a_table_opens_on_a_limited_system(limitation):
    assert python(f"{limitation}\n{PROBE}") == ["9"]


def test_a_table_is_small_where_lmdb_grows_the_file_to_its_map(own_table, monkeypatch):
    size, records = own_table.stat().st_size, read_records(own_table)
    with monkeypatch.context() as patch:
        patch.setattr(lmdb, "open", partial(lmdb.open, writemap=True))  # Linux then acts as Windows does.
        write_records(own_table, records)
    assert (own_table.stat().st_size, read_records(own_table)) == (size, records)


@cases(
    "own, parents, cores",
    {
        "no quota": ("max 100000", "max 100000", None),
        "half a core": ("50000 100000", "max 100000", 1),
        "a parent's is tighter": ("800000 100000", "250000 100000", 3),
    },
)
def test_a_cgroups_quota_is_counted_in_cores(tmp_path, own, parents, cores):
    files = {
        "proc/self/cgroup": "0::/service",
        "sys/fs/cgroup/service/cpu.max": own,
        "sys/fs/cgroup/cpu.max": parents,
    }
    for name, content in files.items():
        (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / name).write_text(f"{content}\n")
    assert cores_in_quota(tmp_path) == cores


def test_a_frozen_program_has_other_kernels_after_an_upgrade(tmp_path):
    frozen = "sys.frozen = True; import quantik_tablebase.constants as constants; constants.VERSION = {!r}"

    def compiles(version):
        script = f"import sys; {frozen.format(version)}\n{COUNT_COMPILES.format('')}"
        return int(python(script, **kernels_only_in(tmp_path))[1])

    assert [compiles(version) > 0 for version in ("1", "1", "2")] == [True, False, True]


def test_file_names_that_are_not_utf8(tmp_path):
    name = tmp_path / os.fsdecode(b"caf\xe9.lmdb")
    strict = {"env": os.environ | {"PYTHONIOENCODING": "utf-8:strict"}}
    assert "no table at" in run("probe", "--table", name, status=1, **strict).stderr
    assert str(name) in run("build", *SMALL, "--table", name, **strict).stdout
    assert "loses in 10" in run("probe", "--table", name, **strict).stdout
    name.with_suffix("").mkdir()
    assert python(PROBE, TMPDIR=str(name.with_suffix(""))) == ["9"]


def test_a_name_that_the_output_cannot_encode(tmp_path):
    redirected = os.environ | {"PYTHONIOENCODING": "cp1252"}
    done = run("build", *SMALL, "--table", tmp_path / "Łódź.lmdb", env=redirected)
    assert r"\u0141" in done.stdout


def test_the_rebuild_command_suits_cmd_exe(tmp_path, monkeypatch):
    with monkeypatch.context() as patch:
        patch.setattr(sys, "platform", "win32")
        command = build_command(tmp_path / "R&D table", "standard")
    assert command.endswith(f' --table "{tmp_path}/R&D table"`')


def test_a_broken_import_shows_its_cause():
    script = """
import numpy
del numpy.lexsort  # An interrupted import can leave a module half made.
try:
    from quantik_tablebase import Tablebase
except ImportError as error:
    print(error)
"""
    assert "module 'numpy' has no attribute" in " ".join(python(script))


def test_after_compiling_ahead_no_answer_waits_for_a_kernel():
    script = """
import gc
from numba.core.dispatcher import Dispatcher
from quantik_tablebase import Position, Tablebase, game, lookup, play

def loaded():
    kernels = [kernel for kernel in gc.get_objects() if issubclass(type(kernel), Dispatcher)]
    return {(kernel.__name__, signature) for kernel in kernels for signature in kernel.signatures}

table = Tablebase.open()
play.compile_ahead()
before = loaded()
boards = game.to_boards([Position().play("Aa1")])
for ask in table.probe, table.moves, table.best_move, table.mainline, table.action_plies:
    ask(boards[0])
play.get_engine("trapper").choose(table, boards[0], 1)
table.probe_many(boards), table.moves_many(boards), game.to_qfens(boards), lookup.label_qfens(table, boards)
print(sorted(name for name, _ in loaded() - before))
"""
    assert python(script) == ["[]"]


def test_a_table_that_the_program_has_open_in_lmdb(own_table):
    with lmdb.open(str(own_table), subdir=False, readonly=True, lock=False):
        assert Tablebase.open(own_table).probe(OPENED).plies == 9


def test_a_fork_while_another_thread_compiles(tmp_path):
    script = """
import os, signal, threading
from numba.core import event
from quantik_tablebase.game.kernels.rules import EMPTY_STATE, piece_count

class Watcher(event.Listener):
    on_start = lambda self, event: is_compiling.set()
    on_end = lambda self, event: None

is_compiling = threading.Event()
event.register("numba:compile", Watcher())
threading.Thread(target=piece_count, args=[EMPTY_STATE]).start()
is_compiling.wait()
if os.fork() == 0:
    signal.alarm(60)
    os._exit(piece_count(EMPTY_STATE - 1))
print(os.waitstatus_to_exitcode(os.wait()[1]))
"""
    assert python(script, **kernels_only_in(tmp_path)) == ["1"]


def test_a_batch_in_a_thread_that_outlives_the_main_one():
    script = f"""
import threading
from quantik_tablebase.lookup import Tablebase

def late():
    threading.main_thread().join()
    print(Tablebase.open().probe_many([{OPENED!r}] * 100_000).sum())

threading.Thread(target=late).start()
"""
    assert python(script) == ["900000"]


@cases(
    "write",
    {
        "table": lambda table, path: write_records(path, {HEADER_KEY: b""}),
        "export": lambda table, path: export_training_data(table, path, plies=2),
    },
)
def test_replacing_a_file_keeps_its_permissions(table, tmp_path, write):
    file, umask = tmp_path / "file.npz", os.umask(0o022)
    try:
        write(table, file)
        assert stat.S_IMODE(file.stat().st_mode) == 0o644
        for mode in 0o600, 0o664:
            file.chmod(mode)
            write(table, file)
            assert stat.S_IMODE(file.stat().st_mode) == mode
    finally:
        os.umask(umask)


def test_a_private_file_is_private_while_it_is_being_replaced(tmp_path):
    (file := tmp_path / "file.npz").touch(0o600)
    with replacing(file) as scratch:
        assert stat.S_IMODE(scratch.stat().st_mode) == 0o600
