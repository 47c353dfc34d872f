"""Floors and obstacles are traced, and points added and deleted. What is written passes `check`."""

import re
from collections import Counter
from itertools import pairwise
from math import cos, sin, tau
from random import Random

import pytest
from shapely import MultiPoint, Point, Polygon, union_all

from levelsmith.errors import UsageError
from levelsmith.formats.path.mesh import Mesh
from levelsmith.formats.path.model import PathFile
from levelsmith.text.edits import apply_edits
from levelsmith.text.source import Source
from tests.path.test_painter import painter
from tests.support import EXAMPLES, rules, shared

SQUARE = """\
point a { x=0 y=0 scale=500 } // the gate
point b { x=100 y=0 scale=500 color=55,255,255 }
point c { x=100 y=100 }
point d { x=0 y=100 }

triangle lawn { points=a,b,c } // wet
triangle { points=a,c,d }
"""
COURTYARD = (EXAMPLES / "path/courtyard.path.txt").read_text()


def box(left, top, right, bottom):
    return [(left, top), (right, top), (right, bottom), (left, bottom)]


def mesh_of(text):
    return Mesh(PathFile(Source("room.path.txt", text)))


def floor_of(text):
    return union_all([Polygon(shape) for shape in mesh_of(text).shapes.values()])


def done(text, method, *arguments):
    """Returns the text after an edit, which must pass `check` and keep every comment."""
    edits = sorted(getattr(painter(text), method)(*arguments), key=lambda edit: edit.span)
    assert all(one.span.end <= other.span.start for one, other in pairwise(edits))
    after = apply_edits(text, edits)
    assert set(rules(after, "path")) <= {"not-portable"}, after
    assert re.findall("//.*", after) == re.findall("//.*", text)
    return after


def test_an_outline_starts_an_empty_file():
    assert done("", "add_floor", [(5, 5), (90, 5), (40, 70)]).split("\n") == [
        "point p1 { x=5 y=5 }",
        "point p2 { x=90 y=5 }",
        "point p3 { x=40 y=70 }",
        "",
        "triangle { points=p1,p2,p3 }",
        "",
    ]


@pytest.mark.parametrize("text", ["\n", "// to do", "// to do\r\n", "point door { x=0 y=0 z=3 }"])
def test_a_file_without_a_floor_invites_tracing(text):
    assert "Click each corner" in painter(text).note
    after = done(text, "add_floor", box(0, 0, 50, 40))
    assert after.startswith(text)
    assert (len(mesh_of(after).spots), floor_of(after).area) == (4, 2000)


def test_an_obstacle_is_a_hole_whose_points_take_their_look_from_the_floor():
    after = done(SQUARE, "cut_obstacle", box(40, 20, 60, 60))
    assert floor_of(after).equals(Polygon(box(0, 0, 100, 100), [box(40, 20, 60, 60)]))
    assert "point p2 { x=60 y=20 scale=600 color=175,255,255 }" in after
    assert re.search(r"triangle lawn \{.*\} // wet", after)


def test_new_floor_leaves_the_old_triangles_and_goes_on_with_the_perspective():
    after = done(SQUARE, "add_floor", box(0, 100, 100, 140))
    assert set(SQUARE.splitlines()) < set(after.splitlines())
    assert "point p1 { x=100 y=140 scale=1200 }" in after


def test_an_obstacle_over_the_edge_changes_only_the_triangles_that_it_meets():
    after = done(COURTYARD, "cut_obstacle", box(560, 300, 640, 340))
    gone = set(COURTYARD.splitlines()) - set(after.splitlines())
    assert gone == {"triangle { points=stable,wellEast,cart }"}


def test_a_corner_that_misses_a_slanting_edge_by_rounding_is_put_into_it():
    text = done("", "add_floor", [(0, 0), (100, 33), (0, 100)])
    after = done(text, "add_floor", [(20, 6), (80, 26), (60, -40)])
    assert (len(mesh_of(after).spots), len(floor_of(after).interiors)) == (6, 0)


def test_floor_over_an_obstacle_fills_it():
    holed = done(SQUARE, "cut_obstacle", box(40, 20, 60, 60))
    assert floor_of(done(holed, "add_floor", box(30, 10, 70, 70))).area == 10_000


