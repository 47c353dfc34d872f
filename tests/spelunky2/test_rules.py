"""Each mistake gives one finding, and the oddities of real files give no error."""

import pytest

import levelsmith
from tests.spelunky2.files import CODES, OPEN, WALL, area, found, found_in, level, rows
from tests.support import mended, report, rules

ROOM = rows()
DUAL = rows(fill=f"{OPEN} {WALL}")
SLASH = "\\?chain_ceiling /\n"


def side(body=ROOM, above=""):
    return level("side", body, codes=above + CODES)


MISTAKES = {
    "long code": ("syntax-error", side(rows("00^0000000"), "\\?spikes ^^\n")),
    "no gap before the code": ("syntax-error", side(rows("00^0000000"), "\\?spikes^\n")),
    "no-break space": ("syntax-error", side(rows("00^0000000"), "\\?spikes\xa0^\n")),
    "no backslash": ("syntax-error", side(rows("00^0000000"), "?spikes ^\n")),
    "unknown prefix": ("syntax-error", side(rows("00^0000000"), "\\#spikes ^\n")),
    "blank after the prefix": ("syntax-error", side(rows("00^0000000"), "\\? spikes ^\n")),
    "capitals": ("not-portable", side(rows("00^0000000"), "\\?Spikes ^\n")),
    "capitals in a header": ("not-portable", level("Side", ROOM)),
    "first row as a comment": ("wrong-room-size", side(rows("//00000000"), SLASH)),
    "middle row as a comment": ("wrong-room-size", side(rows(OPEN, OPEN, "//00000000"), SLASH)),
    "row of a mod's room as a comment": (
        "wrong-room-size",
        level("my_room", "000\n//1\n", codes=SLASH + CODES),
    ),
    "no code": ("syntax-error", side(above="\\?spikes // sharp\n")),
    "no name": ("syntax-error", side(above="\\-\n")),
    "two chances": ("syntax-error", side(above="\\+bat 1, 2\n")),
    "chances without commas": ("syntax-error", side(above="\\%trap 1 2 3 4\n")),
    "half a size": ("syntax-error", side(above="\\-size 4\n")),
    "size with a cross": ("syntax-error", side(above="\\-size 4x4\n")),
    "decimal": ("syntax-error", side(above="\\-mount_chance 1.5\n")),
    "other digits": ("syntax-error", side(above="\\-mount_chance \u0663\n")),
    "no header": ("syntax-error", f"{CODES}\n{ROOM}\n\\!flip\n{ROOM}"),
    "words after a header": ("syntax-error", level("side caves", ROOM)),
    "two flags on a line": ("syntax-error", side(f"\\!flip rare\n{ROOM}")),
    "late code": ("syntax-error", side("\\?spikes ^\n" + rows("00^0000000"))),
    "early flag": ("syntax-error", side(above="\\!flip\n")),
    "ten digits": ("invalid-value", side(above="\\+bat 1234567890\n")),
    "no size": ("invalid-value", area("\\-size 0 0\n" + CODES)),
    "huge size": ("too-large", area("\\-size 999999999 999999999\n" + CODES)),
    "far setroom": ("too-large", level("setroom5000_5000", ROOM)),
    "long row": ("wrong-room-size", side(rows(OPEN, OPEN + "0"))),
    "blank in a row": ("wrong-room-size", side(rows("00000 00000"))),
    "no-break space after a row": ("wrong-room-size", side(rows(OPEN + "\xa0"))),
    "short back row": ("wrong-room-size", side("\\!dual\n" + DUAL[:-2] + "\n")),
    "one row without its back": ("wrong-room-size", side("\\!dual\n" + DUAL[:-12] + "\n")),
    "tab between layers": ("wrong-room-size", side("\\!dual\n" + DUAL.replace(" ", "\t", 1))),
    "seven rows": ("wrong-room-size", side(rows(height=7))),
    "touching rooms": ("wrong-room-size", side(ROOM + ROOM)),
    "narrow room": ("wrong-room-size", side(rows(fill="000000000"))),
    "flag without a backslash": ("wrong-room-size", side(f"!flip\n{ROOM}")),
    "prose": ("wrong-room-size", side(f"my best room\n\n{ROOM}")),
    "two words of prose": ("wrong-room-size", side(f"my room\n\n{ROOM}")),
    "one word of prose": ("wrong-room-size", side(f"TODO\n\n{ROOM}")),
    "ragged room of a mod": ("wrong-room-size", level("my_room", "000\n0000\n000\n")),
    "misspelt dual": ("unknown-flag", side(f"\\!daul\n{DUAL}")),
    "unknown flag": ("unknown-flag", side(f"\\!zzz\n{ROOM}")),
    "no dual flag": ("dual-mismatch", side(DUAL)),
    "no back layer": ("dual-mismatch", side(f"\\!dual\n{ROOM}")),
    "cut in halves": ("split-room", side(rows(height=4) + "\n" + rows(height=4))),
    "cut 3 and 5 by a comment": ("split-room", side(rows(height=3) + "// here\n" + rows(height=5))),
    "dual room cut": ("split-room", side("\\!dual\n" + DUAL[:44] + " \t\n" + DUAL[44:])),
    "code bound twice": ("duplicate-tile-code", side(above="\\?icefloor 1\n")),
    "repeated header": ("duplicate-section", level("side", ROOM, "side", ROOM)),
    "unknown setting": ("unknown-setting", side(above="\\-liquid_gravty 1.5\n")),
    "purge below the last row": ("dangling-flag", side(f"{ROOM}\\!purge")),
    "flag above a blank line": ("dangling-flag", side(f"\\!flip\n\n{ROOM}")),
    "empty section": ("empty-section", level("shop", "", "side", ROOM)),
    "exit without a door": ("missing-door", level("exit", ROOM)),
    "back door": ("missing-door", level("entrance", rows("D" * 10), codes=CODES + "\\?door2 D\n")),
    "walled side": ("blocked-opening", level("path_normal", rows(fill="1000000000"))),
    "floor under a drop": ("blocked-opening", level("path_drop", rows(height=7) + WALL)),
    "ceiling over a landing": ("blocked-opening", level("exit_notop", rows(WALL, "0000900000"))),
    "code outside Windows-1252": ("wrong-encoding", side(rows("★" * 10), "\\?spikes ★\n")),
    "code lost in an editor": ("wrong-encoding", side(rows("\ufffd" * 10), "\\?spikes \ufffd\n")),
}


