"""What an editor is told. `$0` marks the cursor."""

import re

import pytest
from hypothesis import given
from hypothesis import strategies as st

from levelsmith.errors import UsageError
from levelsmith.kit.editor import Kind
from levelsmith.render import terminal
from levelsmith.render.styled import plain
from levelsmith.tasks import levels, linter
from levelsmith.text.edits import apply_edits
from tests.formats import check_promises
from tests.spelunky2.files import CODES, OPEN, WALL, area, cursor_in, document, found, level, rows
from tests.support import EXAMPLES, at_cursor, loaded


def at(text):
    return at_cursor(text, "spelunky2")


def hover(editor, offset):
    shown = editor.hover(offset)
    return " | ".join([shown.title, *shown.paragraphs])


def offered(text):
    editor, offset = at(text)
    return {each.label: each for each in editor.completions(offset)}


@pytest.mark.parametrize(
    ("text", "wanted"),
    [
        (
            level("side", rows("$0^" + OPEN[1:]), codes="\\?spikes%25%floor ^\n"),
            "25% of the time, otherwise floor",
        ),
        (level("exit", rows("$09" + OPEN[1:])), "door is the level's exit. | Declared on line 3."),
        (level("side", rows("$06" + OPEN[1:])), "5x3 area"),
        (level("side", rows("$0X" + OPEN[1:])), "Not found: generic.lvl"),
        (level("side", rows("$0@" + OPEN[1:])), "unknown tile"),
        (level("side", "\\!rare\n" + rows("$0" + OPEN) + "\n" + rows()), "picked 5% of the time"),
        (level("path_notop", rows("$0" + WALL)), "cannot pass its top edge"),
        ("\\?ice$0floor 1\n", "It overrides floor from the built-in codes."),
        ("\\-si$0ze 4 4\n", "in rooms"),
        (level("$0setroom2_1", rows()), "row 2, column 1"),
        (level("side", "\\!$0hard\n" + rows()), "later two levels"),
    ],
)
def test_hover(text, wanted):
    assert wanted in hover(*at(text))


def test_there_is_no_hover_in_a_comment_or_between_layers():
    for text in ("\\?floor 1 // $0note\n", level("my_room", "\\!dual\n1$0 1\n")):
        editor, offset = at(text)
        assert editor.hover(offset) is None


MOD = {
    "Generic.lvl": level("my_room", "v0\n", codes=CODES + "\\?vine v\n"),
    "a.lvl": "// See generic.lvl and gone.lvl\n" + level("my_room", "\\!dual\n1$0v vv\n", codes=""),
    "b.lvl": level("my_room", "\\!ignore\nv\n", codes="\\?spikes ^\n"),
    "c.lvl": level("my_room", "v\n", codes="\\?vampire v\n"),
}


def test_an_inherited_code_leads_to_its_parent_and_all_its_heirs(folder):
    editor, offset = cursor_in(folder, "a.lvl", MOD)
    name = editor.name_at(offset)
    assert "Inherited from Generic.lvl, line 4." in hover(editor, offset)
    assert name.definitions == [("Generic.lvl", len(CODES) + 7, len(CODES) + 8)]
    assert sorted(use.source for use in name.uses) == ["Generic.lvl", "a.lvl", "a.lvl", "a.lvl", "b.lvl"]
    links = [(document("a.lvl").source.read(link.span), link.file) for link in editor.links()]
    assert links == [("generic.lvl", "Generic.lvl"), ("1", "Generic.lvl")]


def test_a_rename_reaches_every_file_that_shares_the_code(folder):
    editor, offset = cursor_in(folder, "a.lvl", MOD)
    edits = editor.name_at(offset).rename("w")
    after = {
        name: apply_edits(document(name).source.text, [each for each in edits if each.span.source == name])
        for name in MOD
    }
    assert after["Generic.lvl"].endswith("\\?vine w\n\n\\.my_room\nw0\n")
    assert after["a.lvl"].endswith("1w ww\n")
    assert after["b.lvl"].endswith("\nw\n")
    assert after["c.lvl"] == MOD["c.lvl"]


@pytest.mark.parametrize(
    ("new", "why"),
    [
        *(("ww", "one character"), (" ", "one character"), ("1", "floor"), ("^", "spikes in b.lvl")),
        *(("★", "Windows-1252"), ("ç", "UTF-8")),
    ],
)
def test_a_rename_that_would_do_harm_is_refused(folder, new, why):
    editor, offset = cursor_in(folder, "a.lvl", MOD)
    with pytest.raises(UsageError, match=why):
        editor.name_at(offset).rename(new)


GAME = {"levelsmith.toml": 'spelunky2.game-files = "game"'}
ROOM_OF_VINES = "\\.my_room\nvv\n"


