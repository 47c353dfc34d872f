"""Tile codes from the files beside a level, and how a file is saved."""

import pytest

import levelsmith
from tests.spelunky2.files import CODES, document, found_in, level, rows
from tests.support import run

ERROR = [("unknown-tile", "error")]
MISSING = ("missing-parent-file", "info")


def using(character, codes=CODES):
    return level("side", rows(character + "0" * 9), codes=codes)


@pytest.mark.parametrize(
    ("name", "parents"),
    [
        ("blackmarket", ["junglearea"]),
        ("Vladscastle", ["volcanoarea"]),
        ("lakeoffire", ["tidepoolarea"]),
        ("ending_hard", ["ending"]),
        ("beehive", ["templearea", "junglearea"]),
        ("challenge_moon", ["junglearea", "volcanoarea"]),
        ("challenge_star", ["tidepoolarea", "templearea"]),
        ("challenge_sun", ["sunkencityarea"]),
        ("hallofushabti", ["babylonarea"]),
        ("babylonarea_1-1", ["babylonarea"]),
        ("palaceofpleasure", ["babylonarea"]),
        ("mine", []),
    ],
)
def test_a_later_parent_wins(folder, name, parents):
    files = {f"{each.upper()}.LVL": f"\\?from_{each} @\n" for each in ("generic", *parents)}
    folder({**files, f"{name}.lvl": using("@")})
    assert found_in(f"{name}.lvl") == []
    assert document(f"{name}.lvl").file.codes["@"].name == f"from_{['generic', *parents][-1]}"


def test_a_file_that_is_no_parent_gives_nothing(folder):
    folder({"generic.lvl": CODES, "junglearea.lvl": "\\?vine @\n", "mine.lvl": using("@")})
    assert found_in("mine.lvl") == ERROR


def test_the_base_camp_has_neither_generic_nor_implicit_codes(folder):
    files = {"generic.lvl": "\\?vine @\n", "basecamp.lvl": using("4"), "basecamp_garden.lvl": using("@", "")}
    folder(files)
    assert found_in("basecamp.lvl") == found_in("basecamp_garden.lvl") == ERROR


def test_generic_misses_no_parent(folder):
    folder({"generic.lvl": level("side", rows("146=t0000@"))})
    assert found_in("generic.lvl") == ERROR


def test_without_generic_its_characters_pass_with_one_note(folder):
    known = "012XYZLPD/+GutO7x|fKkl.;:W$%#&S\\?'J"
    folder({"a.lvl": level("my_room", f"{known}\n{known}\n", codes=""), "b.lvl": using("@")})
    assert found_in("a.lvl") == [MISSING]
    assert found_in("b.lvl") == [("unknown-tile", "warning"), MISSING]
    assert run("generate", "b.lvl").code == 0


def test_a_parent_s_mistakes_stay_in_the_parent(folder):
    folder({"generic.lvl": "\\?Vine @\nwhat\n\\.side\n00\n", "mine.lvl": using("@")})
    assert found_in("mine.lvl") == []


@pytest.mark.parametrize("place", ["game", "game/Data/Levels"])
def test_the_game_s_files_stand_in_for_a_missing_parent(folder, place):
    config = '[spelunky2]\ngame-files = "game"\n'
    files = {f"{place}/generic.lvl": "\\?vine @\n", "mod/a.lvl": using("@"), "mod/b.lvl": using("X")}
    folder({"levelsmith.toml": config, **files})
    assert (found_in("mod/a.lvl"), found_in("mod/b.lvl")) == ([], ERROR)
    folder({"mod/generic.lvl": "\\?floor_hard X\n"})
    assert (found_in("mod/a.lvl"), found_in("mod/b.lvl")) == (ERROR, [])


def test_a_wrong_place_for_the_game_s_files_is_named(folder):
    folder({"levelsmith.toml": '[spelunky2]\ngame-files = "nowhere"\n', "a.lvl": using("X")})
    (finding,) = levelsmith.load("a.lvl").check()
    assert "`nowhere`" in finding.message


@pytest.mark.parametrize("code", "€çÿ")
def test_a_code_beyond_ascii_needs_windows_1252(folder, code):
    text = using(code, f"{CODES}\\?vine {code}\n")
    folder({"right.lvl": text.encode("cp1252"), "wrong.lvl": text})
    assert found_in("right.lvl") == []
    (finding,) = levelsmith.load("wrong.lvl").check()
    assert (finding.rule, finding.start.line, finding.fix) == ("wrong-encoding", 4, None)
    assert "UTF-8" in finding.message
    assert levelsmith.load("wrong.lvl").generate(seed=0).cells[0][0] == code


def test_an_inherited_code_beyond_ascii_needs_it_too(folder):
    folder({"generic.lvl": "\\?vine ç\n".encode("cp1252"), "mine.lvl": using("ç")})
    assert found_in("mine.lvl") == [("wrong-encoding", "error")]


def test_a_comment_may_hold_anything(folder):
    folder({"mine.lvl": "// Café ★\n" + using("1")})
    assert found_in("mine.lvl") == []


@pytest.mark.parametrize(("encoding", "severity"), [("utf-8-sig", "info"), ("utf-16", "warning")])
def test_a_byte_order_mark_is_not_portable(folder, encoding, severity):
    folder({"mine.lvl": using("1").encode(encoding)})
    assert found_in("mine.lvl") == [("not-portable", severity)]


@pytest.mark.parametrize("encoding", ["cp1252", "utf-8"])
@pytest.mark.parametrize("command", [("check", "--fix"), ("fmt",)])
def test_rewriting_keeps_the_encoding(folder, encoding, command):
    text = "\\?vine  ç\r\n\\.my_room\r\n\\!dual\r\nç1\t1ç\r\n"
    path = folder({"mine.lvl": text.encode(encoding)}) / "mine.lvl"
    run(*command, "mine.lvl")
    assert path.read_bytes() == (
        text.replace("  ", " ") if "fmt" in command else text.replace("\t", " ")
    ).encode(encoding)


def test_another_game_s_lvl_is_left_alone(folder):
    folder({"other.lvl": "[level]\nname=1.2\n", "mine.lvl": using("1")})
    assert "Checked 1 file" in run("check").err