@pytest.mark.parametrize("name", MISTAKES)
def test_one_mistake_gives_one_finding(name):
    rule, text = MISTAKES[name]
    assert rules(text, "spelunky2") == [rule]


def test_the_printed_findings(snapshot):
    assert (
        "\n".join(f"# {name}\n{report(text, 'spelunky2')}" for name, (_, text) in MISTAKES.items())
        == snapshot
    )


@pytest.mark.parametrize(
    "name",
    [
        *("no backslash", "blank after the prefix", "capitals", "tab between layers", "misspelt dual"),
        *("flag without a backslash", "no dual flag", "no back layer", "cut in halves", "dual room cut"),
        "unknown setting",
    ],
)
@pytest.mark.parametrize("newline", ["\n", "\r\n"])
def test_a_quick_fix_leaves_nothing_to_find(name, newline):
    rule, text = MISTAKES[name]
    assert found(mended(text.replace("\n", newline), "spelunky2", rule)) == []


SOUND = {
    "banner touching the last row": level("side", ROOM + "/" * 80 + "\n", "shop", "/" * 80 + "\n" + ROOM),
    "header touching the last row": side(f"{ROOM}\\.shop\n{ROOM}"),
    "flag touching the last row": side(f"{ROOM}\\!flip\n{ROOM}"),
    "comment below a flag": side(f"// a\n\\!flip // b\n// c\n{ROOM}"),
    "blank lines with whitespace": side(f"{ROOM} \t \n{ROOM}\t\n"),
    "blanks round rows": side(rows(fill=f"\t{OPEN}  ")),
    "two characters for one name": side(rows("xxxxxyyyyy"), "\\?spikes x\n\\?spikes y\n"),
    "punctuation as codes": side(
        rows("0/\\%?#0//0", "\\000000000", "/000000000", ".-+!000000"),
        "".join(f"\\?thing\t{code}\t// note\n" for code in "/\\%?#.-+!"),
    ),
    "comment touching a code": side(rows("x" * 10), "\\?thing x// note\n"),
    "values": side(above="\\-liquid_gravity -10.0\n\\-size\t4\t4\n\\+bat 1,2 , 3,\t4\n\\%trap 0\n"),
    "setrooms outside the size": level("setroom0-0", ROOM, "setroom9-7", ROOM, codes="\\-size 1 1\n" + CODES),
    "overhanging chunk": level("side", rows(height=7) + "0000000006\n", "chunk_air", "11111\n" * 3),
    "a mod's own size": level("my_room", "000\n111\n\n0\n"),
    "ignored room": level("exit", "\\!ignore\n\\!dual\n@@@\n@\n"),
    "ignored room that is cut": side("\\!ignore\n" + rows(height=4) + "\n" + rows(height=4)),
    "chunk_door as the door": level("exit", rows("8" + OPEN[1:]), codes=CODES + "\\?chunk_door 8\n"),
    "walled room off the route": side(rows(fill=WALL)),
    "walled sides of a shaft": level("path_drop_notop", rows(fill="1110000111")),
    "gap by chance": level("path_drop", rows(height=7) + "1111211111", codes=CODES + "\\?floor%50 2\n"),
    "gap by adjacent_floor": level("path_notop", rows("111Y111111"), codes=CODES + "\\?adjacent_floor Y\n"),
    "gap by a chunk": level("path_drop", rows(height=6) + "0060000000\n" + WALL),
    "names of a mod": level(
        *("My_Room", "abcd\n", " my.room#2", "0\n"),
        codes="\\?my_Tile a\n\\?lua-tile%5%Other.one b\n\\?floor%100 c\n\\?50%off d\n\\+Big-Bat +3\n" + CODES,
    ),
    "back row that starts with slashes": side("\\!dual\n" + rows(fill=f"{OPEN} //00000000"), SLASH),
    "banner as wide as a whole room": side("//////////\n" + ROOM, SLASH),
    "comment as wide as a mod's room": level("my_room", "//a\n000\n", codes=SLASH + CODES),
    "silenced": level("exit", "// levelsmith: ignore missing-door\n" + ROOM),
}


