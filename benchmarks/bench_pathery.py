"""Pathery's scorers, against a plain one with a dict and a deque."""

import csv
from collections.abc import Iterator

import levelsmith
from benchmarks.measure import Figure, in_turns, shared
from levelsmith.formats.pathery.par.annealer import Annealer
from levelsmith.formats.pathery.par.batch import Course
from levelsmith.formats.pathery.scoring import Score
from levelsmith.formats.pathery.solution import read_solution
from levelsmith.lint.context import CancelToken
from tests.pathery import plain

_CHAINS, _STEPS = 512, 8_000


def scored_maps() -> list[dict[str, str]]:
    with shared("corpus/pathery/scores.tsv").open(encoding="utf-8", newline="") as table:
        return list(csv.DictReader(table, delimiter="\t"))


def run() -> Iterator[Figure]:
    """All score the 19x9 maps. The search tries walls of its own, and the others the players' best."""
    rows = [row for row in scored_maps() if row["code"].startswith("19.9.")]
    maps = [
        (levelsmith.parse(row["code"], "pathery").generate(0), read_solution(row["walls"])) for row in rows
    ]
    cases = maps * 20

    def lengths() -> list[int]:
        return [Score(level._level.plan.cells, 19, walls).moves for level, walls in cases]

    def points() -> list[object]:
        return [level.route(walls=walls).points for level, walls in cases]

    def baseline() -> list[int]:
        return [plain.score(plain.as_dict(level.cells, walls)) for level, walls in cases]

    def search() -> int:
        plans = [level._level.plan for level, _ in maps]
        annealers = [Annealer(Course(plan.cells, 19), plan.walls, _CHAINS, 0) for plan in plans]
        for annealer in annealers:
            annealer.run(_STEPS, CancelToken())
        return sum(annealer.scorings for annealer in annealers)

    assert lengths() == [level.route(walls=walls).length for level, walls in cases] == baseline()
    scoring, tracing, searching, slow = in_turns(lengths, points, search, baseline)
    plain_rate = len(cases) / slow
    for what, rate, least in (
        ("Scoring a 19x9 map with its best walls", len(cases) / scoring, 10),
        ("The same by Level.route, with the route's points", len(cases) / tracing, 6.9),
        ("Scoring inside the search", search() / searching, 40),
    ):
        detail = f"{rate:,.0f} a second, against {plain_rate:,.0f}"
        yield Figure(what, rate / plain_rate, "x", detail, at_least=least)
