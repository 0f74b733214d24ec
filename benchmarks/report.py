"""The results, printed row by row as Markdown tables."""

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
    elif unit.endswith("/s") and value >= 1e6:
        return f"{_digits(value / 1e6)} million {unit}"
    return f"{_digits(value)} {unit}"


class Report:
    def __init__(self) -> None:
        self.misses: list[str] = []

    def start_table(self, title: str) -> None:
        print(f"\n## {title}\n\n| Job | Result | Baseline | Speed ratio |\n|---|--:|---|--:|")

    def add(
        self,
        job: str,
        value: float,
        unit: str = "s",
        baseline: tuple[str, float] | None = None,
        target: float | None = None,
    ) -> None:
        """A rate (a unit that ends in /s) should be high, and anything else low."""
        is_rate = unit.endswith("/s")
        compared = ratio = ""
        if baseline:
            name, theirs = baseline
            compared = f"{name}, {_amount(theirs, unit)}"
            times = value / theirs if is_rate else theirs / value
            ratio = f"{times:.2f}" if times < 10 else _digits(times)
        if target is not None and (value < target if is_rate else value > target):
            self.misses.append(f"{job}: {_amount(value, unit)}, for a target of {_amount(target, unit)}")
        print(f"| {job} | {_amount(value, unit)} | {compared} | {ratio} |", flush=True)
