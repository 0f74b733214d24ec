"""Use an installed quantik-tablebase as a newcomer would. This runs on any system, with no other package.

    pip install .
    python .ci/try_install.py

The server builds the default tables in your cache folder if they are missing. All else is temporary.
"""

import json
import os
import socket
import subprocess
import sys
import sysconfig
import tempfile
import threading
import time
import urllib.request
from pathlib import Path
from urllib.parse import urlsplit

QUANTIK = Path(sysconfig.get_path("scripts"), "quantik")
OPENED = "A.../..../..../...."
PATIENCE_SECONDS = 300

AGENT = """
def agent(position, last_move):
    return position.legal_moves()[0]
"""


def check(step: str, is_right: bool, evidence: object) -> None:
    if not is_right:
        sys.exit(f"FAILED: {step}: {evidence!r}")
    print(f"ok: {step}", flush=True)


def quantik(folder: Path, *arguments: str, stdin: str = "") -> str:
    done = subprocess.run(
        [QUANTIK, *arguments, "--table", "table.lmdb"],
        cwd=folder,
        input=stdin.encode(),
        capture_output=True,
        timeout=PATIENCE_SECONDS,
    )
    if done.returncode:
        sys.exit(f"FAILED: {arguments[0]} ended with status {done.returncode}: {done.stderr!r}")
    return done.stdout.decode(errors="replace")


def try_commands(folder: Path) -> None:
    output = quantik(folder, "build")
    check("build", "Solved 18,914,747 positions" in output, output)
    output = quantik(folder, "verify")
    check("verify", "is correct" in output, output)
    output = quantik(folder, "probe", OPENED)
    check("probe", "wins in 9 plies" in output, output)
    output = quantik(folder, "label", "-", "--format", "csv", stdin=f"qfen,note\r\n{OPENED},café\r\n")
    check("label", output == f"qfen,note,outcome,plies,error\r\n{OPENED},café,win,9,\r\n", output)
    (folder / "mine.py").write_text(AGENT)
    output = quantik(folder, "grade", "mine:agent", "--budget", "200", "--json")
    check("grade", json.loads(output)["moves_asked"] >= 200, output)


def stops_listening(url: str) -> bool:
    address = urlsplit(url).hostname, urlsplit(url).port
    deadline = time.monotonic() + 20
    while time.monotonic() < deadline:
        try:
            socket.create_connection(address, timeout=5).close()
        except OSError:
            return True
        time.sleep(0.1)
    return False


def try_server(folder: Path) -> None:
    without_proxy = urllib.request.build_opener(urllib.request.ProxyHandler({}))
    with subprocess.Popen([QUANTIK, "serve", "--port", "0"], cwd=folder, stdout=subprocess.PIPE) as server:
        watchdog = threading.Timer(PATIENCE_SECONDS, server.kill)
        watchdog.start()
        try:
            announcement = server.stdout.readline().decode()
            check("start the server", "ready at" in announcement, announcement)
            url = announcement.split()[-1]
            for rules in "standard", "no-repeats":
                answer = json.load(without_proxy.open(f"{url}/v1/position?rules={rules}", timeout=60))
                check(f"ask the server, {rules}", (answer["plies"], answer["rules"]) == (10, rules), answer)
        finally:
            server.terminate()
            server.wait()
            watchdog.cancel()
    # On Windows, terminating a process gives it no say in its exit status.
    ended_well = server.returncode == 0 or sys.platform == "win32"
    check("stop the server", ended_well and stops_listening(url), server.returncode)


if __name__ == "__main__":
    os.environ.pop("QUANTIK_TABLE", None)
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as scratch:
        try_commands(Path(scratch))
        try_server(Path(scratch))
