import csv
import json
from itertools import pairwise
from math import dist, inf, nan, sqrt
from random import Random

import pytest
from hypothesis import given
from hypothesis import strategies as st

import levelsmith
from levelsmith.errors import UsageError
from tests.path import meshes, plain
from tests.support import clean, run, shared


def level_of(text):
    return levelsmith.parse(clean(text), "path").generate(0)


def somewhere(random, plan):
    """A corner, a place on a side, or one inside. Eighths are exact in floating point."""
    shape = plan.shape(random.choice(plan.triangles))
    weights = random.choice([(8, 0, 0), (4, 4, 0), (1, 7, 0), (2, 3, 3), (1, 1, 6)])
    return tuple(sum(w * p[axis] for w, p in zip(weights, shape, strict=True)) / 8 for axis in (0, 1))


@given(st.integers(0, 10**9), st.sampled_from([0, 0, 3]), st.sampled_from([0, 0, 3]))
def test_routes_equal_those_of_a_visibility_graph(seed, jitter, slits):
    random = Random(seed)
    plan = meshes.holed(random, 5, 5, holes=random.choice([0.1, 0.2, 0.3]), jitter=jitter, slits=slits)
    level, graph = level_of(plan.text), plain.VisibilityGraph(plan)
    for _ in range(4):
        start, goal = somewhere(random, plan), somewhere(random, plan)
        route = level.route(start=start, goal=goal)
        assert route.length == pytest.approx(graph.length(start, goal), abs=1e-9)
        assert (route.points[0], route.points[-1]) == (start, goal)
        assert route.length == pytest.approx(sum(dist(a, b) for a, b in pairwise(route.points)))
        assert graph.can_walk(route.points)


@pytest.mark.slow
@pytest.mark.parametrize("name", ["arena", "aurora"])
def test_the_corpus_has_no_finding_and_its_lengths_match(name):
    file = levelsmith.load(shared(f"corpus/path/{name}.path.txt"))
    assert file.check() == []
    level = file.generate(0)
    with shared(f"corpus/path/{name}.queries.tsv").open() as table:
        rows = [[float(cell) for cell in row.values()] for row in csv.DictReader(table, delimiter="\t")]
    assert len(rows) >= 80
    for ax, ay, bx, by, length in rows:
        assert level.route(start=(ax, ay), goal=(bx, by)).length == pytest.approx(length, abs=0.001)


def squares(*rows):
    """Two triangles for each `#`, ten pixels a side."""
    cells = [(10 * x, 10 * y) for y, row in enumerate(rows) for x, cell in enumerate(row) if cell == "#"]
    shapes = [[(x, y), corner, (x + 10, y + 10)] for x, y in cells for corner in ((x + 10, y), (x, y + 10))]
    return meshes.of_shapes(shapes).text


def test_a_route_cannot_pass_where_triangles_touch_in_one_point():
    level = level_of(squares("## ", "# #", "###"))
    route = level.route(start=(15, 5), goal=(25, 15))
    assert route.points == [(15, 5), (10, 10), (10, 20), (20, 20), (25, 15)]
    assert route.length == pytest.approx(20 + 2 * sqrt(50))
    assert level.route(start=(20, 10), goal=(25, 15)).length == pytest.approx(sqrt(50))


def test_a_route_lists_no_point_where_it_goes_straight_on():
    level = level_of(squares("# # #", "#####"))
    assert level.route(start=(0, 10), goal=(50, 10)).points == [(0, 10), (50, 10)]


def test_a_route_goes_along_a_ledge_one_pixel_wide():
    ledge = [[(0, 0), (500, 0), (500, 1)], [(0, 0), (500, 1), (0, 1)], [(500, 0), (500, 1), (520, 40)]]
    route = level_of(meshes.of_shapes(ledge).text).route(start=(0, 0.5), goal=(520, 40))
    assert route.points == [(0, 0.5), (500, 1), (520, 40)]


WEDGE = """
point a { x=0 y=0 scale=0 color=255,0,0 alpha=0 z=-30 }
point b { x=30 y=0 scale=900 color=0,255,0 }
point c { x=0 y=10 scale=300 color=0,0,255 z=60 }
triangle { points=a,b,c }
"""


