"""Pathery's generator and scorer, against plain ones with a dict and a deque."""

import csv
from collections.abc import Iterator

import levelsmith
from benchmarks.measure import Figure, in_turns, shared
from levelsmith.formats.pathery.document import PatheryDocument
from levelsmith.formats.pathery.solution import read_solution
from levelsmith.text.source import Source
from tests.pathery import plain

SEEDS = 500


def run() -> Iterator[Figure]:
    yield _scoring()
    yield _sampling()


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


def _sampling() -> Figure:
    lines = shared("sources/pathery-blockcode.txt").read_text(encoding="utf-8").splitlines()
    code = next(line for line in lines if line.startswith("19.39.33."))
    program = PatheryDocument(Source("large", code), is_code=True).reading.program
    file = levelsmith.parse(code, "pathery")
    fast, slow = in_turns(
        lambda: [(level.problems, level.metrics) for level in map(file.generate, range(SEEDS))],
        lambda: [plain.score(plain.generate(program, seed)) for seed in range(SEEDS)],
        repeats=3,
    )
    detail = f"10,000 seeds in {fast / SEEDS * 10_000:.1f} s, against {slow / SEEDS * 10_000:.0f}"
    return Figure("analyze on one core, the large BlockCode sample", slow / fast, "x", detail, at_least=10)
