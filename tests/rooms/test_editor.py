import re
from itertools import pairwise
from xml.etree import ElementTree

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from levelsmith.errors import UsageError
from levelsmith.formats.rooms.syntax.parser import Comment, Remark
from levelsmith.render import svg, terminal
from levelsmith.render.styled import plain
from levelsmith.text.edits import apply_edits
from tests.rooms.files import HOLE, OPEN, STEP, WALLED, document, file, found, lines
from tests.support import at_cursor

GOOD = file(random=(STEP, OPEN), sides=(OPEN, STEP, STEP, WALLED))


def at(marked, text=GOOD):
    """The editor, with the cursor in the first place that reads like `marked`."""
    assert marked.replace("$0", "") in text
    return at_cursor(text.replace(marked.replace("$0", ""), marked, 1), "rooms")


def hover(marked, text=GOOD):
    editor, offset = at(marked, text)
    shown = editor.hover(offset)
    return shown and "\n".join([shown.title, *shown.paragraphs])


def completions(text):
    editor, offset = at_cursor(text, "rooms")
    return list(editor.completions(offset))


def test_hover_on_a_tile_gives_its_meaning_and_its_room():
    assert hover("00011$020000\n1111111111\n\n0000000000\n" + lines(STEP)[11:]).splitlines() == [
        "2 = wall, 50%",
        "Kind: solid. It blocks the player, who can stand on it. "
        "It appears 50% of the time, and is otherwise empty.",
        "Sides room 2: picked 50% of the time; open left, right and top.",
    ]
    assert hover("$01000000001").endswith(
        "25% of the time; open top. It has no way from the left edge to the right edge."
    )


def test_hover_on_the_legend_and_on_headings():
    assert hover("$0L = ").startswith("L = ladder\nKind: ladder.")
    assert "No word of its description gives a kind" in hover("$0L = ", GOOD.replace("ladder", "stairs"))
    assert "leaves through the floor" in hover("//Dr$0op")
    assert "4 rooms, 25% each" in hover("//Si$0de", GOOD.replace("//Sides", "//Side"))
    assert hover("lad$0der") is None


def test_hover_works_in_a_half_typed_room():
    assert "does not describe it" in hover("0$0?0", GOOD + "\n0?0")
    assert "It is not 10x8" in hover("0$0?0", GOOD + "\n0?0")


def test_headings_that_are_missing_come_first():
    text = "//Random\n" + lines(OPEN) + "//D$0r\n"
    offered = completions(text)
    assert [each.label for each in offered] == ["//Sides", "//Drop", "//Landing", "//Random"]
    assert text.replace("$0", "")[offered[0].span.start : offered[0].span.end] == "//Dr"


def test_a_row_completes_to_tiles_and_a_comment_to_nothing():
    assert [(each.label, each.detail) for each in completions(GOOD + "\n00$0")][2:] == [
        ("L", "ladder (ladder)"),
        ("2", "wall, 50% (solid)"),
        ("^", "spikes (hazard)"),
    ]
    assert next(iter(completions(GOOD + "\n0000000000\n$0"))).label == "0"
    assert completions("/* a $0 */") == completions("/* a $0") == completions("// an easy $0") == []


@pytest.mark.parametrize(
    "text",
    [
        file(drop=()).replace("//Drop\n", "//Drop\n$0\n"),
        file(sides=(STEP,)).replace("//Drop", "$0\n//Drop"),
        file(sides=(STEP, HOLE)).replace("1\n\n0", "1\n$0\n0"),
        file(landing=(STEP,)) + "\n$0",
    ],
)
def test_the_blank_room_suits_its_set_and_parts_itself_from_its_neighbours(text):
    first, *_ = completions(text)
    assert first.label == "blank room"
    assert found(text.replace("$0", first.snippet.replace("$0", ""))) == []


def test_a_tile_leads_to_the_legend_and_to_its_uses():
    for marked in ("00011$020000", "\n2$0 = "):
        editor, offset = at(marked)
        name = editor.name_at(offset)
        assert [span.start for span in name.definitions] == [GOOD.index("2 = ")]
        assert [span.start for span in name.uses] == [each.start() + 2 for each in re.finditer("112", GOOD)]


def test_a_tile_can_be_renamed_to_a_free_character():
    editor, offset = at("$02 = ")
    rename = editor.name_at(offset).rename
    assert apply_edits(GOOD, rename("%")) == GOOD.replace("2", "%")
    for new, reason in (("L", "already a tile"), ("ab", "one character"), (" ", "one character")):
        with pytest.raises(UsageError, match=reason):
            rename(new)
    with pytest.raises(UsageError, match="built in"):
        editor.name_at(GOOD.index("111")).rename("#")
    with pytest.raises(UsageError, match="something else"):
        document(file(random=("2200000000 " * 8,))).editor.name_at(GOOD.index("2 = ")).rename("/")


def test_symbols_folds_and_hints():
    rooms = document(file(random=(STEP, HOLE)))
    editor, line = rooms.editor, lambda offset: rooms.source.position(offset).line
    assert [(each.name, len(each.children)) for each in editor.symbols()] == [
        *[("L", 0), ("2", 0), ("^", 0)],
        *[("Random", 2), ("Sides", 1), ("Drop", 1), ("Landing", 1)],
    ]
    assert [(line(span.start), line(span.end)) for span in editor.folds()][:4] == [
        (1, 5),
        (6, 23),
        (7, 14),
        (16, 23),
    ]
    assert [(line(hint.offset), hint.text) for hint in editor.hints()][:3] == [
        (6, "2 rooms, 50% each"),
        (7, "Random 1: open left, right and top"),
        (16, "Random 2: open left, right, top and bottom"),
    ]


