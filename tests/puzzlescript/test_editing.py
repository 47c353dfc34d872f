"""The editor and the painter."""

import pytest

from levelsmith.errors import UsageError
from levelsmith.text.edits import apply_edits
from tests.puzzlescript.games import PUSH, game, parsed


def at(marked):
    """Return the editor of a text, and the offset that ¦ marks in it."""
    return parsed(marked.replace("¦", ""))._file.document.editor, marked.index("¦")


def test_a_hover_shows_an_objects_sprite_and_layer_in_a_half_typed_game():
    editor, offset = at(game("[ > ¦Player | Cra"))
    hover = editor.hover(offset)
    assert hover.paragraphs[0] == "It is on layer 4 of 4, with Crate, Ball and Wall."
    assert hover.usage.splitlines()[1].endswith(".010.")


def test_a_hover_shows_what_a_rule_expands_to():
    editor, offset = at(game("horizontal ¦[ > Player | Thing ] -> [ Player | > Thing ]"))
    assert editor.hover(offset).usage.splitlines() == [
        "right [ thing | left Player ] -> [ left thing | Player ]",
        "right [ right Player | thing ] -> [ Player | right thing ]",
    ]


@pytest.mark.parametrize(
    ("text", "offered", "withheld"),
    [
        (game("[ > Player | Cr¦"), {"Crate", "Thing", "no"}, "again"),
        (game(f"{PUSH} ¦"), {"again", "win"}, "Crate"),
        (game(win="all Goal ¦"), {"on"}, "Crate"),
        (game(prelude="run¦"), {"run_rules_on_level_start"}, "Crate"),
        (game().replace("brown", "br¦"), {"brown"}, "Crate"),
        (game(levels="PC¦G"), {"#", "*"}, "Thing"),
    ],
)
def test_completion(text, offered, withheld):
    editor, offset = at(text)
    labels = {each.label for each in editor.completions(offset)}
    assert offered <= labels
    assert withheld not in labels


def test_rename_reaches_the_levels_and_spares_comments():
    text = game(f"{PUSH} (Crate)", "Pc.G")
    editor, offset = at(text.replace("Crate C", "¦Crate C"))
    assert apply_edits(text, editor.name_at(offset).rename("Box")) == text.replace("Crate", "Box").replace(
        "(Box", "(Crate"
    )
    glyph = editor.name_at(text.index("Pc.G") + 1)
    assert "P$.G" in apply_edits(text, glyph.rename("$"))
    for name, new in (
        (glyph, "Box"),
        (editor.name_at(offset), "late"),
        (editor.name_at(text.index("Player")), "Hero"),
    ):
        with pytest.raises(UsageError):
            name.rename(new)


def test_a_hint_gives_the_fewest_moves():
    editor, _ = at(game(levels="¦PC.G\n\nmessage hello\nCP.G"))
    assert [hint.text for hint in editor.hints()] == ["level 1, 2 moves", "level 2"]


def test_a_stroke_writes_the_legends_character():
    text = game()
    document = parsed(text)._file.document
    edits = document.painter(document.generate(0)).paint({(2, 0): "#"})
    assert apply_edits(text, edits) == game(levels="PC#G")


def test_the_names_of_a_rule_follow_an_edit_above_it():
    parsed(game())
    text = game(prelude="title Moved down")
    editor, offset = at(text.replace("> Crate", "> ¦Crate"))
    assert {text[span.start : span.end] for span in editor.name_at(offset).uses} == {"Crate"}