@pytest.mark.parametrize(
    ("method", "arguments", "area", "triangles"),
    [
        ("add_point", [(70, 20)], 10_000, 4),
        ("add_point", [(50, 50)], 10_000, 4),
        ("add_point", [(120, 50)], 11_000, 3),
        ("split_side", [("b", "a"), (30, 0)], 10_000, 3),
        ("split_side", [("a", "c"), (30, 31)], 10_000, 4),
    ],
)
def test_a_point_is_added_and_deleted_again(method, arguments, area, triangles):
    added = done(SQUARE, method, *arguments)
    assert (floor_of(added).area, len(mesh_of(added).shapes)) == (area, triangles)
    deleted = done(added, "delete_point", "p1")
    assert (floor_of(deleted).area, mesh_of(deleted).spots) == (10_000, mesh_of(SQUARE).spots)


def test_deleting_an_obstacle_s_points_shrinks_it_and_then_fills_it():
    smaller = done(done(SQUARE, "cut_obstacle", box(40, 20, 60, 60)), "delete_point", "p1")
    assert floor_of(smaller).area == 9600
    assert floor_of(done(smaller, "delete_point", "p2")).area == 10_000


def test_a_deleted_point_leaves_the_comments_within_it():
    after = done(SQUARE.replace("x=0 y=100", "x=0 // measured\n y=100"), "delete_point", "d")
    assert "point d" not in after


def test_a_move_that_would_fold_a_triangle_gives_other_triangles():
    after = done(SQUARE, "move_point", "b", (30, 60))
    assert floor_of(after).equals(Polygon([(0, 0), (30, 60), (100, 100), (0, 100)]))
    assert "point b { x=30 y=60 scale=800 color=55,255,255 }" in after


def test_numbered_points_are_counted_on():
    text = "point 1 {x=0 y=0} point 7 {x=9 y=0} point 3 {x=0 y=9} triangle {\npoints=1,7,3}"
    assert set(mesh_of(done(text, "add_point", (2, 2))).spots) == {"1", "3", "7", "8"}


def test_every_scale_follows_the_two_edges_by_its_y():
    assert not painter(COURTYARD).perspective.is_even
    after = done(COURTYARD, "set_perspective", 200, 1168)
    mesh = mesh_of(after)
    assert all(mesh.file.point(name).look.scale == 4 * y - 400 for name, (_, y) in mesh.spots.items())
    assert re.sub(r"scale=\d+", "", after) == re.sub(r"scale=\d+", "", COURTYARD)
    assert painter(after).perspective.is_even
    assert done(SQUARE, "set_perspective", 500, 900) == SQUARE.replace("y=100", "y=100 scale=900")


def test_a_moved_point_keeps_a_scale_that_was_set_by_hand():
    assert done(COURTYARD, "move_point", "ivy", (190, 220)) == COURTYARD.replace("190 y=232", "190 y=220")


@pytest.mark.parametrize(
    ("method", "arguments", "why"),
    [
        ("add_floor", [[(0, 0), (200, 0), (0, 200), (200, 200)]], "crosses itself"),
        ("add_floor", [[(0, 0), (5, 5), (9, 9)]], "three corners"),
        ("add_floor", [[]], "three corners"),
        ("add_floor", [[(x, x * x) for x in range(1001)]], "at most 1,000"),
        ("add_floor", [box(0, 0, 10**9, 5)], "9 digits"),
        ("add_floor", [box(10, 10, 20, 20)], "floor already"),
        ("add_floor", [box(200, 0, 300, 50)], "must overlap"),
        ("add_floor", [box(100, 100, 150, 150)], "must overlap"),
        ("cut_obstacle", [box(200, 0, 300, 50)], "not on the floor"),
        ("cut_obstacle", [box(40, -9, 60, 109)], "in two"),
        ("cut_obstacle", [box(-9, -9, 109, 109)], "no floor"),
        ("add_point", [(0, 0)], "`a` is there already"),
        ("split_side", [("b", "d"), (50, 50)], "no side"),
        ("move_point", ["b", (-20, 50)], "cross itself"),
        ("delete_point", ["e"], "no point is named"),
        ("set_perspective", [-1, 1000], "from 0 up"),
    ],
)
def test_what_would_break_the_path_is_refused(method, arguments, why):
    with pytest.raises(UsageError, match=why):
        getattr(painter(SQUARE), method)(*arguments)


def test_the_last_triangle_is_not_deleted():
    with pytest.raises(UsageError, match="no floor"):
        painter(done(SQUARE, "delete_point", "d")).delete_point("a")


def test_a_broken_path_can_be_mended_by_a_move_but_not_traced_on():
    folded = SQUARE.replace("x=100 y=0", "x=30 y=60")
    with pytest.raises(UsageError, match="first mend"):
        painter(folded).add_floor(box(0, 100, 100, 140))
    assert done(folded, "move_point", "b", (100, 0)) == SQUARE


