import re

import pytest
from hypothesis import given
from hypothesis import strategies as st

import levelsmith
from levelsmith.errors import UsageError
from levelsmith.scene.shapes import Dot
from levelsmith.text.edits import Edit, apply_edits
from tests.support import CURSOR, EXAMPLES, at_cursor, loaded, rules

YARD = """\
point door { x=0 y=0 }
point well { x=100 y=0 color=255,200,120 }
point gate { x=0 y=75 }
point barn { x=100 y=75 }

triangle well { points=door,well,gate }
triangle { points=well,barn,gate }
"""


def marked(part):
    """The yard with the cursor where `part` has it."""
    return YARD.replace(part.replace(CURSOR, ""), part, 1)


def ask(question, text):
    editor, offset = at_cursor(text, "path")
    return getattr(editor, question)(offset)


def offered(text):
    return [each.label for each in ask("completions", text)]


def completed(text, label):
    choice = next(each for each in ask("completions", text) if each.label == label)
    new = re.sub(r"\$\{\d:(\w+)\}|\$0", r"\1", choice.snippet or choice.label)
    return apply_edits(text.replace(CURSOR, ""), [Edit(choice.span, new)])


def editor_of(text):
    return loaded(text, "path").document.editor


@pytest.mark.parametrize("part", ["point w$0ell", "$0point well", "door,$0well"])
def test_hover_on_a_point_fills_in_the_defaults(part):
    hover = ask("hover", marked(part))
    assert (hover.title, hover.usage) == (
        "Point well",
        "x=100 y=0 scale=1000 color=255,200,120 alpha=255 z=0",
    )
    assert hover.paragraphs == ["A corner of 2 triangles: well and the one on line 7."]


def test_hover_on_a_triangle_gives_its_area_and_neighbours():
    assert ask("hover", marked("tri$0angle {")).paragraphs == [
        "Its area is 3,750 square pixels.",
        "From well to barn: the edge of the path.",
        "From barn to gate: the edge of the path.",
        "From gate to well: shared with well.",
    ]


def test_hover_on_an_attribute_works_in_a_half_typed_point():
    hover = ask("hover", "point a { AL$0PHA=")
    assert hover.paragraphs[1] == "It takes a whole number from 0 to 255. The default is 255."


@pytest.mark.parametrize(
    "text", ["point a { x=0 y=0 } $0 ", "triangle { points=a$0b }", "point // x$0y\n a {}"]
)
def test_hover_has_nothing_to_say(text):
    assert ask("hover", text) is None


@pytest.mark.parametrize(
    ("text", "labels"),
    [
        ("$0", ["point", "triangle"]),
        (YARD + "tri$0", ["point", "triangle"]),
        ("po$0\n" + YARD, ["point", "triangle"]),
        ("point a { $0 }", ["x", "y", "scale", "color", "alpha", "z"]),
        ("point a { X=1 $0 color=1,2,3 }", ["y", "scale", "alpha", "z"]),
        ("point a { x=1 y=2 z=3 s$0\n" + YARD, ["scale", "color", "alpha"]),
        ("point a { x=1 y=2 z=3 scale=4 alpha=5\n$0", ["color", "point", "triangle"]),
        ("point a { alpha=$0 }", ["255"]),
        ("point a { x=$0 }", []),
        ("triangle {$0}", ["points"]),
        ("triangle $0", []),
        (YARD + "// $0", []),
        (YARD + "triangle { points=door,well,gate,$0 }", []),
        (YARD + "triangle { points=door,well,shed }\npoint $0", ["shed"]),
    ],
)
def test_completion_knows_its_place(text, labels):
    assert offered(text) == labels


def test_the_likeliest_corners_come_first():
    text = YARD + "point far { x=900 y=900 }\npoint shed { x=150 y=30 }\ntriangle { points="
    assert offered(text + "$0")[:2] == ["far", "shed"]
    assert offered(text + "shed,well,$0 }") == ["barn", "door", "far", "gate"]
    assert offered(text + "we$0,shed,barn }")[0] == "well"


def test_a_completion_replaces_the_word_at_the_cursor():
    assert completed("point a { co$0l }", "color") == "point a { color=255,255,255 }"
    assert completed("point a { co$0l=1,2,3 }", "color") == "point a { color=1,2,3 }"
    assert completed(marked("door,w$0ell"), "barn") == YARD.replace("door,well", "door,barn")
    assert completed("poi$0 a { x=1 y=2 }", "point") == "point a { x=1 y=2 }"


def test_a_snippet_takes_the_next_free_number():
    numbered = "point 8 { x=0 y=0 } point 7 { x=0 y=1 } triangle 1 { points=7,8,9 }\n$0"
    assert completed(numbered, "point").endswith("\npoint 9 { x=0 y=0 }")
    assert completed(numbered, "triangle").endswith("\ntriangle 2 { points=a,b,c }")
    assert completed("$0", "triangle") == "triangle { points=a,b,c }"


@pytest.mark.parametrize("part", ["point well$0", "point $0well", "door,well$0"])
def test_a_point_is_renamed_everywhere_but_not_the_triangle_of_that_name(part):
    name = ask("name_at", marked(part))
    assert [span.start for span in name.definitions] == [YARD.index("well")]
    assert len(name.uses) == 2
    assert apply_edits(YARD, name.rename("pump")) == re.sub(r"(?<!triangle )well", "pump", YARD)


