"""The search for walls at its default effort, against the best scores of Pathery's players."""

import json
import subprocess
from collections import defaultdict
from collections.abc import Iterator
from pathlib import Path
from statistics import mean
from tempfile import TemporaryDirectory
from time import perf_counter

from benchmarks.bench_pathery import scored_maps
from benchmarks.measure import PROGRAM, Figure

_KINDS = ("Simple", "Normal", "Complex")


def run() -> Iterator[Figure]:
    bars: defaultdict[str, int] = defaultdict(int)
    for row in scored_maps():
        if row["id"].isdigit():
            bars[row["code"]] = max(bars[row["code"]], int(row["moves"]))
    shares, times = defaultdict(list), []
    for code, bar in bars.items():
        if (kind := code.split(".")[3]) in _KINDS:
            score, taken = _search(code)
            shares[kind].append(score / bar)
            times.append(taken)
    for kind, least in (("Simple", 100), ("Normal", 75)):
        matched, maps = sum(share >= 1 for share in shares[kind]), len(shares[kind])
        yield Figure(
            f"{kind} maps matched", 100 * matched / maps, "%", f"{matched} of {maps}", at_least=least
        )
    hardest = shares["Complex"]
    detail = f"{sum(share >= 1 for share in hardest)} of {len(hardest)} matched, lowest {min(hardest):.0%}"
    yield Figure("Complex maps, mean share of the best score", 100 * mean(hardest), "%", detail, at_least=95)
    yield Figure("The slowest search, on every core", max(times), "s", f"mean {mean(times):.1f}", at_most=20)


def _search(code: str) -> tuple[int, float]:
    with TemporaryDirectory() as folder:
        (path := Path(folder, "map.pathery")).write_text(code, encoding="utf-8")
        start = perf_counter()
        answer = subprocess.check_output([*PROGRAM, "route", path, "--best-walls", "--output-format", "json"])
        return json.loads(answer)["length"], perf_counter() - start
