"""The table of results, printed row by row as Markdown."""

import statistics
import time
from collections.abc import Callable

_TIME_UNITS = (("s", 1.0), ("ms", 1e-3), ("µs", 1e-6))


def median_seconds(job: Callable[[], object], runs: int = 5) -> float:
    def once() -> float:
        start = time.perf_counter()
        job()
        return time.perf_counter() - start

    return statistics.median(once() for _ in range(runs))


def _digits(value: float) -> str:
    return f"{float(f'{value:.3g}'):,.0f}" if value >= 100 else f"{value:.3g}"


def _amount(value: float, unit: str) -> str:
    if unit == "s":
        unit, size = next((pair for pair in _TIME_UNITS if value >= pair[1]), _TIME_UNITS[-1])
        value /= size
    return f"{_digits(value)} {unit}"


class Report:
    def __init__(self) -> None:
        self.misses = 0
        print("| Interface | Job | Result | Baseline | Speed ratio | Target |\n|---|---|--:|---|--:|---|")

    def add(
        self,
        interface: str,
        job: str,
        value: float,
        unit: str = "s",
        baseline: tuple[str, float] | None = None,
        target: float | None = None,
    ) -> None:
        """A rate (a unit that ends in /s) should be high, and anything else low."""
        is_rate = unit.endswith("/s")
        compared = ratio = goal = ""
        if baseline:
            name, theirs = baseline
            compared = f"{name} {_amount(theirs, unit)}"
            ratio = _digits(value / theirs if is_rate else theirs / value)
        if target is not None:
            is_met = value >= target if is_rate else value <= target
            self.misses += not is_met
            goal = f"{'≥' if is_rate else '≤'} {_amount(target, unit)}: {'met' if is_met else '**missed**'}"
        print(f"| {interface} | {job} | {_amount(value, unit)} | {compared} | {ratio} | {goal} |", flush=True)