def test_a_triangle_is_renamed_alone_and_may_take_a_points_name():
    edits = ask("name_at", marked("triangle we$0ll")).rename("door")
    assert apply_edits(YARD, edits) == YARD.replace("triangle well", "triangle door")


def test_renaming_a_second_definition_leaves_the_uses_with_the_first():
    name = ask("name_at", YARD + "point ga$0te { x=1 y=1 }")
    assert len(name.definitions) == 2
    assert (
        apply_edits(YARD + "point gate { x=1 y=1 }", name.rename("post")) == YARD + "point post { x=1 y=1 }"
    )


@pytest.mark.parametrize(
    ("new", "why"), [("gate", "on line 3"), ("a b", "space"), ("a,b", "`,`"), ("", "empty")]
)
def test_a_bad_new_name_is_refused(new, why):
    with pytest.raises(UsageError, match=why):
        ask("name_at", marked("point do$0or")).rename(new)


def test_there_is_no_name_at_a_keyword():
    assert ask("name_at", marked("poi$0nt door")) is None


def test_symbols():
    assert [(each.name, each.detail) for each in editor_of(YARD).symbols()][3:] == [
        ("barn", "point at 100,75"),
        ("well", "triangle door,well,gate"),
        ("triangle well,barn,gate", ""),
    ]


@pytest.mark.parametrize("newline", ["\n", "\r\n", "\r"])
def test_folds(newline):
    text = ("// a\n// b\n" + YARD + "\ntriangle {\n points=a,b,c\n}\n").replace("\n", newline)
    document = loaded(text, "path").document
    lines = [[document.source.position(edge).line for edge in span[1:]] for span in document.editor.folds()]
    assert lines == [[1, 2], [3, 6], [8, 9], [11, 13]]


def test_tokens_colour_a_half_typed_file():
    text = "point a { x=1 // note\n y=\ntriangle t { points=a,"
    assert " ".join(f"{text[start:end]}:{kind}" for start, end, kind in editor_of(text).tokens()) == (
        "point:keyword a:name x:property 1:number // note:comment y:property "
        "triangle:keyword t:heading points:property a:name"
    )


def test_a_swatch_rewrites_its_colour():
    (swatch,) = editor_of(YARD + "point a { color=1,2,300 } point b { color=1,2 }").swatches()
    assert swatch.rgb == (255, 200, 120)
    assert apply_edits(YARD, [Edit(swatch.span, swatch.spell((1, 2, 3)))]) == YARD.replace(
        "255,200,120", "1,2,3"
    )


def test_the_close_up_marks_the_point_at_the_cursor_in_a_broken_file():
    scene = ask("close_up", YARD + "triangle { points=ba$0rn,")
    assert [shape.at for shape in scene.shapes() if isinstance(shape, Dot) and shape.glyph == "@"] == [
        (100, 75)
    ]


def test_formatting_puts_a_definition_on_a_line():
    text = (
        "\r\n  // top  \r\nPOINT A{X = 1\r\n y=2}point b {x=1 y=2}   // after\r\n\r\n\r\n\r\n"
        "triangle{ // why\r\npoints = A , b,c\r\n      }\r\n\r\n"
    )
    assert editor_of(text).formatted() == (
        "// top\r\npoint A { x=1 y=2 }\r\npoint b { x=1 y=2 } // after\r\n\r\n"
        "triangle { // why\r\n  points=A,b,c\r\n}\r\n"
    )


def test_formatting_leaves_a_tidy_file_and_a_broken_one_alone():
    tidy = (EXAMPLES / "path/courtyard.path.txt").read_text()
    assert editor_of(tidy).formatted() == tidy
    assert editor_of("").formatted() == ""
    assert editor_of(YARD + "point  a { x=1").formatted() is None


@given(st.randoms(use_true_random=True), st.sampled_from([["\n"], ["\r\n"], ["\r"], ["\n", "\r\n", "\r"]]))
def test_formatting_is_idempotent_and_keeps_comments_line_ends_and_the_level(random, newlines):
    def gap():
        kinds = random.choices(
            [" ", "\t", "|", "// point { \u2028 }  |", "//|"], [9, 1, 3, 1, 1], k=random.randint(1, 3)
        )
        return re.sub(r"\|", lambda _: random.choice(newlines), "".join(kinds))

    def comments(text):
        return [comment.rstrip(" ") for comment in re.findall(r"//[^\r\n]*", text)]

    words = [
        word.upper() if word in ("point", "x", "points") and random.random() < 0.3 else word
        for word in re.findall(r"\w+|\S", YARD)
    ]
    text = random.choice(newlines) + "".join(
        word + (gap() if random.random() < 0.3 else " ") for word in words
    )
    tidy = editor_of(text).formatted()
    assert editor_of(tidy).formatted() == tidy
    assert comments(tidy) == comments(text)
    assert set(re.findall(r"\r\n|\r|\n", tidy)) <= set(newlines)
    assert set(rules(tidy, "path")) <= {"not-portable"}
    assert (
        levelsmith.parse(tidy, "path").generate(0).details
        == levelsmith.parse(YARD, "path").generate(0).details
    )
