"""What an editor gets. `$0` marks the cursor."""

from random import Random

import pytest
from hypothesis import given
from hypothesis import strategies as st

from levelsmith.errors import UsageError
from levelsmith.text.edits import apply_edits
from tests.pathery.programs import programs
from tests.support import at_cursor, clean, loaded

MAP = "Map\n  s1 1  1  1  f1\n  .  2  2  3  .\nEndOfMap\n"
CODE = "5.4.0.A...:,s1.,y1.,y1.,y1.,f1.5,y12.,y1.,r1.,y18.,y1.,y10.,y21."


def hover(text):
    editor, offset = at_cursor(text, "blockcode")
    found = editor.hover(offset)
    return found and " | ".join([found.title, *found.paragraphs])


def offers(text):
    editor, offset = at_cursor(text, "blockcode")
    return {offer.label: offer for offer in editor.completions(offset)}


def test_a_commands_hover_says_what_is_left():
    text = MAP + "ReplacePoint 1 Rock Percent 50 EndOfLine\nRepla$0cePoint 1 Ice EndOfLine"
    assert "Left at this point: 2 to 3 cells of selector 1. It needs 1." in hover(text)


def test_hover_in_a_half_typed_command():
    assert "3 cells of selector 1" in hover(MAP + "Fi$0ll 1")


@pytest.mark.parametrize(
    ("marked", "expected"),
    [
        (",$0s1", "Start (s1)"),
        (",y$012", "3 cells of selector 1"),
        (",$0y18", "It runs in 10% of maps"),
        ("5.$04", "Map code: A"),
    ],
)
def test_hover_inside_a_map_code(marked, expected):
    assert expected in hover(CODE.replace(marked.replace("$0", ""), marked, 1))


def test_no_hover_and_no_completion_in_a_comment():
    assert hover(MAP + "// Fi$0ll 1") is None
    assert offers(MAP + "// Fill $0") == {}


def test_from_blocks_are_those_that_exist_there():
    offered = offers(MAP + "Fill 3 Ice EndOfLine\nReplacePoint $0\nFill 2 Rock EndOfLine")
    assert list(offered) == ["1", "2", "Empty", "Start", "Finish", "Ice"]
    assert offered["1"].detail == "3 left"


@pytest.mark.parametrize(
    ("typed", "present", "absent"),
    [
        ("Rep$0", ["ReplacePoint", "Name"], ["Map", "Rock"]),
        ("Fill 1 R$0", ["Rock", "NextWaypoint"], ["EndOfLine", "Fill"]),
        ("Fill 1 Rock $0", ["EndOfLine", "Percent", "OR"], ["Rock"]),
        ("ReplacePoint 1 Rock\n  $0", ["EndOfLine", "Rock"], ["Fill"]),
        ("Fill 1 Rock Percent 5 $0", ["EndOfLine"], ["Percent"]),
        ("Fill 1 Rock OR $0", ["Fill"], ["Name", "Rock"]),
        ("WallCount 3 $0", ["To", "EndOfLine"], ["Rock"]),
        ("WallCount $0", [], ["To", "1"]),
    ],
)
def test_completion_knows_its_place(typed, present, absent):
    offered = offers(MAP + typed)
    assert [word for word in present + absent if word in offered] == present


def test_tiles_are_offered_in_the_map_and_in_a_code():
    assert offers("Map\n s1 $0\nEndOfMap")["z5"].detail == "Ice"
    assert offers(CODE + ",y$0")["y13"].detail == "Fill"


@pytest.mark.parametrize(
    ("typed", "active"),
    [
        ("Fill $0", "FromBlock"),
        ("Fill 1 $0", "ToBlock"),
        ("ReplacePoint 1 Rock $0", "ToBlock..."),
        ("Fill 1 Ice Percent 5 $0", "EndOfLine"),
    ],
)
def test_signature(typed, active):
    editor, offset = at_cursor(MAP + typed, "blockcode")
    signature = editor.signature(offset)
    assert signature.words[signature.active] == active


def renamed(text, name):
    editor, offset = at_cursor(text, "blockcode")
    return apply_edits(text.replace("$0", ""), editor.name_at(offset).rename(name))


def test_renaming_a_selector_leaves_numbers_alone():
    text = "Map\ns1 1 y1 f1\nEndOfMap\nFill $01 Ice Percent 1 EndOfLine"
    assert renamed(text, "7") == "Map\ns1 7 y7 f1\nEndOfMap\nFill 7 Ice Percent 1 EndOfLine"
    expected = "5.4.0.A...:,s1.,y10.,y10.,y10.,f1.5,y12.,y10.,r1.,y18.,y1.,y10.,y21."
    assert renamed(CODE.replace(",y1.", ",$0y1.", 1), "0") == expected


