"""These tests are about what an editor gets for a program with a `Format`. `$0` marks the cursor."""

import pytest

from levelsmith.errors import UsageError
from levelsmith.text.edits import apply_edits
from tests.blockcode.games import loaded, made, program

HEAD = 'Format "cave"\nSize 5 By 4 Of floor\n'


def at_cursor(text):
    return loaded(text.replace("$0", "")).document.editor, text.index("$0")


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        (HEAD + "Border rock EndOfLine\nSca$0tter floor gold 5", "Left at this point: 6 cells of floor."),
        (HEAD + "Scatter floor gold 5$00 EndOfLine", "Scatter | Each From cell"),
        (HEAD + 'Fill floor "loose $0rock" EndOfLine', "loose rock (?) | Kind: solid."),
        (HEAD + "Fill floor bor$0der EndOfLine", "border (b)"),
        (HEAD + "Replace$0Point floor gold key Times 2 To 3 EndOfLine", "It needs 4 to 6."),
        (HEAD.replace("floor", "fl$0oor"), "The base map has 20 cells of floor."),
        (HEAD.replace("Size", "S$0ize"), "5 wide and 4 high"),
        (program("@.$0#"), "At [2, 0]"),
    ],
)
def test_hover(text, expected):
    editor, offset = at_cursor(text)
    found = editor.hover(offset)
    assert expected in " | ".join([found.title, *found.paragraphs])


@pytest.mark.parametrize(
    ("text", "present", "absent"),
    [
        ('Format "$0"', ['"cave"', '"sheet"'], ['"tomb"']),
        (HEAD + "$0", ["Scatter", "Maze", "Name"], ["WallCount", "Walls", "Map", "Size", "Format"]),
        (HEAD + "Fill $0", ["floor"], ["rock"]),
        (HEAD + "Fill floor $0", ["rock", '"loose rock"', '"border"'], ["NextWaypoint", "Rock"]),
        (HEAD + "Border $0", ["rock"], ["EndOfLine"]),
        (HEAD + "Border rock $0", ["EndOfLine", "Times"], ["rock"]),
        (HEAD + "Scatter floor rock $0", [], ["rock", "EndOfLine"]),
        (HEAD + "Scatter floor rock 4 $0", ["EndOfLine"], ["rock"]),
        (HEAD + "ReplacePoint floor gold Times 3 $0", ["To", "Percent"], ["Times", "gold"]),
        ('Format "cave"\nSize 5 $0', ["By"], ["Of"]),
        ('Format "cave"\nSize 5 By 4 Of $0', ["floor"], ["Of"]),
        (program("@.$0"), ["#", "1"], ["rock"]),
    ],
)
def test_completion_knows_its_place(text, present, absent):
    editor, offset = at_cursor(text)
    offered = {offer.label for offer in editor.completions(offset)}
    assert [word for word in present + absent if word in offered] == present


def test_completion_replaces_an_open_quotation():
    text = HEAD + 'Fill floor "loose r$0'
    editor, offset = at_cursor(text)
    assert {text[offer.span.start : offer.span.end] for offer in editor.completions(offset)} == {'"loose r'}


def test_a_tile_is_defined_in_the_table_and_a_selector_can_be_renamed():
    editor, offset = at_cursor(program("@#>", "Fill ro$0ck gold"))
    name = editor.name_at(offset)
    assert (name.config_key, len(name.uses), name.rename) == (("tiles", "#"), 2, None)
    text = program("$0?1,1", "Fill ?1 coin", "sheet")
    editor, offset = at_cursor(text)
    renamed = apply_edits(text.replace("$0", ""), editor.name_at(offset).rename("?2"))
    assert renamed == program("?2,1", "Fill ?2 coin", "sheet")


def test_formatting():
    untidy = 'format"cave"\nmap\n@1>  // here\n endofmap\n'
    untidy += 'scatter  1 "loose rock" 5 times 2 endofline\nborder ROCK EndOfLine'
    tidy = (
        'Format "cave"\nMap\n  @1>  // here\nEndOfMap\n'
        'Scatter 1 "loose rock" 5 Times 2 EndOfLine\nBorder rock EndOfLine\n'
    )
    assert loaded(untidy).document.editor.formatted() == tidy


def test_formatting_leaves_rows_alone_where_a_space_is_a_tile():
    text = program("  //  |      |/", game="loose")
    assert loaded(text).document.editor.formatted() == text


def test_painting_changes_the_base_map():
    text = program("/|/1/", "Fill 1 slope", "loose")
    document = loaded(text).document
    painter = document.painter(document.generate(0))
    assert painter.spelling_at((1, 1)) == "1"
    assert made(apply_edits(text, painter.paint({(2, 0): "1", (0, 1): " "}))) == "/ /| //"


def test_a_size_cannot_be_painted():
    document = loaded(HEAD).document
    with pytest.raises(UsageError, match="write a Map"):
        document.painter(document.generate(0)).paint({(0, 0): "#"})
