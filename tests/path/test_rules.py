import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import levelsmith
from levelsmith.tasks import linter
from tests.formats import check_promises
from tests.support import EXAMPLES, loaded, mended, report, rules, run

POINT, BRIDGE = "point c { x=0 y=100 }", "triangle two { points=b,c,d }"


def room(point=POINT, bridge=BRIDGE):
    """Three triangles in a row, so that losing the point or the middle one could cascade."""
    return (
        f"point a {{ x=0 y=0 }}\npoint b {{ x=100 y=0 }}\n{point}\npoint d {{ x=100 y=100 }}\n"
        f"triangle one {{ points=a,b,c }}\n{bridge}\npoint e {{ x=200 y=50 }}\ntriangle {{ points=b,d,e }}\n"
    )


def details(text):
    return levelsmith.parse(text, "path").generate(0).details


MENDABLE = [
    *(
        room(point=point)
        for point in (
            "point c { x=0 y=100",
            "point c x=0 y=100 }",
            "piont c { x=0 y=100 }",
            "pointc { x=0 y=100 }",
            "c { x=0 y=100 }",
            "point c { x=0, y=100 }",
            "point c { x=0;y=100; }",
            "point c { x:0 y:100 }",
            'point c { x="0" y=100 }',
            "point c { x=\u201c0\u201d y=100 }",
            "point c {\xa0x=0\xa0y=100 }",
            "point c { x=0.4 y=100 }",
            "point c { x=0 y=100 color=#ffffff }",
            "point c { x=0 y=100 opacity=255 }",
            "point c { x=0 t=100 }",
            "point c { x=0 y=100 X=0 }",
            "point c { x=0 y=100 }}",
            "point c { x=0 y=100 };",
            POINT + "\npoint spare { x=5 y=5 }",
        )
    ),
    *(
        room(bridge=bridge)
        for bridge in (
            "triangle two { points=b,c,d",
            "triangle two { point=b,c,d }",
            "traingle two { points=b,c,d }",
            "triangle two { points=b,c,D }",
        )
    ),
]
OTHERS = [
    *(
        room(point=point)
        for point in (
            "point c x=0 y=100",
            "point: c { x=0 y=100 }",
            "point c = { x=0 y=100 }",
            "point c ( x=0 y=100 )",
            "point c { x= y=100 }",
            "point c { x=0y=100 }",
            "point c { x=0 y= }",
            "point c { x 0 y 100 }",
            "point c { 0,100 }",
            "point c { }",
            "point c {",
            "point c { x=\u0663 y=100 }",
            "point c { x=\u22125 y=100 }",
            "point c { x=0,5 y=100 }",
            "point c { x=0 y=1234567890 }",
            "point c { x=0 y=100 scale=-1 }",
            "point c { x=0 y=100 color=1,2,256 }",
            "point c { x=0 y=100 color=255 128 0 }",
            "point c { x=0 y=100 points=a,b,d }",
            "point c { x=0 y=100 # the point\n}",
            "# a point c {\n" + POINT,
            "; a point c {\n" + POINT,
            "/* old:\npoint c { x=1 y=1 } */\n" + POINT,
            "My first point of view\n" + POINT,
            "point\n" + POINT,
            POINT + "\n" + POINT,
            "",
            "point c { x=-50 y=0 }",
        )
    ),
    *(
        room(bridge=bridge)
        for bridge in (
            "triangle two { points=b c d }",
            "triangle two { points=b;c;d }",
            "triangle two { points=b.c.d }",
            "triangle two { points=b,c }",
            "triangle two { points=b,c,",
            "triangle two { points=b,c,d,e }",
            "triangle two { points=b,c,c }",
            "triangle two { b,c,d }",
            "triangle two { }",
            "triangle two",
            "triangle points=b,c,d }",
            "triangle my two { points=b,c,d }",
            "triangle my-two { points=b,c,d }",
            "triangle one { points=b,c,d }",
            "point f { x=0 y=100 }\ntriangle two { points=b,f,d }",
            "",
        )
    ),
]


@pytest.mark.parametrize("text", MENDABLE + OTHERS, ids=range(len(MENDABLE + OTHERS)))
def test_one_mistake_gives_one_finding(text):
    assert len(rules(text, "path")) == 1


def test_the_printed_findings(snapshot):
    assert "".join(report(text, "path") for text in MENDABLE + OTHERS) == snapshot


