"""The summary of `check` counts the levels that were read but not judged."""

import pytest

import levelsmith
from levelsmith.project.workspace import Workspace
from levelsmith.tasks import linter
from tests.support import EXAMPLES, example_files, run

TABLE = """
[formats.cave]
kind = "grid"
files = ["*.cave"]
{keys}

[formats.cave.tiles]
"." = {{ name = "floor" }}
"@" = {{ name = "player", kind = "start" }}
"$" = {{ name = "gold", kind = "item" }}
"""
WALK = 'movement = "walk"'
PROGRAM = 'Format "cave"\nSize 3 By 1 Of floor\nReplacePoint floor {} EndOfLine\n'


@pytest.mark.parametrize(
    ("keys", "name", "text", "reason"),
    [
        ("", "a.cave", "@.$", "no movement"),
        (WALK, "a.cave", "@..", "nothing to win"),
        (WALK + '\ngoal = "items"', "a.cave", "@..", "nothing to win"),
        (WALK + '\ngoal = "targets"', "a.cave", "@.$", "nothing to win"),
        (WALK + '\ngoal = "right-edge"', "a.cave", "@..", None),
        (WALK, "a.cave", "@.$", None),
        ("", "lvl01.weaver.csv", "s,1\n1,1\n", "nothing to win"),
        ("", "a.blockcode", PROGRAM.format("player gold"), "no movement"),
        (WALK, "a.blockcode", PROGRAM.format("player"), "nothing to win"),
        (WALK, "a.blockcode", PROGRAM.format("player gold"), None),
    ],
)
def test_a_level_without_a_verdict_is_never_a_bare_pass(folder, keys, name, text, reason):
    folder({"levelsmith.toml": TABLE.format(keys=keys), name: text})
    result = run("check", "--strict")
    remark = f" 1 level was read but not judged ({reason})." if reason else ""
    assert (result.code, result.err) == (0, f"Checked 1 file: no problems.{remark}\n")
    assert (levelsmith.load(name).generate(0).playable is None) == bool(reason)


@pytest.mark.parametrize("jobs", [1, 2])
def test_each_readable_level_of_a_collection_counts_with_any_number_of_workers(folder, jobs):
    text = "\n\n".join([f"@{'.' * jobs}", "@.$", "@...", "@.?", "@$"])
    path = folder({"levelsmith.toml": TABLE.format(keys=f"{WALK}\nmany = true"), "a.cave": text}) / "a.cave"
    file = Workspace().open(path)
    assert [each.rule.name for each in linter.check(file, linter.Selection(jobs=jobs))] == ["unknown-tile"]
    assert list(file.document.unjudged()) == ["nothing to win"] * 2


@pytest.mark.parametrize(("kind", "reasons"), [("open", ["nothing to win"]), ("item", [])])
def test_rooms_that_are_won_by_items_need_one(folder, kind, reasons):
    table = f'[rooms]\ngoal = "items"\ntiles."$" = {{ kind = "{kind}" }}\n'
    rooms = (EXAMPLES / "rooms" / "tomb.rooms").read_bytes()
    document = Workspace().open(folder({"levelsmith.toml": table, "a.rooms": rooms}) / "a.rooms").document
    assert list(document.unjudged()) == reasons
    assert document.generate(1).is_judged == (not reasons)


@pytest.mark.parametrize(("row", "reasons"), [("#r g#", ["nothing to win"]), ("#r*g#", []), ("#r?g#", [])])
def test_a_readable_pacman_map_needs_food(folder, row, reasons):
    path = folder({"a.pacman": f"x=5\ny=3\nMAPSTART\n#####\n{row}\n#####\n"}) / "a.pacman"
    assert list(Workspace().open(path).document.unjudged()) == reasons


def test_the_files_add_up(folder):
    plain = TABLE.format(keys="many = true")
    folder({"a/levelsmith.toml": plain, "a/a.cave": "@.\n\n.@"})
    folder({"b/levelsmith.toml": TABLE.format(keys=WALK), "b/b.cave": "@."})
    assert run("check").err.endswith(" 3 levels were read but not judged (no movement; nothing to win).\n")


@pytest.mark.parametrize("path", example_files(), ids=lambda path: str(path.relative_to(EXAMPLES)))
def test_the_summary_and_the_level_agree(path):
    document = Workspace().open(path).document
    assert document.generate(0).is_judged == (not list(document.unjudged()))
