"""Starting the server and its workers, and stopping it meanwhile."""

import fcntl
import itertools
import os
import pty
import re
import resource
import shutil
import signal
import termios
import time
from contextlib import suppress
from pathlib import Path

import pytest
from support import (
    EMPTY,
    QUANTIK,
    Server,
    cases,
    heed_signals,
    processes_of,
    run,
    serving,
    small_table,
    started,
    wait_until,
)

pytestmark = pytest.mark.usefixtures("table_path")

WAYS_TO_STOP = list(itertools.product([os.kill, os.killpg], [signal.SIGINT, signal.SIGTERM]))
MOMENTS = 30


def has_left_pythons_own_start(process):
    """Until then, Ctrl-C is Python's to report. A container's process 1 needs this handler too."""
    caught = re.search(r"SigCgt:\s*(\w+)", Path(f"/proc/{process.pid}/status").read_text())[1]
    return int(caught, 16) >> (signal.SIGTERM - 1) & 1


def stop_after(seconds, way, folder, *arguments, **variables):
    send, stop = way
    environment = os.environ | {"TMPDIR": str(folder)} | variables
    command = QUANTIK, "serve", "--port", 0, *arguments
    with started(*command, env=environment, preexec_fn=heed_signals) as process:
        wait_until(lambda: has_left_pythons_own_start(process))
        time.sleep(seconds)
        send(process.pid, stop)
        messages = process.communicate(timeout=60)[1]
        assert not re.search("Traceback|Error|ERROR|Unexpected", messages), (seconds, way)
        assert process.returncode in (0, 1 if stop == signal.SIGINT else 128 + stop)
        wait_until(lambda: not processes_of(Server("", process)), 20)
    assert {path.name for path in folder.iterdir()} <= {"cache"}


def test_a_stop_at_any_moment_of_the_start_is_clean(tmp_path):
    begun = time.monotonic()
    with serving("--workers", 1, *small_table()):
        whole_start = time.monotonic() - begun
    for moment in range(MOMENTS):
        workers = 2 if moment < MOMENTS // 3 else 1  # The workers are spawned early in the start.
        stop_after(
            whole_start * moment / MOMENTS,
            WAYS_TO_STOP[moment % 4],
            tmp_path,
            "--workers",
            workers,
            *small_table(),
        )


@pytest.mark.parametrize(("seconds", "way"), list(zip([0.25, 0.5, 0.75, 1], WAYS_TO_STOP, strict=True)))
def test_a_stop_early_in_the_first_build_is_clean(tmp_path, seconds, way):
    stop_after(seconds, way, tmp_path, XDG_CACHE_HOME=str(tmp_path / "cache"))


# The builder truncates a table's scratch file when it has written all of it.
PAUSE_WITH_A_SCRATCH_FILE = """
import os, time
os.truncate = lambda path, size: (print("paused", flush=True), time.sleep(60))
"""


@pytest.mark.parametrize(("send", "stop"), WAYS_TO_STOP)
def test_a_stop_during_the_first_build_is_clean(tmp_path, table_path, send, stop):
    (tmp_path / "sitecustomize.py").write_text(PAUSE_WITH_A_SCRATCH_FILE)
    (tables := tmp_path / "quantik-tablebase").mkdir()
    (tables / table_path.name).symlink_to(table_path)
    environment = os.environ | {"XDG_CACHE_HOME": str(tmp_path), "PYTHONPATH": str(tmp_path)}
    with started(QUANTIK, "serve", "--port", 0, env=environment, preexec_fn=heed_signals) as process:
        assert process.stdout.readline() == "paused\n"
        assert len(list(tables.glob(".*.lmdb*.partial"))) == 1
        send(process.pid, stop)
        assert not re.search("Traceback|Error", process.communicate(timeout=30)[1])
        wait_until(lambda: not processes_of(Server("", process)), 20)
    assert [path.name for path in tables.glob("*lmdb*")] == [table_path.name]


CTRL_C_AFTER = """
import os, signal, time, {module}

def press_ctrl_c_after(*arguments, real={module}.{function}, **options):
    result = real(*arguments, **options)
    os.killpg(0, signal.SIGINT)
    time.sleep(0.5)  # The stop has time to reach the process that waits here.
    return result

{module}.{function} = press_ctrl_c_after
"""


@cases(
    "command, module, function",
    {
        "a worker copies the table": (["serve", "--port", 0, "--workers", 1], "shutil", "copyfile"),
        "a command makes its folder": (["probe", EMPTY], "tempfile", "mkdtemp"),
    },
)
def test_a_stop_leaves_nothing_in_the_temporary_folder(tmp_path, command, module, function):
    (tmp_path / "sitecustomize.py").write_text(CTRL_C_AFTER.format(module=module, function=function))
    temporary = tmp_path / "temporary"
    temporary.mkdir()
    environment = os.environ | {"PYTHONPATH": str(tmp_path), "TMPDIR": str(temporary)}
    with started(QUANTIK, *command, *small_table(), env=environment, preexec_fn=heed_signals) as process:
        output, messages = process.communicate(timeout=60)
    assert (output, messages.strip() in ("", "Aborted!")) == ("", True), messages
    assert not list(temporary.iterdir())