@pytest.mark.parametrize("name", SOUND)
def test_an_oddity_that_is_no_mistake(name):
    assert found(SOUND[name]) == []


@pytest.mark.parametrize(
    ("name", "width", "height"),
    [
        *(("chunk_air", 5, 3), ("chunk_door", 6, 3), ("cache", 5, 5), ("machine_wideroom_path", 20, 8)),
        *(("coffin_frog", 10, 16), ("feeling_tomb", 20, 16), ("shop_attic", 10, 8), ("vlad_drill", 10, 8)),
    ],
)
def test_a_section_has_its_size(name, width, height):
    assert found(level(name, rows(fill="0" * width, height=height))) == []
    assert found(level(name, rows(fill="0" * width, height=height + 1))) == [("wrong-room-size", 6)]


def test_a_chance_tile_that_is_solid_either_way_blocks():
    text = level("path_drop", rows(height=7) + "1111Z11111", codes=CODES + "\\?floor_hard%50%floor Z\n")
    assert found(text) == [("blocked-opening", 14)]


def test_a_tile_that_is_certain_blocks():
    text = level("path_drop", rows(height=7) + "1111Z11111", codes=CODES + "\\?floor%100 Z\n")
    assert found(text) == [("blocked-opening", 14)]


DOOR = "0000900000"
CLOSED_ABOVE, CLOSED_BELOW = rows(WALL, DOOR), rows(DOOR, height=7) + WALL + "\n"


@pytest.mark.parametrize("name", ["sunkencityarea", "EggplantArea", "duat", "hundun", "challenge_sun"])
def test_the_ends_of_an_upward_route_open_the_other_way(folder, name):
    upward = area(entrance_drop=CLOSED_BELOW, exit_notop=CLOSED_ABOVE, path_drop=CLOSED_ABOVE)
    downward = area(entrance_drop=CLOSED_ABOVE, exit_notop=CLOSED_BELOW, path_notop=CLOSED_BELOW)
    folder({f"up/{name}.lvl": upward, f"down/{name}.lvl": downward, "junglearea.lvl": upward})
    assert found_in(f"up/{name}.lvl") == []
    assert [each.message for each in levelsmith.load(f"down/{name}.lvl").check()] == [
        "entrance_drop 1 is solid along its top edge",
        "exit_notop 1 is solid along its bottom edge",
    ]
    assert found_in("junglearea.lvl") == [("blocked-opening", "warning")] * 2


def test_the_base_camp_may_leave_sections_to_its_other_files(folder):
    folder({"basecamp.lvl": level("setroom0-0", ROOM, "setroom0-1", "// Set elsewhere\n")})
    assert found_in("basecamp.lvl") == []


def test_an_ignored_room_still_has_its_flags_checked():
    assert found(side(f"\\!ignore\n\\!flipp\n{ROOM}")) == [("unknown-flag", 7)]


def test_an_undeclared_tile_may_be_the_door():
    assert "missing-door" not in rules(level("exit", rows("0000@00000")), "spelunky2")


def test_one_enormous_line_is_one_finding():
    (finding,) = levelsmith.parse(side("@#" * 600_000), "spelunky2").check()
    assert finding.rule == "too-large"
