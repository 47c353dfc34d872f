"""Tests the `encoding` key, and the note on text whose encoding was guessed."""

import json
import shutil

import pytest

import levelsmith
from tests.cli.test_check import found
from tests.support import EXAMPLES, run

UNTIDY = 'name "{}"\nmap\ns1 f1\nendofmap\n'
TIDY = 'Name "{}"\nMap\n  s1 f1\nEndOfMap\n'
CASTLE = "Замок"


@pytest.mark.parametrize(
    ("key", "codec", "name"),
    [
        ("cp1251", "cp1251", CASTLE),
        ("Windows-1252", "cp1252", "Château"),
        ("Shift-JIS", "shift_jis", "お城、表"),
        ("utf-16", "utf-16-le", CASTLE),
        ("utf-16-be", "utf-16-be", CASTLE),
        ("cp1251", "utf-8", CASTLE),
        ("cp1251", "utf-16", CASTLE),
    ],
)
def test_it_is_read_and_written_in_the_named_encoding(folder, key, codec, name):
    home = folder(
        {"levelsmith.toml": f'encoding = "{key}"', "a.blockcode": UNTIDY.format(name).encode(codec)}
    )
    assert (levelsmith.load("a.blockcode").generate().name, found()) == (name, [])
    assert run("fmt").code == 0
    assert (home / "a.blockcode").read_bytes() == TIDY.format(name).encode(codec)


def test_a_guess_is_noted_and_fails_no_strict_run(folder):
    folder({"a.blockcode": TIDY.format(CASTLE).encode("cp1251"), "ascii.blockcode": TIDY.format("Castle")})
    [note] = json.loads(run("check", "--output-format", "json").out)
    assert (note["rule"], note["start"]["column"], note["end"]["column"]) == ("guessed-encoding", 7, 12)
    assert run("check", "--strict").code == 0
    assert found("--ignore", "guessed-encoding") == []


def test_neighbours_and_tables_of_queries_have_it_too(folder):
    folder(
        {
            "levelsmith.toml": 'encoding = "utf-16-le"',
            "lvl01.weaver.csv": "s,1,npc01\n",
            "npcs.weaver.csv": f"id,name,text\n1,{CASTLE},Hello\n".encode("utf-16-le"),
            "a.pacman": "x=2\ny=1\nMAPSTART\nr*\n",
            "ends.tsv": "from_x from_y to_x to_y\n0 0 1 0\n".encode("utf-16-le"),
        }
    )
    assert CASTLE in str(levelsmith.load("lvl01.weaver.csv").generate().details)
    assert run("route", "a.pacman", "--queries", "ends.tsv").out == "Length 1\n"


def test_the_configuration_may_be_saved_in_it(folder):
    config = f'encoding = "cp1251"\nfiles = {{ "{CASTLE}" = "blockcode" }}'
    folder({"levelsmith.toml": config.encode("cp1251"), CASTLE: TIDY.format("A")})
    assert run("check").err == "Checked 1 file: no problems.\n"


@pytest.mark.parametrize("config", ["", 'encoding = "cp1251"'])
def test_spelunky_2_is_always_windows_1252(folder, config):
    home = folder({"levelsmith.toml": config})
    level = home / shutil.copy(EXAMPLES / "spelunky2/dwellingarea.lvl", ".")
    level.write_bytes(level.read_bytes() + b"\n\\?treasure \xe7\n")
    assert not {"guessed-encoding", "wrong-encoding"} & {rule for _, rule in found()}
    assert run("check").err.startswith("Checked 1 file")


@pytest.mark.parametrize(
    ("name", "codec", "advice"),
    [
        ("a.blockcode", "utf-16-le", 'encoding = "utf-16-le"'),
        ("a.txt", "utf-16-be", 'encoding = "utf-16-be"'),
        ("a.blockcode", "cp932", 'encoding = "cp932"'),
    ],
)
def test_a_refusal_names_the_key(folder, name, codec, advice):
    folder({name: TIDY.format("お城、").encode(codec)})
    result = run("check", name)
    assert result.code == 2
    assert advice in result.err


def test_a_character_with_two_codes_is_never_respelt(folder):
    saved = UNTIDY.format("X").encode().replace(b"X", b"\x87\x90")
    home = folder({"levelsmith.toml": 'encoding = "cp932"', "a.blockcode": saved})
    assert (run("check").code, run("fmt").code, (home / "a.blockcode").read_bytes()) == (0, 2, saved)