@pytest.mark.parametrize(
    ("name", "files", "why"),
    [
        ("a.lvl", {"generic.lvl": f"\\?vine v\n{ROOM_OF_VINES}"}, "rooms of generic.lvl"),
        ("a.lvl", {**GAME, "game/generic.lvl": f"\\?vine v\n{ROOM_OF_VINES}"}, "rooms of generic.lvl"),
        ("generic.lvl", {**GAME, "game/abzu.lvl": ROOM_OF_VINES}, "rooms of abzu.lvl"),
        ("junglearea.lvl", {}, "set game-files"),
    ],
)
def test_a_code_that_rooms_out_of_reach_share_is_not_renamed(folder, name, files, why):
    editor, offset = cursor_in(folder, name, {**files, name: "\\?ladder $0v\n"})
    with pytest.raises(UsageError, match=why):
        editor.name_at(offset).rename("w")


def test_a_code_of_the_game_is_renamed_once_its_files_show_that_nothing_else_uses_it(folder):
    files = {"generic.lvl": "\\?ladder $0L\n", "game/abzu.lvl": "\\?lava L\n\\.my_room\nLL\n"}
    editor, offset = cursor_in(folder, "generic.lvl", files)
    with pytest.raises(UsageError, match="set game-files"):
        editor.name_at(offset).rename("w")
    editor, offset = cursor_in(folder, "generic.lvl", {**GAME, **files})
    assert [edit.text for edit in editor.name_at(offset).rename("w")] == ["w"]


def test_a_rename_that_would_turn_a_row_into_a_comment_is_refused(folder):
    editor, offset = cursor_in(folder, "generic.lvl", {"generic.lvl": "\\?vine $0v\n\\.my_room\nvv1\n"})
    with pytest.raises(UsageError, match="something else"):
        editor.name_at(offset).rename("/")


def test_a_windows_1252_file_may_take_a_code_beyond_ascii(folder):
    editor, offset = cursor_in(folder, "a.lvl", {"a.lvl": "\\?vine $0ÿ\n\\.my_room\nÿ1\n"}, "cp1252")
    assert [edit.text for edit in editor.name_at(offset).rename("ç")] == ["ç", "ç"]


def test_the_game_s_own_code_cannot_be_renamed(folder):
    files = {"levelsmith.toml": 'spelunky2.game-files = "game"', "game/generic.lvl": "\\?vine v\n"}
    editor, offset = cursor_in(folder, "a.lvl", {**files, "a.lvl": "\\.my_room\n$0v\n"})
    assert "the game's generic.lvl, line 1" in hover(editor, offset)
    with pytest.raises(UsageError, match="game's own"):
        editor.name_at(offset).rename("w")


def test_a_chunk_s_tile_leads_to_its_section():
    text = level("chunk_air", "00000\n" * 3, codes="\\?chunk_$0air 6\n")
    editor, offset = at(text)
    assert [span.start for span in editor.name_at(offset).definitions] == [text.index("\\.")]


@pytest.mark.parametrize("label", ["blank room", "blank dual room"])
@pytest.mark.parametrize("section", ["side", "chunk_door", "machine_bigroom_side"])
def test_a_blank_room_has_its_section_s_size(section, label):
    snippet = offered(level(section, "$0"))[label].snippet
    assert found(level(section, re.sub(r"\\(.)", r"\1", snippet.replace("$0", "")))) == []


@pytest.mark.parametrize(
    ("text", "wanted", "unwanted"),
    [
        ("$0", "\\?", "blank room"),
        ("\\-size 4 4\n\\-m$0", "mount_chance", "size"),
        ("\\?spikes%25%fl$0", "floor", "flip"),
        ("\\?vine v\n\\?vampire $0", "V", "v"),
        ("\\+bat 1\n\\%trap 1\n\\+$0", "bat", "trap"),
        (level("side", rows(), "pa$0", ""), "path_drop", "side"),
        (level("setroom0-0", rows(), "$0", "", codes="\\-size 2 1\n"), "setroom0-1", "setroom1-0"),
        (level("side", "\\!flip\n\\!$0\n" + rows()), "dual", "flip"),
        (level("side", "\\$0"), "\\!dual", "9"),
        (level("side", "000$0"), "9", "\\!dual"),
        (level("side", OPEN + "\n$0"), "9", "blank room"),
    ],
)
def test_completion_knows_its_place(text, wanted, unwanted):
    assert wanted in offered(text)
    assert unwanted not in offered(text)


def test_completion_replaces_the_whole_name_and_keeps_out_of_comments():
    assert offered("\\?spikes%25%fl$0or ^")["floor"].span[1:] == (12, 16)
    assert offered(level("side", "// a $0")) == {}


def test_signature_help():
    editor, offset = at("\\-size 4 $0")
    signature = editor.signature(offset)
    assert signature.words[signature.active] == "HEIGHT"


