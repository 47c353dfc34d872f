import pytest
from hypothesis import given

from levelsmith.errors import UsageError
from levelsmith.kit.editor import Kind
from levelsmith.project.workspace import Workspace
from levelsmith.text.edits import apply_edits
from tests.formats import check_promises
from tests.pacman.maps import boxed, jumbles, parsed
from tests.support import CURSOR, at_cursor, loaded

HALL = """\
x=9
y=3
fruit_Score=50
fruit_respawnTime=200
fruit_probability=3
mapchange=cellar
mapchange=attic
mapchange=cellar.pacman
MAPSTART
#########
#0R*F0#1#
#########
"""
CELLAR = boxed("0R1", header=["mapchange=hall", "mapchange = cellar"])


def marked(before):
    """The hall, with the cursor just before a piece of it."""
    return HALL.replace(before, CURSOR + before, 1)


@pytest.fixture
def in_world(folder):
    def open_hall(text):
        files = {"hall.pacman": text.replace(CURSOR, ""), "cellar.pacman": CELLAR, "roof": boxed("R")}
        root = folder({**files, "cellar.png": b"\x89PNG\0", "notes.txt": "to do"})
        return Workspace().open(root / "hall.pacman").document.editor, text.index(CURSOR)

    return open_hall


def read(span):
    return HALL[span.start : span.end]


@pytest.mark.parametrize(
    "before", ["F0", "*F", "R*", "0R", "1#", "####", "x=", "50", "mapchange=cellar", "attic", "MAPSTART"]
)
def test_hover(in_world, before, snapshot):
    editor, offset = in_world(marked(before))
    hover = editor.hover(offset)
    assert "\n".join([hover.title, *hover.paragraphs]) == snapshot


def test_hover_works_in_a_half_typed_file():
    editor, offset = at_cursor("x=\nmapch\nMAPSTART\n#R?$0*", "pacman")
    assert editor.hover(offset).paragraphs[-1] == "At [3, 0], 2 steps from the nearest respawn point."
    assert editor.hover(offset - 1) is None


def offered(text):
    editor, offset = at_cursor(text, "pacman")
    return {each.label: each for each in editor.completions(offset)}


def test_only_the_missing_options_are_offered():
    options = offered("x=5\ndot_Score=1\nmapchange=a\n$0\nMAPSTART\n#####\n#R**#\n#####")
    assert next(iter(options.values())).snippet == "y=${1:3}"
    assert {"mapchange", "fruit_Score"} <= options.keys()
    assert not {"x", "dot_Score", "MAPSTART", "new map"} & options.keys()


def test_a_half_typed_name_is_replaced_whole():
    assert offered("x=5\n  fru$0it\nMAPSTART")["fruit_Score"].span[1:] == (6, 11)
    kept = offered("dot_$0Score = 1\nMAPSTART")["dot_Score"]
    assert (kept.span[1:], kept.snippet) == ((0, 9), None)


@pytest.mark.parametrize("typed", ["", "MAP", "MAPSTAR"])
def test_mapstart_is_offered_until_it_is_there(typed):
    assert "MAPSTART" in offered(f"x=5\ny=3\n{typed}$0\n#####")
    assert "MAPSTART" in offered(f"x=5\ny=3\n{typed}$0")


def test_no_eleventh_mapchange_is_offered():
    assert "mapchange" not in offered("mapchange=a\n" * 10 + "$0")


def test_an_empty_file_is_offered_a_sound_map():
    assert parsed(offered("$0")["new map"].snippet.replace("$0", "")).check() == []


def test_the_other_maps_are_offered_after_mapchange(in_world):
    editor, offset = in_world(marked("tic"))
    assert [(each.label, read(each.span)) for each in editor.completions(offset)] == [
        ("cellar", "attic"),
        ("roof", "attic"),
    ]


def test_the_measured_size_is_offered_as_a_value():
    assert list(offered("x= $0\nMAPSTART\n####")) == ["4"]


def test_tiles_are_offered_in_the_map():
    tiles = offered(marked("*F"))
    assert sorted(tiles) == sorted("#rRgG*+PF-_012")
    assert tiles["1"].detail == "zone point to attic"


@pytest.mark.parametrize("before", ["0R", "R*", "mapchange=cellar\n"])
def test_a_zone_is_defined_by_its_line_and_used_by_its_points(before):
    editor, offset = at_cursor(marked(before), "pacman")
    name = editor.name_at(offset)
    assert [span.start for span in name.definitions] == [HALL.index("mapchange")]
    assert [span.start for span in name.uses] == [HALL.index("0R"), HALL.index("0#")]


