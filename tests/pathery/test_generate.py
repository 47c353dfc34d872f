"""What the commands do, and what a seed gives."""

import json

import pytest
from hypothesis import given

import levelsmith
from levelsmith.play.route import RouteQuery
from tests.pathery.programs import programs
from tests.support import EXAMPLES, loaded, run

EVERY_ROLL = """
Name "Golden"
Map
  s1 1 1 1 2 2
  .  1 1 1 2 2
  3  3 3 . . f1
EndOfMap
ReplacePoint 1 Rock NextWaypoint Percent 60 EndOfLine
ReplacePoint 2 Ice LastPercent OR ReplacePoint 2 Rock2 Rock2 OR Fill 3 Void Percent 50 EndOfLine
SurroundPoint 3 Unbuildable NotLastPercent EndOfLine
WallCount 3 To 9 EndOfLine
WallCount 2 EndOfLine
"""


def cells(rows, commands="", seed=0):
    level = levelsmith.parse(f"Map\n{rows}\nEndOfMap\n{commands}", "blockcode").generate(seed)
    return "\n".join(" ".join(row) for row in level.cells)


def test_seeds_give_the_same_maps_for_ever(snapshot):
    """Users store seeds. If this fails, mend the code and leave the snapshot alone."""
    file = levelsmith.parse(EVERY_ROLL, "blockcode")
    assert [file.generate(seed).details["code"] for seed in (*range(12), 999_999_999)] == snapshot


@pytest.mark.parametrize(
    ("rows", "commands", "expected"),
    [
        ("1 2 1", "", ". . ."),
        ("1 2 1", "fill 1 ROCK endofline", "r1 . r1"),
        ("1 . 2", "Fill Empty z5 EndOfLine", ". z5 ."),
        ("1", "ReplacePoint 1 Rock Ice Void EndOfLine", "r1"),
        ("s1 1 f1\n. . .", "SurroundPoint 1 Ice EndOfLine", "z5 . z5\n. z5 ."),
        ("1 1 .\n. . .", "SurroundBlock 1 Rock EndOfLine", ". . r1\nr1 r1 ."),
        ("c2 1 2", "Fill 1 NextWaypoint EndOfLine Fill 2 SameWaypoint EndOfLine", "c2 c3 c3"),
        ("1", "Fill 1 SameWaypoint EndOfLine", "c1"),
        ("1 2", "Fill 1 Rock LastPercent EndOfLine Fill 2 Ice NotLastPercent EndOfLine", ". z5"),
        ("1 2", "Fill 1 Rock Percent 100 EndOfLine Fill 2 Ice LastPercent EndOfLine", "r1 z5"),
        ("1", "Empty EndOfLine Ice Fill 1\n// why\nRock EndOfLine", "r1"),
        ("1 1 1", "ReplacePoint 1 Rock Times 3 EndOfLine", "r1 r1 r1"),
        (". r1 . .", "KeepLargest Empty NextWaypoint EndOfLine", "c1 r1 . ."),
    ],
)
def test_commands(rows, commands, expected):
    assert cells(rows, commands) == expected


def test_wall_counts_add_up_and_replace_walls():
    file = levelsmith.parse(
        "Walls 50\nMap\ns1 f1\nEndOfMap\nWallCount 1 To 3 EndOfLine WallCount 10 EndOfLine", "blockcode"
    )
    assert {file.generate(seed).metrics["walls"] for seed in range(60)} == {11, 12, 13}


def test_each_cell_knows_the_text_that_wrote_it():
    document = loaded(
        "Map\ns1 1 2 f1\nEndOfMap\nFill 1 Rock EndOfLine\nFill Rock Ice EndOfLine", "blockcode"
    ).document
    assert [document.source.read(span) for span in document.generate(0).origins] == ["s1", "Ice", "2", "f1"]


@given(programs(("ReplacePoint", "Fill", "SurroundPoint", "SurroundBlock")))
def test_words_and_code_are_one_program(program):
    words = loaded(program.text, "blockcode").document
    code = loaded(words.convert("pathery").text, "pathery").document
    again = loaded(code.convert("blockcode").text, "blockcode").document
    for seed in range(4):
        assert words.generate(seed).code == code.generate(seed).code == again.generate(seed).code


def test_levelsmiths_own_commands_have_no_code(folder):
    folder({"a.blockcode": "Size 5 By 5 Of Empty\nBorder Rock EndOfLine\nReplacePoint Empty s1 f1 EndOfLine"})
    result = run("convert", "a.blockcode")
    assert (result.code, result.out) == (1, "")
    assert "no tile for Border" in result.err
    assert run("generate", "a.blockcode", "--output-format", "code").out.startswith("5.5.0....:,r1.")


def test_the_legend_explains_each_look_once():
    document = loaded("Map\ns1 . r1 r2 z1 f1\nEndOfMap", "blockcode").document
    meanings = [entry.meaning for entry in document.picture(document.generate(0), RouteQuery()).legend]
    assert meanings == ["start", "finish", "rock", "brown rock", "slate rock", "green gets here"]


def test_the_text_picture(snapshot):
    assert run("generate", EXAMPLES / "pathery/crossing.blockcode", "--seed", 7).out == snapshot


def route(rows, **query):
    return levelsmith.parse(f"Walls 2\nMap\n{rows}\nEndOfMap", "blockcode").generate(0).route(**query)


@pytest.mark.parametrize(
    ("rows", "length"),
    [
        ("s1 . f1", 2),
        ("c1 s1 . f1", 4),
        ("s1 c1 c2 f1 s2", 3 + 5),
        ("s1 t1 . . u1 f1", 2),
        ("u1 s1 t1 f1", 4),
        ("s1 z5 z5\nr1 f1 r1", 0),
        ("s1 x1 f1", 0),
        ("s1 x2 f1", 2),
        ("s1 c2 f1", 0),
        ("s1 . . s1 f1", 1),
    ],
)
def test_scores(rows, length):
    assert route(rows).length == length


def test_of_equal_steps_up_comes_before_right():
    assert route(". f1\ns1 .").points == [(0, 1), (0, 0), (1, 0)]


@pytest.mark.parametrize("walls", [[(1, 0)], ".0,1.:", ".1,1.", " . 0, 1 .\n:"])
def test_walls_in_each_notation(walls):
    assert route("s1 . f1\n. . .", walls=walls).length == 4


@pytest.mark.parametrize("walls", [[(0, 0)], [(9, 0)], [(0, 1), (1, 1), (2, 1)], "walls"])
def test_walls_that_cannot_be_built(walls):
    with pytest.raises(levelsmith.LevelsmithError):
        route("s1 . f1\n. . .", walls=walls)


def test_walls_parted_by_spaces_are_quoted_as_typed():
    with pytest.raises(levelsmith.LevelsmithError, match=r"`0,3 1,3` is no wall.*`.0,3.1,3.:`"):
        route("s1 . f1\n. . .", walls="0,3 1,3")


def test_a_blocked_route_is_still_printed(folder):
    folder({"a.pathery": "3.1.1.A...:,s1.1,f1."})
    result = run("route", "a.pathery", "--walls", ".0,1.:", "--output-format", "json")
    assert result.code == 1
    assert json.loads(result.out).items() >= {"reachable": False, "length": 0, "points": []}.items()
