"""The search for walls at its default effort, against the best scores of Pathery's players.

The search is tuned on the maps of the corpus. The held-out ones are the other Complex maps in the file that
`PATHERY_SCOREBOARD` names. Choose nothing by them, or their figure no longer says how a new map fares.
"""

import json
import os
import subprocess
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass
from pathlib import Path
from statistics import mean
from tempfile import TemporaryDirectory
from time import perf_counter
from typing import Any

from benchmarks.bench_pathery import scored_maps
from benchmarks.measure import PROGRAM, Figure, SkippedError


@dataclass(frozen=True)
class _Search:
    share: float
    """Its score, as a share of the players' best."""
    seconds: float


def run() -> Iterator[Figure]:
    tuning = [row for row in scored_maps() if row["id"].isdigit()]
    for kind, least in (("Simple", 100), ("Normal", 75)):
        searches = _searches(tuning, kind)
        share = 100 * _matched(searches) / len(searches)
        detail = f"{_matched(searches)} of {len(searches)}"
        yield Figure(f"{kind} maps matched", share, "%", detail, at_least=least)
    yield from _complex_figures("Complex maps", tuning)
    if "PATHERY_SCOREBOARD" not in os.environ:
        raise SkippedError("PATHERY_SCOREBOARD names no tests/fixtures/scoreboard.json of pathairy")
    entries = json.loads(Path(os.environ["PATHERY_SCOREBOARD"]).read_bytes())
    known = {row["code"] for row in tuning}
    yield from _complex_figures("Held-out maps", [each for each in entries if each["code"] not in known])


def _complex_figures(name: str, entries: Iterable[Mapping[str, Any]]) -> Iterator[Figure]:
    searches = _searches(entries, "Complex")
    shares, times = [each.share for each in searches], [each.seconds for each in searches]
    detail = f"{_matched(searches)} of {len(shares)} matched, lowest {min(shares):.1%}"
    yield Figure(f"{name}, mean share of the best score", 100 * mean(shares), "%", detail, at_least=97)
    detail = f"mean {mean(times):.1f}"
    yield Figure(f"{name}, the slowest search on every core", max(times), "s", detail, at_most=20)


def _matched(searches: list[_Search]) -> int:
    return sum(each.share >= 1 for each in searches)


def _searches(entries: Iterable[Mapping[str, Any]], kind: str) -> list[_Search]:
    bests: dict[str, int] = {}
    for entry in entries:
        if entry["code"].split(".")[3] == kind:
            bests[entry["code"]] = max(bests.get(entry["code"], 0), int(entry["moves"]))
    return [_search(code, best) for code, best in bests.items()]


def _search(code: str, best: int) -> _Search:
    with TemporaryDirectory() as folder:
        (path := Path(folder, "map.pathery")).write_text(code, encoding="utf-8")
        start = perf_counter()
        answer = subprocess.check_output([*PROGRAM, "route", path, "--best-walls", "--output-format", "json"])
        return _Search(json.loads(answer)["length"] / best, perf_counter() - start)