def test_a_first_start_works_on_a_strict_terminal_and_beside_a_monitoring_tool(tmp_path, table_path):
    (tmp_path / "sitecustomize.py").write_text("print('monitoring', flush=True)")
    (tmp_path / "quantik-tablebase").mkdir()
    (tmp_path / "quantik-tablebase" / table_path.name).symlink_to(table_path)
    screen, terminal = pty.openpty()
    settings = termios.tcgetattr(terminal)
    settings[3] |= termios.TOSTOP  # A process in another group is then stopped when it writes.
    termios.tcsetattr(terminal, termios.TCSANOW, settings)
    with started(
        *(QUANTIK, "serve", "--port", 0, "--workers", 1),
        env=os.environ | {"XDG_CACHE_HOME": str(tmp_path), "PYTHONPATH": str(tmp_path), "TERM": "dumb"},
        stderr=terminal,
        preexec_fn=lambda: fcntl.ioctl(terminal, termios.TIOCSCTTY),
    ) as process:
        announcement = next(line for line in process.stdout if "ready at" in line)
        assert Server(announcement.split()[-1]).get("/v1/position?rules=no-repeats")["plies"] == 10
        assert b"Solving Quantik" in os.read(screen, 1000)
        assert "llvmlite" not in Path(f"/proc/{process.pid}/maps").read_text()


def test_a_bad_table_gives_one_message(own_table):
    own_table.write_bytes(b"")
    (message,) = run("serve", "--port", 0, "--workers", 3, "--table", own_table, status=1).stderr.splitlines()
    assert message.startswith(f"Error: the table {own_table} is damaged")


def test_a_table_that_cannot_be_built_gives_one_message(monkeypatch):
    monkeypatch.setenv("XDG_CACHE_HOME", os.devnull)
    messages = run("serve", "--port", 0, status=1).stderr
    assert (messages.count("Error"), "Error: cannot write" in messages) == (1, True)


def kill_the_worker(server):
    """Return its replacement."""
    (worker,) = processes_of(server, "spawn_main")
    os.kill(worker, signal.SIGKILL)
    (replacement,) = wait_until(lambda: processes_of(server, "spawn_main") - {worker})
    return replacement


def wait_for_an_answer(server):
    def answer():
        with suppress(OSError):
            return server.get("/v1/position")

    return wait_until(answer)


@cases(
    "spoil, cause",
    {
        "gone": (lambda path, standard: path.unlink(), "there is no table at"),
        "the other game": (
            lambda path, standard: shutil.copy(standard, path),
            "is for the standard rules, not no-repeats",
        ),
    },
)
def test_the_server_stops_if_a_replacement_cannot_serve_the_same_game(own_table, table_path, spoil, cause):
    with serving("--workers", 1, "--table", own_table) as server:
        spoil(own_table, table_path)
        assert server.get("/v1/position")["rules"] == "no-repeats"
        kill_the_worker(server)
        assert server.process.wait(30) == 1
        message = server.process.stderr.read().splitlines()[-1]
        assert message.startswith("Error: a worker died, and cannot be replaced: ") and cause in message


def test_the_server_stops_if_a_replacement_cannot_be_spawned():
    with serving("--workers", 2, *small_table()) as server:
        resource.prlimit(server.process.pid, resource.RLIMIT_NOFILE, (3, 3))
        os.kill(min(processes_of(server, "spawn_main")), signal.SIGKILL)
        assert server.process.wait(30) == 1
        wait_until(lambda: not processes_of(server), 20)
        (message,) = server.process.stderr.read().splitlines()[1:]
        assert message.startswith("Error: cannot start a worker: ")


def test_a_server_whose_output_is_full_replaces_a_worker_keeps_no_files_and_stops(own_table, tmp_path):
    (temporary := tmp_path / "temporary").mkdir()
    command = QUANTIK, "serve", "--port", 0, "--workers", 1, "--table", own_table
    environment = os.environ | {"TMPDIR": str(temporary)}
    with open("/dev/full", "w") as full, started(*command, stdout=full, env=environment) as process:
        announcement = process.stderr.readline()
        assert "standard output cannot be written: No space" in announcement
        server = Server(re.search(r"http://[\d.:]+", announcement)[0], process)
        kill_the_worker(server)
        answer = wait_for_an_answer(server)
        assert (answer["rules"], answer["plies"], list(temporary.iterdir())) == ("no-repeats", 10, [])
        process.terminate()
        assert (process.wait(30), "Traceback" in process.stderr.read()) == (0, False)


def test_the_server_stops_if_a_replacement_is_killed_as_it_starts():
    with serving("--workers", 1, *small_table()) as server:
        os.kill(kill_the_worker(server), signal.SIGKILL)
        assert server.process.wait(30) == 1
        assert server.process.stderr.read().splitlines() == [
            "[ERROR] Worker 1 died, and is being replaced",
            "Error: a worker died, and so did the worker that replaced it",
        ]


def test_a_worker_heeds_a_sigterm_that_came_during_its_start():
    with started(QUANTIK, "serve", "--port", 0, "--workers", 1, *small_table()) as process:
        server = Server("", process)
        (worker,) = wait_until(lambda: processes_of(server, "spawn_main"))
        os.kill(worker, signal.SIGTERM)
        wait_until(lambda: worker not in processes_of(server), 20)


def test_the_first_build_ends_with_a_killed_supervisor(tmp_path):
    variables = {"XDG_CACHE_HOME": str(tmp_path), "TMPDIR": str(tmp_path)}
    with started(QUANTIK, "serve", "--port", 0, env=os.environ | variables) as process:
        assert "Solving Quantik" in process.stderr.readline()
        process.kill()
        wait_until(lambda: not processes_of(Server("", process)))
    assert not list(tmp_path.rglob("*no-repeats*.lmdb"))


def test_a_server_needs_no_temporary_folder(tmp_path):
    """Python imports this file in every process, so the worker has no such folder either."""
    (tmp_path / "sitecustomize.py").write_text("import tempfile; tempfile.tempdir = '/dev/null/tmp'")
    with serving("--workers", 1, *small_table(), env=os.environ | {"PYTHONPATH": str(tmp_path)}) as server:
        assert server.get("/v1/position")["plies"] == 10
