"""`levelsmith new` for the built-in formats, and what it refuses."""

import os
import shutil

import pytest

import levelsmith
from levelsmith.formats import table
from levelsmith.project.workspace import Workspace
from levelsmith.tasks.offers import offers
from tests.support import EXAMPLES, run

ENDINGS = [
    (each.name, suffix) for each in table.FORMATS for suffix in each.suffixes if suffix[-5:] != ".xlsx"
]
WON = {"blockcode", "pathery", "rooms", "puzzlescript", "pacman", "sokoban"}


def assert_sound(*paths):
    checked = run("check", "--strict", *paths)
    assert (checked.code, checked.out.count("[")) == (0, 0), checked.out + checked.err
    assert run("fmt", "--check", *paths).code == 0


def refusal(root, *arguments):
    before = sorted(root.rglob("*"))
    result = run("new", *arguments)
    assert (result.code, sorted(root.rglob("*"))) == (2, before), result.err
    assert "internal error" not in result.err
    return result.err


@pytest.mark.parametrize(("format", "ending"), ENDINGS)
def test_each_ending_gives_a_sound_level_that_a_walk_finds(folder, format, ending):
    folder({})
    name = f"deep/er/old_keep{ending}"
    assert f"of the format {format}." in run("new", name).err
    assert_sound(name)
    assert "Checked 1 file" in (walked := run("check")).out + walked.err
    document = levelsmith.load(name)
    assert {document.generate(seed).playable for seed in range(5)} <= (
        {True} if format in WON else {True, None}
    )


@pytest.mark.parametrize("ending", [".blockcode", ".pathery", ".xsb", ".slc", ".pzs"])
def test_the_name_comes_from_the_file_and_stays_text(folder, ending):
    root, name = folder({}), f"größe (1.2) 'b'&{ending}"
    assert run("new", name).code == 0
    assert "Größe 1 2 b" in (root / name).read_text("utf-8")
    assert_sound(name)


def test_a_format_gives_its_ending_to_a_name_without_one(folder):
    root = folder({})
    assert "Wrote hall.pacman" in run("new", "hall", "--format", "PacMan").err
    assert "exists already" in refusal(root, "hall", "--format", "pacman")
    assert run("new", "yard.txt", "--format", "pacman").code == 0
    assert "Checked 2 files" in (walked := run("check")).out + walked.err


@pytest.mark.parametrize(
    ("arguments", "reason"),
    [
        (["kept.xsb"], "kept.xsb exists already"),
        (["KEPT.XSB"], "exists already"),
        (["sub"], "sub is a folder"),
        (["."], "is a folder"),
        (["kept.xsb/a.xsb"], "cannot make the folder"),
        ([".rooms"], "needs a name before its dot"),
        (["a\x1b[2J.xsb"], "a character that"),
        (["a" * 300 + ".xsb"], "cannot write"),
        (["notes.doc"], "End its name in .blockcode, .pathery"),
        (["a.doc", "--format", "rooms"], "For rooms, end its name in .rooms"),
        (["a.rooms", "--format", "sokoban"], "it would be read as rooms"),
        (["a", "--format", "sokobna"], "did you mean sokoban"),
        (["a.tmx"], "made in Tiled"),
        (["a.ldtk"], "made in LDtk"),
        (["a.tscn"], "made in Godot"),
        (["a.weaver.xlsx"], "spreadsheet program"),
        (["room.png"], "a picture"),
        (["a.rooms", "--set", "Drop"], "leave --set out"),
        (["kept.xsb", "--set", "Drop"], "has no sets"),
    ],
)
def test_a_refusal_says_why_and_writes_nothing(folder, arguments, reason):
    root = folder({"kept.xsb": "mine", "sub/a.txt": ""})
    assert reason in refusal(root, *arguments)
    assert (root / "kept.xsb").read_text() == "mine"


@pytest.mark.skipif(os.name == "nt" or os.geteuid() == 0, reason="needs a folder that cannot be written")
def test_a_read_only_folder_is_named(folder):
    root = folder({})
    (root / "locked").mkdir(0o555)
    assert "permission denied" in refusal(root, "locked/a.xsb")


def test_a_tab_joins_its_world_as_the_others_are_saved(folder):
    root = folder({"lvl01.weaver.csv": "\ufeffs;1\r\n1;1\r\n"})
    assert "put lvl02 in a cell" in run("new", "lvl02.weaver.csv").err
    assert (root / "lvl02.weaver.csv").read_bytes().startswith(b"\xef\xbb\xbf;1;1;1;1;1;\r\n")
    assert "there is already a level 2" in refusal(root, "level 2.weaver.csv")
    assert run("new", "npcs.weaver.csv").code == 0
    assert (root / "npcs.weaver.csv").read_text("utf-8-sig") == "id;name;text\n"


def test_a_new_warning_in_another_file_is_told(folder):
    folder({"lvl05.weaver.csv": "s,1\n"})
    assert "in lvl05.weaver.csv, the player cannot get to level 5" in run("new", "lvl01.weaver.csv").err


def test_a_file_that_would_break_another_is_not_made(folder):
    root = folder({"mod.lvl": "\\.cache\n" + "0X000\n" * 5})
    assert run("check").code == 0
    assert "it would break mod.lvl" in refusal(root, "generic.lvl")


@pytest.mark.parametrize("example", ["pacman", "pathery", "rooms", "sokoban", "spelunky2", "path"])
def test_the_offered_name_leaves_an_example_sound(folder, example):
    root = folder({}) / example
    shutil.copytree(EXAMPLES / example, root)
    (offer,) = (each for each in offers(root, Workspace()) if each.format == example)
    assert "warning" not in (made := run("new", root / offer.name)).err
    assert (made.code, run("check", "--strict", "--seeds", "5", root).code) == (0, 0)