def test_tokens_colour_tiles_by_kind():
    text = "/* L = rope */\n//Drop\n00L?11 // a note"
    assert [(text[start:end], kind) for start, end, kind in document(text).editor.tokens()] == [
        *[("/* ", "comment"), ("L", "ladder"), (" = rope */", "comment"), ("//Drop", "heading")],
        *[("00", "open"), ("L", "ladder"), ("11", "solid"), ("// a note", "comment")],
    ]


def test_generate_with_this_room_accepts_the_levels_that_hold_it():
    rooms, offset = document(GOOD), GOOD.rindex("0001120000")
    line = rooms.source.position(offset).line - 6
    search = rooms.editor.seed_search(offset)
    verdicts = {
        (search.accepts(level), any(line in row for row in level.details["rooms"]))
        for level in rooms.generate_many(range(30))
    }
    assert (search.title, verdicts) == ("Generate with this room", {(True, True), (False, False)})
    assert rooms.editor.seed_search(0) is None
    assert document(GOOD + "\n00").editor.seed_search(offset) is None
    assert document(GOOD, grid=(1, 4)).editor.seed_search(offset) is None


def test_the_close_up_shows_a_room_when_no_level_can_be_made(snapshot):
    editor, offset = at_cursor("/* L = ladder */\n//Drop\n0000000000\n00L000$0\n11L11111111x\n", "rooms")
    scene = editor.close_up(offset)
    assert plain(terminal.draw(scene)) == snapshot
    assert ElementTree.fromstring(svg.draw(scene)).find("{*}title").text == "Drop 1"


def test_formatting_tidies():
    messy = "\n\n" + GOOD.replace("//Drop", "  // drop ").replace("1\n\n0", "1 \n \n\n\t0").rstrip()
    assert document(messy).editor.formatted() == GOOD
    assert document("/* open\n" + lines(OPEN)).editor.formatted() is None


PADDING = ["", " ", "\t", "\n", "\n\n", " \n", " // a note here ", "\n/* a  b */", "\n// a remark here"]
JUNK = [
    *PADDING,
    "\r",
    "\r\n",
    "/*",
    "*/",
    "//",
    "/",
    "drop",
    "x = wall",
    "0",
    "\xa0",
    "\f",
    "\ufeff",
    "\u2028",
]


@st.composite
def variants(draw):
    """Either padded at the ends of lines, which mostly leaves a level, or damaged anywhere."""
    text = file(random=(STEP, OPEN))
    gentle = draw(st.booleans())
    for _ in range(draw(st.integers(0, 6))):
        places = [
            each.end() for each in re.finditer("1111\n|[a-z]\n|0$" if gentle else "", text, re.MULTILINE)
        ]
        offset = draw(st.sampled_from(places))
        offset -= gentle and text[offset - 1] == "\n"
        text = text[:offset] + draw(st.sampled_from(PADDING if gentle else JUNK)) + text[offset:]
    return text.replace("\n", draw(st.sampled_from(["\n", "\r\n", "\r"])))


def comments_of(rooms):
    return [rooms.source.read(each.span) for each in rooms.file.pieces if isinstance(each, Comment | Remark)]


@settings(max_examples=max(settings().max_examples, 300))
@given(variants())
def test_formatting_is_idempotent_and_keeps_comments_line_ends_and_the_level(text):
    before = document(text)
    if (tidy := before.editor.formatted()) is None:
        assert "syntax-error" in {each.rule.name for each in found(text)}
        return
    after = document(tidy)
    assert after.editor.formatted() == tidy
    assert comments_of(after) == comments_of(before)
    assert set(re.findall("\r\n|\r|\n", tidy)) <= set(re.findall("\r\n|\r|\n", text))
    assert [(room.set, room.rows) for room in after.file.rooms] == [
        (room.set, room.rows) for room in before.file.rooms
    ]
    errors = [[each.rule.name for each in found(version) if each.blocks] for version in (text, tidy)]
    assert errors[0] == errors[1]
    if not errors[0]:
        levels = [
            [tile.spelling for row in each.generate(1).grid.rows() for tile in row]
            for each in (before, after)
        ]
        assert levels[0] == levels[1]


@given(variants(), st.data())
def test_every_feature_works_in_a_damaged_file(text, data):
    editor, offset = document(text).editor, data.draw(st.integers(0, len(text)))
    tokens = list(editor.tokens())
    assert all(before.end <= after.start for before, after in pairwise(tokens))
    for completion in editor.completions(offset):
        assert completion.span.start <= offset <= completion.span.end
    for symbol in (child for each in editor.symbols() for child in (each, *each.children)):
        assert (
            0
            <= symbol.span.start
            <= symbol.name_span.start
            <= symbol.name_span.end
            <= symbol.span.end
            <= len(text)
        )
    assert all(span.end <= len(text) for span in editor.folds())
    assert all(hint.offset <= len(text) for hint in editor.hints())
    if name := editor.name_at(offset):
        assert name.span in (*name.definitions, *name.uses) or name.span.start < text.index("*/")
    if scene := editor.close_up(offset):
        assert terminal.draw(scene)
    for violation in found(text):
        if violation.finding.fix:
            assert apply_edits(text, violation.finding.fix.edits) != text
