"""Pathery's scorer, against a plain one with a dict and a deque."""

import csv
from collections.abc import Iterator

import levelsmith
from benchmarks.measure import Figure, in_turns, shared
from levelsmith.formats.pathery.solution import read_solution
from tests.pathery import plain


def run() -> Iterator[Figure]:
    yield _scoring()


def _scoring() -> Figure:
    with shared("corpus/pathery/scores.tsv").open(encoding="utf-8", newline="") as table:
        rows = [row for row in csv.DictReader(table, delimiter="\t") if row["code"].startswith("19.9.")]
    cases = [
        (levelsmith.parse(row["code"], "pathery").generate(0), read_solution(row["walls"])) for row in rows
    ]
    levels = [(level._level, walls) for level, walls in cases] * 5

    def ours() -> list[int]:
        return [level.build(walls, traced=False)[1].moves for level, walls in levels]

    def baseline() -> list[int]:
        return [plain.score(plain.as_dict(level.cells, walls)) for level, walls in cases * 5]

    assert ours() == baseline()
    fast, slow = in_turns(ours, baseline)
    detail = f"{len(levels) / fast:,.0f} a second, against {len(levels) / slow:,.0f}"
    return Figure("Scoring a 19x9 map with its best walls", slow / fast, "x", detail, at_least=10)
