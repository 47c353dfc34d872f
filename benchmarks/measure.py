"""The benchmarks share these tools. Each `bench_*.py` has a `run()` that yields `Figure`s."""

import subprocess
import sys
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from statistics import median
from time import perf_counter, process_time

ROOT = Path(__file__).parent.parent
EXAMPLES = ROOT / "examples"
SHARED = ROOT.parent / "shared"
PROGRAM = [sys.executable, "-m", "levelsmith"]


@dataclass(frozen=True)
class Figure:
    what: str
    value: float
    unit: str
    """A unit is `x` for a ratio, or such as `MB`."""
    detail: str = ""
    """A ratio comes from these measurements."""
    at_most: float | None = None
    at_least: float | None = None

    def named(self, what: str) -> "Figure":
        """Returns the same measurement under another name, and with no target."""
        return Figure(what, self.value, self.unit, self.detail)

    def __str__(self) -> str:
        verdict = ""
        if self.at_most is not None:
            verdict = f"{'ok' if self.value <= self.at_most else 'MISSED'}: at most {self.at_most:g}"
        if self.at_least is not None:
            verdict = f"{'ok' if self.value >= self.at_least else 'MISSED'}: at least {self.at_least:g}"
        return f"{self.what:<62}{self.value:>9.2f} {self.unit:<3} {verdict:<22} {self.detail}".rstrip()


class SkippedError(Exception):
    """A benchmark lacks its input or its baseline."""


def shared(name: str) -> Path:
    if not (SHARED / name).exists():
        raise SkippedError(f"../shared/{name} is absent")
    return SHARED / name


def seconds(work: Callable[[], object], repeats: int = 5) -> float:
    """Returns the median wall time."""
    times = []
    for _ in range(repeats):
        start = perf_counter()
        work()
        times.append(perf_counter() - start)
    return median(times)


def in_turns(*works: Callable[[], object], repeats: int = 7) -> list[float]:
    """Returns each one's median CPU seconds. They take turns, so that a busy spell falls on all."""

    def spent(work: Callable[[], object]) -> float:
        start = process_time()
        work()
        return process_time() - start

    return [median(times) for times in zip(*([*map(spent, works)] for _ in range(repeats)), strict=True)]


def cpu_seconds(command: Sequence[str | Path], environment: Mapping[str, str] | None = None) -> float:
    """Returns the CPU time of a program that must succeed."""
    from resource import RUSAGE_CHILDREN, getrusage  # A test imports this module on Windows.

    before = getrusage(RUSAGE_CHILDREN)
    subprocess.run(command, check=True, capture_output=True, env=environment)
    after = getrusage(RUSAGE_CHILDREN)
    return after.ru_utime + after.ru_stime - before.ru_utime - before.ru_stime


def cost_of(command: Sequence[object]) -> tuple[float, float]:
    """Returns a program's seconds and peak megabytes. A fresh parent keeps this process out of them."""
    parent = (
        "import resource, subprocess, sys, time; start = time.perf_counter();"
        "subprocess.run(sys.argv[1:], stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL);"
        "print(time.perf_counter() - start, resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss)"
    )
    taken, peak = subprocess.check_output(
        [sys.executable, "-c", parent, *map(str, command)], cwd=ROOT
    ).split()
    return float(taken), int(peak) / (2**20 if sys.platform == "darwin" else 2**10)
