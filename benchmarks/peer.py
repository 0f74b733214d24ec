"""The baseline for solving a position: quantik-core's exact search, in an environment of its own."""

import os
import subprocess
import sys
from pathlib import Path

from .report import Baseline

_FASTEST_PYTHON = "python3.13"  # The peer takes longer on both 3.12 and 3.14.
_ENVIRONMENT = Path(__file__).parent.parent / f".venv-peer-{_FASTEST_PYTHON}"
_PATIENCE_SECONDS = 180
_SOLVE = """
import sys, time
from quantik_core import State
from quantik_core.minimax import MinimaxConfig, MinimaxEngine

start = time.perf_counter()
for qfen in sys.argv[1:]:
    MinimaxEngine(MinimaxConfig()).solve(State.from_qfen(qfen))
print(time.perf_counter() - start)
"""


def _peer_python() -> Path | None:
    python, installed = _ENVIRONMENT / "bin" / "python", _ENVIRONMENT / "installed"
    if not installed.exists():
        base = os.environ.get("PEER_PYTHON", _FASTEST_PYTHON)
        try:
            subprocess.run([base, "-m", "venv", _ENVIRONMENT], check=True, capture_output=True)
        except (OSError, subprocess.CalledProcessError):
            print(
                f"No quantik-core baseline: set PEER_PYTHON to the path of {_FASTEST_PYTHON}.",
                file=sys.stderr,
            )
            return None
        subprocess.run([python, "-m", "pip", "install", "-q", "quantik-core==1.3.0"], check=True)
        installed.touch()
    return python


def exact_search(qfens: list[str]) -> Baseline | None:
    """None if there is no Python that can run it."""
    python = _peer_python()

    def timer() -> float:
        seconds = subprocess.check_output([python, "-c", _SOLVE, *qfens], timeout=_PATIENCE_SECONDS)
        return float(seconds) / len(qfens)

    return Baseline("quantik-core's search", timer, is_shown=True) if python else None
