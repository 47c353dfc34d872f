"""Points are dragged, and triangles toggled, by the smallest edits."""

import pytest
from hypothesis import assume, given
from hypothesis import strategies as st

from levelsmith.errors import UsageError
from levelsmith.formats.path.geometry import turn
from levelsmith.text.edits import apply_edits
from tests.support import loaded

YARD = """point a { x=0 y=0 } // the door
point b { Y = +007 // low
  x=90 z=5 }
  triangle first { points=a,b,c }
point c { x=0 y=50 } point d { x=90 y=50 } // the well
"""
NUMBERS = st.integers(-999_999_999, 999_999_999)


def painter(text):
    document = loaded(text, "path").document
    return document.painter(document.generate(0))


def toggled(text, *corners):
    return apply_edits(text, painter(text).toggle_triangle(corners))


def test_only_a_number_that_changes_is_written():
    assert apply_edits(YARD, painter(YARD).move_point("b", (-3.4, 7.2))) == YARD.replace("x=90 z", "x=-3 z")


@given(st.sampled_from("abcd"), NUMBERS, NUMBERS)
def test_a_drag_moves_that_point_alone(name, x, y):
    corners = {"a": (0, 0), "b": (90, 7), "c": (0, 50), name: (x, y)}
    assume(turn(*(corners[each] for each in "abc")))
    before = painter(YARD)
    after = painter(apply_edits(YARD, before.move_point(name, (x, y))))
    assert (after.handles, after.triangles) == ({**before.handles, name: (x, y)}, [("a", "b", "c")])


@pytest.mark.parametrize("newline", ["\n", "\r\n"])
def test_a_triangle_is_added_at_the_end_and_removed_again(newline):
    text = YARD.replace("\n", newline)
    added = toggled(text, "b", "c", "d")
    assert added == text + "triangle { points=b,c,d }" + newline
    assert toggled(added, "d", "b", "c") == text


def test_a_removed_triangle_takes_its_line_but_not_its_comment():
    line = "  triangle first { points=a,b,c }\n"
    assert toggled(YARD, "c", "b", "a") == YARD.replace(line, "")
    assert toggled(YARD.replace("c }", "c } // kept"), "a", "b", "c") == YARD.replace(line, "// kept\n")


@pytest.mark.parametrize(
    ("method", "arguments", "why"),
    [
        ("move_point", ("e", (0, 0)), "no point is named `e`"),
        ("move_point", ("a", (1e9, 0)), "9 digits"),
        ("move_point", ("a", (0, float("nan"))), "9 digits"),
        ("toggle_triangle", (("a", "b", "e"),), "no point is named `e`"),
        ("toggle_triangle", (("a", "b", "b"),), "three different"),
    ],
)
def test_what_cannot_be_written_is_refused(method, arguments, why):
    with pytest.raises(UsageError, match=why):
        getattr(painter(YARD), method)(*arguments)
