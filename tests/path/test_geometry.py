from itertools import product
from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import levelsmith
from levelsmith.formats.path.geometry import Corners
from levelsmith.formats.path.overlaps import overlaps
from tests.path import meshes, plain
from tests.support import mended, rules

BASE = [(0, 0), (60, 0), (0, 60)]
seeds = st.integers(0, 10**9)


def found(shapes, rule):
    return [
        each for each in levelsmith.parse(meshes.of_shapes(shapes).text, "path").check() if each.rule == rule
    ]


@pytest.mark.parametrize(
    ("other", "cause"),
    [
        ([(40, 40), (-20, 40), (40, -20)], "their sides cross"),
        ([(5, 5), (20, 5), (5, 20)], "it lies wholly inside the earlier one"),
        ([(0, 0), (30, 0), (0, 30)], "it lies wholly inside the earlier one"),
        ([(-5, -5), (200, -5), (-5, 200)], "it covers the whole of the earlier one"),
        ([(0, 0), (60, 0), (70, 50)], "they fold over the side from `p0` to `p1`"),
        ([(0, 60), (60, 0), (0, 0)], "they have the same corners"),
    ],
)
def test_an_overlap_is_reported_once_on_the_later_triangle(other, cause):
    (finding,) = found([BASE, other], "overlapping-triangles")
    assert (finding.message, finding.note) == ("triangle `t1` overlaps triangle `t0`", cause)
    assert finding.related[0].start.line == finding.start.line - 1


@pytest.mark.parametrize(
    "other",
    [[(60, 0), (0, 60), (60, 60)], [(0, 0), (-9, 0), (0, -9)], [(30, 30), (70, 40), (40, 70)]],
    ids=["a side", "a corner", "a corner on a side"],
)
def test_to_touch_is_not_to_overlap(other):
    assert found([BASE, other], "overlapping-triangles") == []


def test_an_overlap_of_a_hair_is_found_among_nine_digit_numbers():
    n = 999_999_998
    sliver = [(0, 0), (n, n - 1), (n, 0)]
    assert found([sliver, [(0, 0), (n - 1, n - 2), (0, n)]], "overlapping-triangles")
    assert not found([sliver, [(0, 0), (n + 1, n), (0, n)]], "overlapping-triangles")


@given(seeds, st.sampled_from([0, 3]))
def test_good_neighbours_have_no_finding(seed, jitter):
    assert rules(meshes.holed(Random(seed), 6, 6, jitter=jitter).text, "path") == []


def agrees_with_clipping(shapes):
    shapes = [tuple(a for a, _ in plain.sides(shape)) for shape in shapes if plain.cross(*shape)]
    result = overlaps(dict(enumerate(shapes)))

    def meet(one, other):
        apart = any(
            max(p[axis] for p in a) <= min(p[axis] for p in b)
            for axis, (a, b) in product((0, 1), ((one, other), (other, one)))
        )
        return not apart and plain.interiors_meet(one, other)

    assert list(result) == [n for n, shape in enumerate(shapes) if any(meet(shape, e) for e in shapes[:n])]
    assert all(earlier < later and meet(shapes[later], shapes[earlier]) for later, earlier in result.items())


@given(seeds)
def test_overlaps_in_a_heap_equal_those_found_by_clipping(seed):
    random = Random(seed)
    places = [(random.randrange(8), random.randrange(8)) for _ in range(random.randint(2, 14))]
    agrees_with_clipping(
        [[(x + random.randrange(4), y + random.randrange(4)) for _ in "abc"] for x, y in places]
    )


@settings(max_examples=40)
@given(seeds, st.sampled_from([(4, 4), (4, 4), (4, 4), (1, 70)]))
def test_overlaps_after_a_point_is_moved_equal_those_found_by_clipping(seed, size):
    random = Random(seed)
    plan = meshes.holed(random, *size, holes=0)
    for name in random.sample(list(plan.points), 2):
        plan.points[name] = tuple(value + random.randint(-8, 8) for value in plan.points[name])
    agrees_with_clipping(
        [plan.shape(triangle) for triangle in random.sample(plan.triangles, len(plan.triangles))]
    )


@given(seeds, st.sampled_from([1, 12, 1000]))
def test_the_corners_inside_a_side_are_those_on_its_line_in_order(seed, pitch):
    random = Random(seed)
    spots = {(random.randrange(6) * pitch, random.randrange(6) * pitch) for _ in range(24)}
    corners = Corners(spots)
    for a, b in (random.sample(sorted(spots), 2) for _ in range(10)):
        inside = [spot for spot in spots if not plain.cross(a, b, spot) and min(a, b) < spot < max(a, b)]
        assert corners.between(a, b) == sorted(inside, reverse=a > b)


def test_splitting_at_a_t_junction_joins_the_pieces():
    below = [[(x, 0), (x + 20, 0), (30, -40)] for x in (0, 20, 40)]
    text = meshes.of_shapes([*below, BASE]).text
    assert rules(text, "path") == ["disconnected-path", "t-junction"]
    assert rules(mended(text, "path", "t-junction"), "path") == []


def test_each_piece_but_the_largest_is_reported():
    def strip(x, length):
        return [[(x + n, n % 2), (x + n + 1, 1 - n % 2), (x + n + 2, n % 2)] for n in range(length)]

    assert [
        each.message for each in found([*strip(0, 2), *strip(10, 3), *strip(20, 1)], "disconnected-path")
    ] == [
        "triangle `t0` and 1 other are cut off from the rest of the path",
        "triangle `t5` is cut off from the rest of the path",
    ]


def test_a_pile_of_triangles_gives_a_finding_for_all_but_the_first():
    *shown, rest = found([BASE] * 5000, "overlapping-triangles")
    assert (len(shown), rest.message) == (100, "4,899 more findings from here on")
