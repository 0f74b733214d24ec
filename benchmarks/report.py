"""Timing a job beside its baseline, and printing the results as Markdown tables."""

import statistics
import time
from collections.abc import Callable, Sequence
from typing import Any, NamedTuple

_TIME_UNITS = (("s", 1.0), ("ms", 1e-3), ("µs", 1e-6), ("ns", 1e-9))

Timer = Callable[[], float]
"""Does a job once, and returns the seconds that one item of it took."""


class Baseline(NamedTuple):
    """Every baseline serves a guard. Only one that is a real peer or limit `is_shown` beside the result."""

    name: str
    timer: Timer
    is_shown: bool = False


def timing(job: Callable[[], object], items: int = 1) -> Timer:
    def timer() -> float:
        start = time.perf_counter()
        job()
        return (time.perf_counter() - start) / items

    return timer


def timing_each(job: Callable[[Any], object], inputs: Sequence[Any]) -> Timer:
    def run_all() -> None:
        for item in inputs:
            job(item)

    return timing(run_all, len(inputs))


def _digits(value: float) -> str:
    return f"{float(f'{value:.3g}'):,.0f}" if value >= 100 else f"{value:.3g}"


def _amount(seconds: float, rate_of: str | None) -> str:
    if rate_of is None:
        unit, size = next((pair for pair in _TIME_UNITS if seconds >= pair[1]), _TIME_UNITS[-1])
        return f"{_digits(seconds / size)} {unit}"
    rate = 1 / seconds
    return f"{_digits(rate / 1e6)} million {rate_of}/s" if rate >= 1e6 else f"{_digits(rate)} {rate_of}/s"


class Report:
    """Prints the tables of docs/benchmarks.md as the jobs run, and keeps the guards for the end."""

    def __init__(self) -> None:
        self.guards: list[str] = []
        self.misses: list[str] = []

    def start_table(self, title: str) -> None:
        print(f"\n## {title}\n\n| Job | Result | Compared with | Speed ratio |\n|---|--:|---|--:|")

    def compare(
        self,
        job: str,
        timer: Timer,
        baseline: Baseline,
        guard: float,
        rate_of: str | None = None,
        rounds: int = 5,
    ) -> None:
        """Alternate between the job and its baseline, so that noise falls on both.

        The run fails if the median speed ratio is below `guard`. With `rate_of`, the row shows a rate.
        """
        pairs = [(timer(), baseline.timer()) for _ in range(rounds)]
        ours, theirs = (statistics.median(side) for side in zip(*pairs, strict=True))
        ratio = statistics.median(their_time / our_time for our_time, their_time in pairs)
        if ratio < guard:
            self.misses.append(f"{job}: a speed ratio of {ratio:.3g}, where the guard is {guard}")
        comparison = f"{baseline.name}: {_amount(theirs, rate_of)} | {_digits(ratio)}"
        self.guards.append(f"| {job} | {comparison} | {guard} |")
        print(
            f"| {job} | {_amount(ours, rate_of)} | {comparison if baseline.is_shown else '|'} |", flush=True
        )

    def add_memory(self, job: str, megabytes: float, guard: float) -> None:
        if megabytes > guard:
            self.misses.append(f"{job}: {megabytes:.0f} MB, where the guard is {guard} MB")
        print(f"| {job} | {megabytes:.0f} MB | | |", flush=True)

    def add_time(self, job: str, seconds: float, guard: float) -> None:
        """For a job that has a time to meet, and no baseline."""
        if seconds > guard:
            self.misses.append(f"{job}: {_amount(seconds, None)}, where the guard is {_amount(guard, None)}")
        print(f"| {job} | {_amount(seconds, None)} | | |", flush=True)

    def print_guards(self) -> None:
        print("\n## Guards\n\n| Job | Baseline | Speed ratio | Least ratio |\n|---|---|--:|--:|")
        print(*self.guards, sep="\n")
