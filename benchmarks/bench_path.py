"""Walk paths: `check` on large meshes, a check after an edit, and routes."""

import csv
import gc
from collections.abc import Callable, Iterator
from importlib.util import find_spec
from itertools import count
from pathlib import Path
from random import Random
from statistics import median
from typing import Any

import levelsmith
from benchmarks.measure import PROGRAM, Figure, cost_of, in_turns, shared
from levelsmith.tasks import linter
from tests.path import meshes
from tests.support import loaded


def run() -> Iterator[Figure]:
    yield from _edits()
    yield from _crowds()
    yield from _aurora()
    yield from _arena()


def _cpu(work: Callable[[], object], repeats: int) -> float:
    return in_turns(work, repeats=repeats)[0]


def _first_check(text: str) -> float:
    """Nothing is remembered between runs, since no document outlives its own."""
    gc.collect()
    return _cpu(lambda: linter.check(loaded(text, "path")), 1)


def _growth(what: str, small: str, large: str) -> Figure:
    few, many = (median(_first_check(text) for _ in range(3)) for text in (small, large))
    return Figure(what, many / few, "x", f"{few:.2f} s and {many:.2f} s", at_most=15)


def _after_edits(lines: int, push: int) -> tuple[float, int]:
    """Each edit gives one point a new text, and moves it by `push`."""
    side = round((lines / 2.8) ** 0.5)
    plan = meshes.holed(Random(1), side, side, holes=0.1, jitter=9)
    name = plan.triangles[len(plan.triangles) // 2][0]
    x, y = plan.points[name]
    text, numbers = plan.text, count()
    versions = [loaded(text, "path")]

    def edit() -> None:
        new = text.replace(f"{name} {{ x={x} y={y}", f"{name} {{ x={x + push} y={y} z={next(numbers)}")
        versions[0] = versions[0].with_text(new)
        assert bool(linter.check(versions[0], sampling=False)) == bool(push)

    return _cpu(edit, 15) * 1000, text.count("\n")


def _edits() -> Iterator[Figure]:
    for what, push in (("a sound path", 0), ("a path with overlaps", 120)):
        (small, few), (large, many) = _after_edits(2000, push), _after_edits(20_000, push)
        yield Figure(f"edit and check, {what}, {few:,} lines", small, "ms", at_most=50)
        yield Figure(f"  the same at {many:,} lines", large / small, "x", f"{large:.0f} ms", at_most=12)


def _crowds() -> Iterator[Figure]:
    def pile(size: int) -> str:
        roll = Random(1).randrange
        corners = (0, 0), (900, 0), (0, 900)
        return meshes.of_shapes(
            [[(x + roll(300), y + roll(300)) for x, y in corners] for _ in range(size)]
        ).text

    def fan(size: int) -> str:
        return meshes.of_shapes([[(0, 0), (10**6, n), (10**6, n + 1)] for n in range(size)]).text

    yield _growth("check, 5,000 triangles on one spot against 500", pile(500), pile(5000))
    yield _growth("check, a fan of 20,000 triangles against 2,000", fan(2000), fan(20_000))


def _plan(path: Path) -> tuple[meshes.Plan, list[dict[str, Any]]]:
    details = levelsmith.load(path).generate(0).details
    points = {point["id"]: (point["x"], point["y"]) for point in details["points"]}
    return meshes.Plan(points, [each["points"] for each in details["triangles"]]), details["triangles"]


def _aurora() -> Iterator[Figure]:
    path = shared("corpus/path/aurora.path.txt")
    plan, records = _plan(path)
    order, seen = [0], {0, None}
    for number in order:
        order += [other for other in records[number]["neighbours"] if other not in seen]
        seen.update(records[number]["neighbours"])
    tenth = meshes.Plan(plan.points, [plan.triangles[number] for number in sorted(order[: len(order) // 10])])
    small, large = tenth.text, plan.text
    del plan, records, tenth, order, seen
    yield _growth("check, aurora against a tenth of it", small, large)
    taken, peak = cost_of([*PROGRAM, "check", path])
    yield Figure("levelsmith check aurora", taken, "s", at_most=15)
    yield Figure("  its peak memory", peak, "MB", at_most=500)


def _arena() -> Iterator[Figure]:
    path = shared("corpus/path/arena.path.txt")
    with shared("corpus/path/arena.queries.tsv").open() as table:
        rows = [[float(cell) for cell in row.values()] for row in csv.DictReader(table, delimiter="\t")]
    trips = [((ax, ay), (bx, by)) for ax, ay, bx, by, _ in rows]
    level = levelsmith.load(path).generate(0)
    ours = _cpu(lambda: [level.route(start=start, goal=goal) for start, goal in trips], 5) / len(trips)
    yield Figure("a route on arena", ours * 1000, "ms")
    if find_spec("extremitypathfinder"):
        other = _their_floor(_plan(path)[0])
        theirs = _cpu(lambda: [other.find_shortest_path(*trip, verify=False) for trip in trips], 1) / len(
            trips
        )
        detail = f"{theirs * 1000:.1f} ms a route"
        yield Figure("  against extremitypathfinder", theirs / ours, "x", detail, at_least=20)


def _their_floor(plan: meshes.Plan) -> Any:
    """Its visibility graph is built here, outside the timing, as is our own floor."""
    from extremitypathfinder import PolygonEnvironment
    from shapely import Polygon, union_all
    from shapely.geometry.polygon import orient

    floor = orient(union_all([Polygon(plan.shape(each)) for each in plan.triangles]).simplify(0))
    environment = PolygonEnvironment()
    environment.store(floor.exterior.coords[:-1], [hole.coords[:-1] for hole in floor.interiors])
    return environment