def test_attributes_are_blended_from_the_corners():
    assert level_of(WEDGE).route(start=(30, 0), goal=(15, 2.5)).details["attributes"] == [
        {"scale": 900, "color": [0, 255, 0], "alpha": 255, "z": 0},
        {"scale": 525, "color": [63.75, 127.5, 63.75], "alpha": 191.25, "z": 7.5},
    ]


@pytest.mark.parametrize("end", [(0.3, 9.9), (10, 20 / 3), (20, 10 / 3), (-1e-9, -1e-9)])
def test_a_decimal_end_may_lie_on_the_outline(end):
    assert level_of(WEDGE).route(start=(1, 1), goal=end).length == pytest.approx(dist((1, 1), end))


def test_a_route_to_its_own_start_has_no_length():
    route = level_of(WEDGE).route(start=(1, 1), goal=(1, 1))
    assert (route.reachable, route.length) == (True, 0)


def test_nine_digit_coordinates_are_exact():
    big = 999_999_999
    shapes = [[(-big, -big), (big, big - 1), (big, big)], [(-big, -big), (big, big), (big - 1, big)]]
    level = level_of(meshes.of_shapes(shapes).text)
    assert level.route(start=(big, big - 1), goal=(big - 1, big)).length == pytest.approx(sqrt(2))
    assert not level.route(start=(0, 0), goal=(1, 0)).reachable


@pytest.mark.parametrize(
    ("start", "goal", "reason"),
    [
        ((-1, 0), (1, 1), "-1,0 is outside the map"),
        ((1, 1), (10, 6.67), "10,6.67 is outside the map"),
        ((99, 0), (0, 99), "99,0 is outside the map"),
    ],
)
def test_an_end_outside_is_named(start, goal, reason):
    route = level_of(WEDGE).route(start=start, goal=goal)
    assert (route.reachable, route.length, route.points, route.reason) == (False, 0, [], reason)


@pytest.mark.parametrize("number", [nan, inf])
def test_an_end_must_be_a_number(number):
    with pytest.raises(UsageError, match="finite"):
        level_of(WEDGE).route(start=(number, 0), goal=(1, 1))


def test_the_command_answers_each_query_of_a_table(folder):
    folder({"w.path.txt": WEDGE, "q.csv": "Trips\nTo X;toY;from_x;FROM-Y\n3;4;0;0\n\n50;0;0,5;0\n"})
    result = run("route", "w.path.txt", "--queries", "q.csv", "--output-format", "json")
    answers = [json.loads(line) for line in result.out.splitlines()]
    assert (result.code, result.err) == (0, "")
    assert [(each["reachable"], each["length"], each["points"]) for each in answers] == [
        (True, 5, [[0, 0], [3, 4]]),
        (False, 0, []),
    ]


def test_a_table_with_no_rows_gets_a_warning(folder):
    folder({"w.path.txt": WEDGE, "q.tsv": "from_x\tfrom_y\tto_x\tto_y\n"})
    result = run("route", "w.path.txt", "--queries", "q.tsv")
    assert (result.code, result.out, result.err) == (0, "", "warning: q.tsv has no row under its header\n")


def test_the_command_exits_1_without_a_route_and_still_prints_its_object(folder):
    folder({"w.path.txt": WEDGE})
    ends = "--from", "-5,0", "--to", "1,1"
    result = run("route", "w.path.txt", *ends, "--output-format", "json")
    assert (result.code, json.loads(result.out)["reachable"]) == (1, False)
    assert "-5,0 is outside" in result.err
    assert run("route", "w.path.txt", *ends).out.endswith("No route: -5,0 is outside the map\n")


def test_the_command_refuses_walls_and_a_path_with_an_error(folder):
    folder({"w.path.txt": WEDGE, "twice.path.txt": WEDGE + "triangle { points=c,b,a }"})
    walls = run("route", "w.path.txt", "--walls", ".1,1.:")
    assert (walls.code, walls.err) == (2, "error: the path format does not support --walls\n")
    faulty = run("route", "twice.path.txt", "--from", "1,1", "--to", "2,2")
    assert (faulty.code, faulty.out) == (1, "")
    assert "overlapping-triangles" in faulty.err