def destinations(text):
    zones = parsed(text).generate().details["zones"]
    return {tuple(at): zone["map"] for zone in zones for at in zone["at"]}


@pytest.mark.parametrize("digit", "0235")
def test_a_renumbered_zone_leads_where_it_did(digit):
    text = HALL.replace("cellar.pacman", "roof")
    editor, offset = at_cursor(text.replace("0R", "$00R"), "pacman")
    renamed = apply_edits(text, editor.name_at(offset).rename(digit))
    assert f"#{digit}R*F{digit}#1#" in renamed
    assert destinations(renamed) == destinations(text)


@pytest.mark.parametrize(("new", "reason"), [("1", "already has"), ("10", "one digit"), ("", "one digit")])
def test_a_zone_takes_only_a_free_digit(new, reason):
    editor, offset = at_cursor(marked("0R"), "pacman")
    with pytest.raises(UsageError, match=reason):
        editor.name_at(offset).rename(new)


@pytest.mark.parametrize("new", ["vault", "vault.pacman"])
def test_a_map_is_renamed_with_its_file_in_every_map(in_world, new):
    editor, offset = in_world(marked("cellar"))
    name = editor.name_at(offset)
    assert [span.source for span in name.definitions] == ["cellar.pacman"]
    assert name.file_rename(new) == [("cellar.pacman", "vault.pacman")]
    for file, text in (("hall.pacman", HALL), ("cellar.pacman", CELLAR)):
        edits = [edit for edit in name.rename(new) if edit.span.source == file]
        assert apply_edits(text, edits) == text.replace("cellar", "vault")


@pytest.mark.parametrize(
    ("new", "reason"), [("Roof", "already has"), ("../up", "cannot"), ("a\nb", "cannot"), ("", "cannot")]
)
def test_a_map_takes_only_a_free_and_plain_name(in_world, new, reason):
    editor, offset = in_world(marked("cellar"))
    with pytest.raises(UsageError, match=reason):
        editor.name_at(offset).rename(new)


def test_a_missing_map_is_renamed_in_the_text_alone(in_world):
    editor, offset = in_world(marked("attic"))
    name = editor.name_at(offset)
    assert (name.definitions, name.file_rename("roof")) == ([], [])
    assert apply_edits(HALL, name.rename("roof")) == HALL.replace("attic", "roof")


def test_links_lead_to_the_maps_that_exist(in_world):
    links = [(read(link.span), link.file) for link in in_world(marked("x"))[0].links()]
    assert links == [("cellar", "cellar.pacman"), ("cellar.pacman", "cellar.pacman")]


def test_the_outline():
    editor = loaded(HALL, "pacman").document.editor
    *options, maze = editor.symbols()
    assert [(each.name, each.detail) for each in options[-2:]] == [
        ("mapchange 1", "attic"),
        ("mapchange 2", "cellar.pacman"),
    ]
    assert (maze.detail, [child.name for child in maze.children]) == (
        "9 x 3",
        ["zone point 0", "zone point 1"],
    )
    assert "\n".join(map(read, editor.folds())) + "\n" == HALL
    hints = [(HALL[: hint.offset].rpartition("=")[2], hint.text) for hint in editor.hints()]
    assert hints == [("cellar", "zone 0"), ("attic", "zone 1"), ("cellar.pacman", "zone 2, unused")]


def test_tokens_colour_tiles_by_kind():
    text = "x=9\nmapchange=a\nMAPSTART\n##R*F+ gG-0?"
    tokens = [(text[start:end], kind) for start, end, kind in loaded(text, "pacman").document.editor.tokens()]
    assert tokens == [
        *[("x", Kind.PROPERTY), ("9", Kind.NUMBER), ("mapchange", Kind.PROPERTY), ("a", Kind.FILE)],
        *[("MAPSTART", Kind.KEYWORD), ("##", Kind.SOLID), ("R", Kind.START), ("*F+", Kind.ITEM)],
        *[(" ", Kind.OPEN), ("gG", Kind.HAZARD), ("-", Kind.OPEN), ("0", Kind.EXIT)],
    ]


def test_a_level_can_be_shrunk_to_its_map():
    text = HALL.replace("x=9", "x=30")
    [fix] = loaded(text, "pacman").document.editor.rewrites(0)
    assert apply_edits(text, fix.edits) == HALL
    assert list(loaded(HALL, "pacman").document.editor.rewrites(0)) == []


@given(jumbles)
def test_everything_works_in_any_half_typed_file(text):
    check_promises(loaded(text, "pacman"))
