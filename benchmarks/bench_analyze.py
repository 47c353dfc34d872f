"""`analyze`: how it scales with workers and with seeds, and its pace on one core."""

import os
from collections.abc import Iterator
from statistics import median

from benchmarks.measure import EXAMPLES, PROGRAM, Figure, SkippedError, cost_of, in_turns, shared
from levelsmith.tasks.analysis.analyzer import analyze
from tests.pathery import plain
from tests.support import loaded

CASTLE = EXAMPLES / "pathery/castle.blockcode"
FEW, MANY = 10_000, 100_000
PLAIN_SEEDS = 500


def run() -> Iterator[Figure]:
    if (os.cpu_count() or 1) < 2:
        raise SkippedError("it needs two cores")
    rounds = [(*_cost(MANY, 1), _cost(MANY, 2)[0]) for _ in range(3)]
    (alone, large, together), (_, small) = map(median, zip(*rounds, strict=True)), _cost(FEW, 1)
    detail = f"{MANY:,} seeds in {together:.1f} s, against {alone:.1f}"
    yield Figure("Two workers against one", alone / together, "x", detail, at_least=1.7)
    detail = f"{large:.0f} MB, against {small:.0f}"
    yield Figure(f"Memory at {MANY:,} seeds against {FEW:,}", large / small, "x", detail, at_most=1.5)
    yield _one_core()


def _cost(seeds: int, jobs: int) -> tuple[float, float]:
    return cost_of([*PROGRAM, "analyze", CASTLE, "--seeds", seeds, "--jobs", jobs])


def _one_core() -> Figure:
    lines = shared("sources/pathery-blockcode.txt").read_text(encoding="utf-8").splitlines()
    code = next(line for line in lines if line.startswith("19.39.33."))
    program = loaded(code, "pathery").document.program
    file = loaded(code, "pathery")
    fast, slow = in_turns(
        lambda: analyze(file, range(PLAIN_SEEDS)),
        lambda: [plain.score(plain.generate(program, seed)) for seed in range(PLAIN_SEEDS)],
        repeats=3,
    )
    detail = f"{FEW:,} seeds in {fast / PLAIN_SEEDS * FEW:.1f} s, against {slow / PLAIN_SEEDS * FEW:.0f}"
    return Figure("analyze on one core, the large BlockCode sample", slow / fast, "x", detail, at_least=25)