def test_symbols_folds_hints_and_tokens():
    text = "$0\\-size 1 1\n" + level("exit", "\\!flip // a\n" + rows("1190000000"))
    editor, _ = at(text)
    text = text[2:]
    names = [(each.name, each.detail) for each in editor.symbols()]
    assert names == [("size", "1 1"), ("empty", "0"), ("floor", "1"), ("door", "9"), ("exit", "1 room")]
    assert [each.detail for each in editor.symbols()[-1].children] == ["10x8, flip"]
    folded = [text[span.start : span.end] for span in editor.folds()]
    assert [each.split()[0] for each in folded if "\n" in each] == ["\\?empty", "\\.exit", "\\!flip"]
    assert [hint.text for hint in editor.hints()] == ["exit 1: 10x8, open all round"]
    tokens = [(text[start:end], kind) for start, end, kind in editor.tokens()]
    assert tokens[9:14] == [
        *(("\\.exit", Kind.HEADING), ("\\!flip", Kind.KEYWORD), ("// a", Kind.COMMENT)),
        *(("11", Kind.SOLID), ("9", Kind.EXIT)),
    ]


def test_a_close_up_shows_both_layers_even_of_a_broken_room(snapshot):
    body = "\\!dual\n009000 111111\n$00@000 100001\n111111 1111111\n"
    editor, offset = at(level("chunk_door", body))
    assert plain(terminal.draw(editor.close_up(offset))) == snapshot
    assert editor.close_up(0) is None


def test_a_seed_is_found_for_a_rare_room():
    text = area(side=rows() + "\n\\!rare\n$0" + rows(fill=WALL))
    editor, offset = at(text)
    accepts = editor.seed_search(offset).accepts
    made = list(loaded(text.replace("$0", ""), "spelunky2").document.generate_many(range(30)))
    assert list(map(accepts, made)) == [each.metrics["solid"] > 0 for each in made]
    assert any(map(accepts, made))


@pytest.mark.parametrize(
    "text",
    [
        area(side="\\!ignore\n$0" + rows()),
        area(shop="$0" + rows()),
        area(chunk_air="$0" + "00000\n" * 3),
        area(side="$0" + rows(), exit=rows(height=7)),
    ],
)
def test_no_seed_is_offered_where_none_can_be_found(text):
    editor, offset = at(text)
    assert editor.seed_search(offset) is None


def formatted(text):
    return loaded(text, "spelunky2").document.editor.formatted()


def test_formatting():
    text = "\n \\?floor\t1// a\r\n\\?spikes%5   /\r\n\\+bat 1,2 ,3,4\r\n \r\n\r\n\\.x\t// b\r\n 1/ \r\n\r\n"
    tidy = "\\?floor    1  // a\r\n\\?spikes%5 /\r\n\\+bat 1, 2, 3, 4\r\n\r\n\\.x  // b\r\n1/\r\n"
    assert formatted(text) == tidy
    assert formatted("\\?floor 11\n") is None


EXAMPLE = (EXAMPLES / "spelunky2" / "foreman.lvl").read_text("utf-8").splitlines()
BLANKS = st.sampled_from(["", "", " ", "\t ", "  // note "])
ENDS = st.sampled_from(["\n"] * 6 + ["\r\n", "\r", "\n\n", "\r \n", "\n\t\r\n\n", "\n// note\n"])


@given(
    st.dictionaries(st.integers(0, len(EXAMPLE) - 1), st.tuples(st.sampled_from(["", " \t"]), BLANKS, ENDS))
)
def test_formatting_is_idempotent_and_changes_neither_level_nor_comments(changes):
    def meaning(text):
        file = loaded(text, "spelunky2")
        broken = [each.rule.name for each in linter.check(file) if each.rule.name != "not-portable"]
        comments = [file.document.source.read(span) for span in file.document.comments]
        return broken, comments, levels.spellings(file.document.generate(1))

    parts = (changes.get(number, ("", "", "\n")) for number in range(len(EXAMPLE)))
    text = "".join(
        before + line + after + end for line, (before, after, end) in zip(EXAMPLE, parts, strict=True)
    )
    tidy = formatted(text)
    assert formatted(tidy) == tidy
    assert meaning(tidy) == meaning(text)


PIECES = st.sampled_from(
    [
        *"\\?.!-%+/ \t\r\n\n\n019,\xa0\ufeff\f",
        "\\?floor ",
        "\\.side\n",
        "\\!dual\n",
        "\\-size ",
        "//",
        OPEN,
        rows(),
    ]
)


@given(st.lists(PIECES, max_size=25).map("".join))
def test_any_text_can_be_checked_and_edited(text):
    check_promises(loaded(text, "spelunky2"), range(0, len(text) + 1, len(text) // 20 + 1))
