"""A `levelsmith.toml` of an earlier release still opens, and `--fix` brings it up to date."""

import json

import pytest

from tests.support import run

LEVEL = "Map\n  s1 .  f1\nEndOfMap\n"
CAVE = '[formats.cave]\nkind = "grid"\ntiles."." = {}\n'
DOTTED = '[formats]\na.kind = "grid"\na.tiles."." = {}\n'


@pytest.mark.parametrize(
    ("old", "new"),
    [
        (f"{CAVE}headroom = true\njump = [1, 2]\n", f"{CAVE}jump = [1, 2]\n"),
        ("# Ours\n[rooms]\n\n  headroom=false", "# Ours\n[rooms]\n\n"),
        ("[rooms]\r\n'headroom' = true\r\n\r\n# End\r\n", "[rooms]\r\n\r\n# End\r\n"),
        (f"{CAVE}  headroom = true  # ask Ann\n", f"{CAVE}  # ask Ann\n"),
        (f"{CAVE}headroom = true  # a platformer needs room overhead to jump a gap\n", CAVE),
        ('rooms . headroom = true\nexclude = ["a"]\n', 'exclude = ["a"]\n'),
        (f"{DOTTED}a.headroom = true\n", DOTTED),
        ("rooms = { headroom = true, jump = [1, 2] }\n", "rooms = { jump = [1, 2] }\n"),
        ("rooms = { jump = [1, 2], headroom = true }  # a\n", "rooms = { jump = [1, 2] }  # a\n"),
        ("rooms = { headroom = true }\n", "rooms = { }\n"),
        ("\ufeff[rooms]\nheadroom = true\n", "\ufeff[rooms]\n"),
        (f"{CAVE}headroom = true\n[rooms]\nheadroom = false\n", f"{CAVE}[rooms]\n"),
    ],
)
def test_fix_removes_headroom_and_keeps_the_rest(folder, old, new):
    here = folder({"levelsmith.toml": old, "a.blockcode": LEVEL, "deep/b.blockcode": LEVEL})
    result = run("check", "--strict", "--output-format", "json")
    found = json.loads(result.out)
    assert (result.code, len(found)) == (0, old.count("headroom"))
    for each in found:
        line = old.splitlines()[each["start"]["line"] - 1]
        assert line[each["start"]["column"] - 1 : each["end"]["column"] - 1].strip("'") == "headroom"
        assert (each["file"], each["rule"], each["severity"]) == ("levelsmith.toml", "obsolete-key", "info")
    assert run("check", "--fix").err == f"Checked 2 files: no problems. Fixed {len(found)}.\n"
    assert (here / "levelsmith.toml").read_bytes().decode() == new


def test_only_fix_changes_the_file_and_the_note_can_be_ignored(folder):
    old = "[rooms]\nheadroom = true\n"
    here = folder({"levelsmith.toml": old, "a.blockcode": LEVEL})
    shown = run("check", "--diff")
    assert (shown.code, shown.out.splitlines()[-1]) == (1, "-headroom = true")
    assert "obsolete-key" in run("check", "--output-format", "sarif").out
    assert run("check", "--fix", "--ignore", "obsolete-key").err == "Checked 1 file: no problems.\n"
    assert (here / "levelsmith.toml").read_text() == old


def test_a_tile_or_a_format_may_be_called_headroom(folder):
    table = '[formats.headroom]\nkind = "grid"\ncells = "words"\ntiles.headroom = { kind = "solid" }\n'
    folder({"levelsmith.toml": table, "a.blockcode": LEVEL})
    assert run("check").err == "Checked 1 file: no problems.\n"
