"""Tests how `levelsmith.toml` is found and read."""

import pytest

from tests.cli.test_check import GOOD, IDLE, found
from tests.support import run

TOO_LONG = "a number has more than the limit of 9 digits"
ENCODINGS = 'write "cp1251" for Cyrillic, "cp932" for Shift-JIS or "utf-16-le"'
RISKY = "Map\ns1 1 f1\nEndOfMap\nFill 1 Rock Percent 10 EndOfLine\n"


def test_the_nearest_applies_unless_one_is_named(folder):
    folder(
        {
            "levelsmith.toml": 'check.ignore = ["no-effect"]',
            "a/x.blockcode": IDLE,
            "b/x.blockcode": IDLE,
            "b/levelsmith.toml": "",
        }
    )
    assert found() == [("b/x.blockcode", "no-effect")]
    assert found("--config", "levelsmith.toml") == []


def test_patterns(folder):
    config = """
        exclude = ["old/**"]
        [files]
        "maps/*.dat" = "blockcode"
        [check]
        per-file-ignores = { "drafts/*" = ["no-effect"] }
    """
    files = ("old/a.blockcode", "maps/a.DAT", "other/a.dat", "drafts/a.blockcode")
    folder({"levelsmith.toml": config.encode("utf-16"), **dict.fromkeys(files, IDLE)})
    assert found() == [("maps/a.DAT", "no-effect")]
    assert found("old/a.blockcode") == [("old/a.blockcode", "no-effect")]


@pytest.mark.parametrize(
    ("setting", "warns"),
    [("", True), ("min-playable = 0.8", False), ("min-playable = 0.95", True), ("seeds = 5", False)],
)
def test_sampling(folder, setting, warns):
    folder({"levelsmith.toml": f"[check]\n{setting}", "a.blockcode": RISKY})
    assert found() == ([("a.blockcode", "unplayable")] if warns else [])


@pytest.mark.parametrize(
    ("config", "message"),
    [
        ("exclud = []", "1: exclud: unknown key; did you mean exclude?"),
        ("seeds = 5", "1: seeds: unknown key here; it belongs under [check]"),
        (
            "# min_playable\n[check]\nmin_playable = 1",
            "3: check.min_playable: unknown key; did you mean min-playable?",
        ),
        ('[check]\nseeds = "5"', "2: check.seeds: must be a whole number"),
        ("[check]\nseeds = true", "2: check.seeds: must be a whole number"),
        ("[check]\nseeds = 0", "2: check.seeds: must be from 1 to 999,999,999"),
        ("[check]\nmin-playable = 95", "2: check.min-playable: must be a share from 0 to 1, such as 0.95"),
        ("[check]\nmin-playable = nan", "2: check.min-playable: must be a share from 0 to 1, such as 0.95"),
        ('[check]\nignore = "no-effect"', "2: check.ignore: must be a list in [ ]"),
        ("[check]\nignore = [3]", "2: check.ignore: must be text in quotes"),
        (
            '[check]\nignore = ["no-efect"]',
            "2: check.ignore: no rule is named `no-efect`; did you mean no-effect?",
        ),
        ('check.per-file-ignores = { a = "b" }', "1: check.per-file-ignores.a: must be a list in [ ]"),
        ('[files]\na = "pathry"', "2: files.a: no format is named `pathry`; did you mean pathery?"),
        pytest.param(f"\n[check]\nseeds = {'9' * 5000}", f"3: check.seeds: {TOO_LONG}", id="5,000 digits"),
        pytest.param(
            f"[rooms]\njump = [0x{'f' * 5000}, 1]", f"2: rooms.jump: {TOO_LONG}", id="in hexadecimal"
        ),
        ('encoding = "base64"', f"1: encoding: no encoding is named `base64`; {ENCODINGS}"),
        ('encoding = ""', f"1: encoding: no encoding is named ``; {ENCODINGS}"),
        ("check = 1", "1: check: must be a table"),
        (
            "\n[check",
            "2: not valid TOML: Expected ']' at the end of a table declaration (at end of document)",
        ),
    ],
)
def test_a_mistake_is_named_with_its_line(folder, config, message):
    folder({"levelsmith.toml": config, "a.blockcode": GOOD})
    result = run("check")
    assert result.code == 2
    assert result.err.endswith(f"levelsmith.toml:{message}\n")


@pytest.mark.parametrize(
    ("config", "cause"),
    [
        ('encoding =\xa0"cp1251"', "there is a no-break space (U+00A0) here"),
        ("encoding = \u201ccp1251\u201d", "there is a curly quote (U+201C) here"),
        ("```toml\n[check]\n```", "delete the lines of backticks"),
        ("// Mine\n[check]", "a comment starts with #"),
        ('encoding: "cp1251"', "write = between a key and its value"),
        ("encoding = cp1251\n", "put text in quotes"),
        ("exclude = [old/**]", "put text in quotes"),
        ("[formats.a]\ncollect = True\n", "write true and false in lower case"),
        ("[check]\nmin-playable = 0,95\n", "write a number with a point"),
        ('exclude = ["old\\maps"]', "write / between folders"),
        ('exclude = ["C:\\Users"]', "write / between folders"),
        ('[formats.a.tiles]\n@ = "start"', "put a key that is not a word in quotes"),
    ],
)
def test_what_is_not_toml_gets_its_likely_cause(folder, config, cause):
    folder({"levelsmith.toml": config, "a.blockcode": GOOD})
    assert f"; {cause}" in run("check").err


@pytest.mark.parametrize("line_end", ["\n", "\r\n", "\r"])
def test_any_line_end_and_a_backslash_that_toml_takes_for_an_escape(folder, line_end):
    config = f'# Windows spells it so.{line_end}exclude = ["maps\\test", "maps\\new"]{line_end}'
    names = ["maps/test/a.blockcode", "maps/new/a.blockcode", "maps/a.blockcode"]
    folder({"levelsmith.toml": config, **dict.fromkeys(names, GOOD)})
    assert run("check").err == "Checked 1 file: no problems.\n"