@pytest.mark.parametrize("name", ["2", "Rock", ""])
def test_a_rename_that_would_change_the_level_is_refused(name):
    with pytest.raises(UsageError):
        renamed(MAP + "Fill $01 Ice EndOfLine", name)


def test_outline_and_hints():
    editor = loaded(
        MAP + "ReplacePoint 1 Rock\nOR ReplacePoint 1 Ice Ice EndOfLine\nFill 2 Ice EndOfLine", "blockcode"
    ).document.editor
    assert [(each.name, len(each.children)) for each in editor.symbols()] == [
        ("Map", 0),
        ("One of 2", 2),
        ("Fill 2 Ice", 0),
    ]
    assert [hint.text for hint in editor.hints()] == ["1 to 2 cells of selector 1 left"]


@pytest.mark.parametrize("format", ["blockcode", "pathery"])
def test_converting_in_place_and_back(format):
    text = "Walls 0\n\n" + MAP + "\nFill 1 Ice EndOfLine\n"
    for title in ("Convert to a map code", "Convert to words"):
        (rewrite,) = loaded(text, format).document.editor.rewrites(0)
        assert rewrite.title == title
        text = apply_edits(text, rewrite.edits)
    assert text == "Walls 0\n\n" + MAP + "\nFill 1 Ice EndOfLine\n"


def painted(text, cells):
    document = loaded(text, "blockcode").document
    return apply_edits(text, document.painter(document.generate(0)).paint(cells))


@pytest.mark.parametrize(
    ("text", "cells", "expected"),
    [
        ("Map\ns1 Rock . f1\nEndOfMap", {(1, 0): "r1", (2, 0): "7"}, "Map\ns1 Rock 7 f1\nEndOfMap"),
        ("6.1.0.A...:,s1.4,f1.", {(2, 0): "r1"}, "6.1.0.A...:,s1.1,r1.2,f1."),
        ("4.1.0.A...:,s1.,r1.\n1,f1.\n", {(1, 0): "."}, "4.1.0.A...:,s1.\n2,f1.\n"),
        ("4.1.0.A...:1,s1.,f1", {(0, 0): "1", (3, 0): "z5"}, "4.1.0.A...:,y1.,s1.,f1.,z5."),
        ("4x1.c0.r0.w0.t0.A.:0s.2f.", {(1, 0): "r1"}, "4x1.c0.r0.w0.t0.A.:0s.0r.1f."),
    ],
)
def test_painting_is_the_smallest_edit(text, cells, expected):
    assert painted(text, cells) == expected


@given(
    st.lists(
        st.dictionaries(
            st.tuples(st.integers(0, 4), st.integers(0, 1)), st.sampled_from([".", ".", "r1", "c12", "0"])
        ),
        max_size=3,
    )
)
def test_painting_a_code_changes_those_cells_and_nothing_else(strokes):
    text = CODE
    for stroke in strokes:
        before, text = loaded(text, "pathery").document, painted(text, stroke)
        after = loaded(text, "pathery").document
        old, new = (each.painter(each.generate(0)) for each in (before, after))
        cells = [(x, y) for x in range(5) for y in range(2)]
        assert [new.spelling_at(cell) for cell in cells] == [
            stroke.get(cell) or old.spelling_at(cell) for cell in cells
        ]
        assert [each.name for each in after.editor.symbols()] == ["Map", "ReplacePoint 1 Rock Percent 10"]


def test_formatting():
    untidy = """


        name   "fill  // it"   // the title
        map
        S1 1 rock  // top
           . . F1
          endofmap


        replacepoint   1 ice
        or fill 1 Z5   endofline
    """
    assert loaded(clean(untidy), "blockcode").document.editor.formatted() == clean("""
        Name "fill  // it" // the title
        Map
          s1   1    Rock // top
          .    .    f1
        EndOfMap

        ReplacePoint 1 Ice
          OR Fill 1 z5 EndOfLine
    """)


@given(programs(), st.integers(), st.sampled_from(["\n", "\r\n", "\r"]))
def test_formatting_is_idempotent_and_keeps_what_matters(program, seed, newline):
    random = Random(seed)
    lines = [
        "".join(
            random.choice(["", " ", "\t "]) + random.choice([word, word.upper()]) + " "
            for word in line.split()
        )
        + random.choice(["", "// A  note", newline * 2])
        for line in program.text.splitlines()
    ]
    before = loaded(newline.join(lines), "blockcode").document
    after = loaded(before.editor.formatted(), "blockcode").document
    assert after.editor.formatted() == after.source.text
    assert after.source.text.count("// A  note") == before.source.text.count("// A  note")
    assert not set(after.source.text.replace(newline, "")) & set("\r\n")
    assert [after.generate(seed).code for seed in range(3)] == [
        before.generate(seed).code for seed in range(3)
    ]