def test_a_real_mesh_takes_an_obstacle():
    text = shared("corpus/path/arena.path.txt").read_text()
    hole = box(22, 22, 27, 27)
    assert floor_of(done(text, "cut_obstacle", hole)).equals(floor_of(text) - Polygon(hole))


def random_outline(random, middle, radius):
    """Corners in the order of their angles, so that most are simple and many are hollow."""
    while True:
        angles = sorted(random.uniform(0, tau) for _ in range(random.randint(3, 9)))
        reaches = [(angle, radius * random.uniform(0.3, 1)) for angle in angles]
        outline = [(round(middle[0] + r * cos(a)), round(middle[1] + r * sin(a))) for a, r in reaches]
        if Polygon(outline).is_valid:
            return outline[:: random.choice([1, -1])]


def random_edit(random, text, size):
    mesh = mesh_of(text)
    name, spot = random.choice(list(mesh.spots.items()))
    anywhere = random.randint(-size, size), random.randint(-size, size)
    ends, share = random.choice(list(mesh.sides)), random.uniform(0.2, 0.8)
    along = [round(a + (b - a) * share) for a, b in zip(*map(mesh.spots.get, ends), strict=True)]
    return random.choice(
        [
            ("add_floor", random_outline(random, spot, size / 2)),
            ("cut_obstacle", random_outline(random, along, size / 5)),
            ("add_point", anywhere),
            ("split_side", ends, tuple(along)),
            ("delete_point", name),
            ("move_point", name, tuple(each + random.randint(-size // 4, size // 4) for each in spot)),
            ("set_perspective", random.randint(0, 900), random.randint(900, 1500)),
        ]
    )


def annotated(random, text):
    """Gives some lines a comment, and some points an attribute."""
    text = re.sub(r"(?m)\}$", lambda _: f"}} // {random.random()}" if random.random() < 0.3 else "}", text)
    return re.sub(r"(?m)^(point \w+ \{ )(?!.*z=)", lambda line: f"{line[1]}z={random.randint(1, 9)} ", text)


def assert_kept(before, after, method, subject):
    old, new = mesh_of(before), mesh_of(after)
    for name, spot in old.spots.items():
        if name not in new.spots:
            is_covered = method == "cut_obstacle" and Polygon(subject).distance(Point(spot)) < 1.5
            # Closing up a sliver or deleting a corner can take a neighbor's only triangle away.
            assert is_covered or name == subject or floor_of(after).distance(Point(spot)) > 0, name
        elif method == "set_perspective" or name == subject:
            assert new.file.point(name).look[1:] == old.file.point(name).look[1:]
        else:
            assert new.file.point(name).text == old.file.point(name).text
    if method in ("add_floor", "cut_obstacle"):
        floor, outline = floor_of(before), Polygon(subject)
        wanted = floor | outline if method == "add_floor" else floor - outline
        assert (floor_of(after) ^ wanted).difference(wanted.boundary.buffer(1.5)).area < 1
        far = [index for index, shape in old.shapes.items() if Polygon(shape).distance(outline) > 2]
        assert all(old.file.statements[index].text in after for index in far)
    elif method in ("add_point", "split_side"):
        assert len(new.spots) == len(old.spots) + 1
        assert MultiPoint(list(old.spots.values())).within(floor_of(after).buffer(0.01))


def edited_at_random(seed, size, steps):
    """Returns how often each edit was made, and each reason for a refusal given."""
    random, outcomes = Random(seed), Counter()
    outline = random_outline(random, (0, 0), size)
    text = done("", "add_floor", outline)
    assert floor_of(text).equals(Polygon(outline))
    for _ in range(steps):
        text = annotated(random, text)
        method, *arguments = random_edit(random, text, size)
        try:
            after = done(text, method, *arguments)
        except UsageError as error:
            outcomes[re.sub("`.*`", "X", str(error))] += 1
            continue
        assert_kept(text, after, method, arguments[0])
        outcomes[method] += 1
        text = after
    return outcomes


@pytest.mark.slow
@pytest.mark.parametrize("size", [20, 300])
def test_any_edits_give_a_sound_path_of_the_traced_shape(size):
    """On a floor of 20 pixels, rounding decides nearly every edit."""
    outcomes = sum((edited_at_random(seed, size, 15) for seed in range(12)), Counter())
    made = [outcomes[method] for method in outcomes if "_" in method]
    assert len(made) == 7
    assert sum(made) > 0.75 * outcomes.total()
