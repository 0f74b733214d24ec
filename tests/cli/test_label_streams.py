"""`quantik label` in pipelines and under redirection."""

import fcntl
import json
import os
import signal
import subprocess
import sys
import termios
import time
from concurrent.futures import ThreadPoolExecutor

import pytest
from support import (
    CLEAN,
    EMPTY,
    LOSS,
    OPENED,
    ORACLE,
    QUANTIK,
    SMALL,
    cases,
    json_lines,
    run,
    started,
    wait_until,
)

pytestmark = pytest.mark.usefixtures("table_path")


def test_a_closed_pipe_ends_quietly(tmp_path):
    (tmp_path / "many").write_text(f"{EMPTY}\n" * 100_000)
    pipeline = ["bash", "-o", "pipefail", "-c", '"$0" label many | head -n 1', QUANTIK]
    done = subprocess.run(pipeline, cwd=tmp_path, capture_output=True, text=True)
    assert (done.returncode, json_lines(done.stdout), done.stderr) == (0, [LOSS], "")


def test_a_closed_error_pipe_loses_no_rows(tmp_path):
    (tmp_path / "mixed").write_text("oops\n" * 20_000 + EMPTY)
    pipeline = ["bash", "-o", "pipefail", "-c", '"$0" label mixed 2>&1 >labelled | head -n 1', QUANTIK]
    assert subprocess.run(pipeline, cwd=tmp_path, capture_output=True).returncode != 0
    assert json_lines((tmp_path / "labelled").read_text())[20_000:] == [LOSS]


@pytest.mark.parametrize(
    ("redirection", "cause", "left"), [(">>", "is also the output", CLEAN), (">", "is empty", "")]
)
@pytest.mark.parametrize("source", ["file", "- < file"])
def test_a_file_is_not_labelled_into_itself(tmp_path, source, redirection, cause, left):
    (tmp_path / "file").write_text(CLEAN)
    done = run(
        "-c", f'"$0" label {source} {redirection} file', QUANTIK, program="bash", cwd=tmp_path, status=1
    )
    assert cause in done.stderr
    assert (tmp_path / "file").read_text() == left


@pytest.mark.parametrize("redirection", ["2>&-", "2>/dev/full"])
def test_the_output_is_whole_and_clean_without_standard_error(redirection):
    done = run(
        "-c",
        f'"$0" label - {redirection}',
        QUANTIK,
        program="bash",
        stdin=f"oops\n{EMPTY}\n" * 5000,
        status=1,
    )
    assert [row.get("plies") for row in json_lines(done.stdout)] == [None, 10] * 5000


@pytest.mark.parametrize(
    ("command", "exchanges"),
    [
        (
            [QUANTIK, "label", "-"],
            [(OPENED, '"plies":9'), ("A../..../....", "not a QFEN"), ("x", "line 3"), (EMPTY, '"plies":10')],
        ),
        ([QUANTIK, "label", "-"], [(f'{{"qfen":"{OPENED}"}}', '"plies":9'), ("{", "line 2")]),
        ([QUANTIK, "label", "-"], [(f'{{"qfen":"{OPENED}","score":NaN}}', "JSON has no NaN")]),
        ([QUANTIK, "label", "-"], [(f'12" boards\nid;qfen\n7;{OPENED}', '"id":"7"'), ("8;x", "line 4")]),
        (
            [QUANTIK, "label", "-", "--format", "csv"],
            [(f"id,qfen\n1,{OPENED}", "outcome"), ("", "win,9"), (f"2,{EMPTY}", "loss,10")],
        ),
        ([ORACLE], [(OPENED, '"score":9992'), (EMPTY, '"score":-9991')]),
    ],
)
def test_a_pipe_that_stays_open_is_answered_at_once(command, exchanges):
    with ThreadPoolExecutor(1) as reader, started(*command, stdin=subprocess.PIPE) as child:
        for line, answer in exchanges:
            print(line, file=child.stdin, flush=True)
            assert answer in reader.submit(child.stdout.readline).result(timeout=60)


@pytest.mark.parametrize("output", ["jsonl", "csv"])
@cases(
    "content",
    {
        "two titles": f"Openings\nfrom the club, 2nd round\n{CLEAN}3,{EMPTY},c,stray\n",
        "a quoted title": f'"Columns:\nid,qfen\nand notes"\n{CLEAN}',
        "a bad first line": f"oops\r\n{EMPTY}\r\n",
        "one column": f"qfen\n{EMPTY};note\n{OPENED};\n",
    },
)
def test_a_slow_pipe_gives_what_a_file_gives(content, output, tmp_path):
    (file := tmp_path / "input").write_bytes(content.encode())
    status = int("oops" in content)
    expected = run("label", file, "--format", output, *SMALL, status=status).stdout
    assert EMPTY in expected and "loss" in expected
    with started(QUANTIK, "label", "-", "--format", output, *SMALL, stdin=subprocess.PIPE) as child:
        for byte in content.encode():
            os.write(child.stdin.fileno(), bytes([byte]))
            wait_until(lambda: unread_bytes(child.stdin) == 0)
        assert (child.communicate()[0], child.returncode) == (expected.replace("\r\n", "\n"), status)