@pytest.mark.parametrize("text", MENDABLE, ids=range(len(MENDABLE)))
def test_the_quick_fix_gives_the_room_that_was_meant(text):
    (rule,) = rules(text, "path")
    assert details(mended(text, "path", rule)) == details(room())


def test_the_fix_for_two_points_in_one_place_joins_the_pieces():
    text = room(bridge="point f { x=0 y=100 }\ntriangle two { points=b,f,d }")
    assert rules(mended(text, "path", "disconnected-path"), "path") == ["unused-point"]


def test_a_misspelt_definition_is_one_finding_that_links_every_use():
    text = room().replace("point b", "point bb")
    (finding,) = levelsmith.parse(text, "path").check()
    assert (finding.message, len(finding.related)) == ("no point is named `b`; did you mean bb?", 2)
    assert rules(mended(text, "path", "unknown-point"), "path") == []


@pytest.mark.parametrize(
    "text",
    [
        "TRIANGLE{POINTS=1,2,3}Point 1{X=+0 y=-0}point 2{y=0 x=9}point\n3\n{\nx\n=\n0\ty = 009\n}",
        "point 1{x=0 y=0}\fpoint 2{x=9 y=0}\rpoint 3{x=0 y=9}\r\ntriangle 1 { points = 1 , 2 ,\n3 }",
        "point\npoint{x=0 y=0} point\ntriangle{x=9 y=0} point x{x=0 y=9}"
        "triangle\npoint{points=\npoint,x,triangle\n}",
    ],
)
def test_layout_order_case_and_choice_of_names_are_free(text):
    assert rules(text, "path") == []
    assert [(each["x"], each["y"]) for each in details(text)["points"]] == [(0, 0), (9, 0), (0, 9)]


def test_comments_and_unusual_names_are_noted_once():
    text = room("point c { // } point\n x=0 y=100 } // two", "triangle t\xfcr_2 { points=b,c,d }")
    (finding,) = levelsmith.parse(text, "path").check()
    assert (finding.severity, finding.start.line) == ("info", 3)
    assert finding.message == "AGAST's 2path is not known to accept comments or `_` in a name"


def test_a_comment_silences_a_rule():
    text = room(POINT + "\npoint spare { x=5 y=5 } // levelsmith: ignore unused-point, not-portable")
    assert rules(text, "path") == []


@pytest.mark.parametrize(("text", "cause"), [("", "the file is empty"), (POINT, "the path has no triangle")])
def test_a_path_without_triangles_says_so_and_no_more(text, cause):
    assert [each.message for each in levelsmith.parse(text, "path").check()] == [
        f"{cause}, so there is nowhere to walk"
    ]


def test_fix_makes_only_the_changes_that_cannot_alter_the_level(folder):
    here = folder({"r.path.txt": room("point c {\xa0x=0 y=100 y=100 alpha=1 alpha=2 }")})
    run("check", "r.path.txt", "--fix")
    assert (here / "r.path.txt").read_text() == room("point c { x=0 y=100 alpha=1 alpha=2 }")


PIECES = [
    *["point", "triangle", "points", "x", "y", "color", "a", "b", "c", "0", "12", "-7", "1.5"],
    *["//", "/*", "*/", "--", *"{}{}==,,;:(#'_"],
    *[
        " ",
        " ",
        "\n",
        "\r",
        "\xa0",
        "\u200b",
        "\u2028",
        "\u201c",
        "\u0663",
        "\U0001f600",
        "\x00",
        POINT,
        BRIDGE,
    ],
]
soup = st.lists(st.sampled_from(PIECES), max_size=25).flatmap(
    lambda pieces: st.sampled_from(["".join(pieces), " ".join(pieces)])
)


@given(soup, st.integers(0, len(room())))
def test_any_text_gives_findings_inside_it_and_an_editor_that_answers(noise, place):
    file = loaded(room()[:place] + noise + room()[place:], "path")
    assert "close-up" in check_promises(file, range(place, place + min(len(noise), 40) + 1, 4))


@settings(max_examples=30)
@given(soup, st.integers(0, 1300))
def test_a_check_after_an_edit_equals_a_fresh_one(noise, place):
    original = (EXAMPLES / "path/courtyard.path.txt").read_text()
    text = original[:place] + noise + original[place + 3 :]
    fresh = report(text, "path")
    earlier_versions = [loaded(each, "path") for each in (original, "\n\n" + text, text.replace("1", "2"))]
    assert report(text, "path") == fresh
    assert linter.check(earlier_versions[0]) == []