@pytest.fixture
def unbuffered(monkeypatch):
    monkeypatch.setenv("PYTHONUNBUFFERED", "1")


LABELLERS = cases("command", {"label": [QUANTIK, "label", "-"], "oracle": [ORACLE, "--roots-only"]})


def unread_bytes(pipe):
    return int.from_bytes(fcntl.ioctl(pipe, termios.FIONREAD, bytes(4)), sys.byteorder)


def is_full(pipe):
    return unread_bytes(pipe) >= fcntl.fcntl(pipe, fcntl.F_GETPIPE_SZ)


@LABELLERS
@pytest.mark.usefixtures("unbuffered")
def test_being_suspended_at_a_full_pipe_loses_no_output(command, tmp_path):
    (tmp_path / "many").write_text(f"{EMPTY}\n" * 30_000)
    with (tmp_path / "many").open() as source, started(*command, stdin=source) as child:
        wait_until(lambda: is_full(child.stdout))
        child.send_signal(signal.SIGSTOP)
        os.waitpid(child.pid, os.WUNTRACED)
        child.send_signal(signal.SIGCONT)
        assert [row["qfen"] for row in json_lines(child.stdout.read())] == [EMPTY] * 30_000


@LABELLERS
@pytest.mark.usefixtures("unbuffered")
def test_a_full_disk_is_an_error(command, tmp_path):
    (tmp_path / "many").write_text(f"{EMPTY}\n" * 5000)
    done = run("-c", 'ulimit -f 100; "$@" <many >out', "-", *command, program="bash", cwd=tmp_path, status=1)
    assert "File too large" in done.stderr


def test_rare_json_fields_need_no_room_for_their_empty_cells(tmp_path):
    rows = [json.dumps({"qfen": EMPTY, f"field_{row}": row}) for row in range(8000)]
    (tmp_path / "rare").write_text("\n".join(rows))
    # The output has 64 million cells, and no file may grow beyond 1 MB.
    script = 'ulimit -f 1000; "$0" label rare --format csv | tail -n 1'
    done = run("-o", "pipefail", "-c", script, QUANTIK, program="bash", cwd=tmp_path)
    assert done.stdout.strip().split(",") == [EMPTY, *[""] * 7999, "7999", "loss", "10", ""]


def test_too_many_json_fields_for_a_spreadsheet_are_refused():
    rows = [json.dumps({"qfen": EMPTY, f"field_{row}": row}) for row in range(16_384)]
    done = run("label", "-", "--format", "csv", stdin="\n".join(rows), status=1)
    assert (done.stdout, "limited to 16,384 columns" in done.stderr) == ("", True)


@LABELLERS
def test_a_pause_on_a_non_blocking_input_is_not_its_end(command):
    reading, writing = os.pipe2(os.O_NONBLOCK | os.O_CLOEXEC)
    with started(*command, stdin=reading) as child, open(writing, "w") as pipe:
        os.close(reading)
        for qfen in EMPTY, OPENED:
            print(qfen, file=pipe, flush=True)
            assert qfen in child.stdout.readline()
            time.sleep(0.2)


def test_sigterm_ends_a_run_whose_reader_has_stalled(tmp_path):
    (tmp_path / "many").write_text(f"{EMPTY}\n" * 30_000)
    with started(QUANTIK, "label", tmp_path / "many") as child:
        wait_until(lambda: is_full(child.stdout))
        child.terminate()
        assert child.wait(30) == 128 + signal.SIGTERM


def test_a_windows_console_keeps_its_streams_and_gets_colours():
    script = """
import io, sys, types
from quantik_tablebase.cli.process.streams import reopen_standard_streams

class Console(io.StringIO):
    def isatty(self):
        return True

calls, pipe = [], sys.stdout
sys.modules["colorama"] = types.SimpleNamespace(just_fix_windows_console=lambda: calls.append("colours"))
sys.platform, sys.stderr = "win32", Console()
reopen_standard_streams()
print(type(sys.stderr).__name__, sys.stdout is pipe, *calls)
"""
    assert run("-c", script, program=sys.executable).stdout == "Console False colours\n"


def test_a_closed_pipe_on_windows_ends_quietly():
    script = """
import os, sys
from quantik_tablebase.cli.process import streams

os.dup2(os.eventfd(0), 1)  # A short write to this file fails with EINVAL, as one to a closed pipe does there.
streams.reopen_standard_streams()
sys.platform = "win32"
try:
    print("x")
except BrokenPipeError:
    streams.discard_output()
    sys.exit(7)
"""
    assert run("-c", script, program=sys.executable, status=7).stderr == ""
