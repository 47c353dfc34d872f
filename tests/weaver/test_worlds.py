"""Which tabs make a world, and what they say to each other."""

import json

import pytest

from levelsmith.project.workspace import Workspace
from tests.support import run
from tests.weaver.worlds import NPC_HEADINGS, as_files, as_workbook, brief, findings, level

FORMS = {
    "marked": as_files,
    "download": lambda world: as_files(world, "Tides - part 2 - {}.csv"),
    "bare": lambda world: as_files(world, "{}.csv"),
    "workbook": lambda world: {"world.weaver.xlsx": as_workbook(world)},
}
ADA = [["id", "name", "text"], ["1", "Ada", "Hello"]]


def first_file(folder, form, world):
    files = FORMS[form](world)
    return folder(files) / next(iter(files))


@pytest.mark.parametrize("form", FORMS)
@pytest.mark.parametrize(
    ("fifth", "npcs", "colors"),
    [
        ("Level 5 - Beach", "NPC sheet", "Color Schemes"),
        ("lvl05 (old)", "npc_table", "colour"),
        ("LVL5_beach", "NPCs - all", "ColourPalettes"),
    ],
)
def test_a_name_may_go_on_after_its_key_word_or_number(folder, form, fifth, npcs, colors):
    world = {"lvl01": [["s", "1", "lvl05"]], fifth: [["s", "1", "npc01"]], npcs: ADA, colors: [["5", "#f00"]]}
    path = first_file(folder, form, world)
    assert findings(".") == []
    made = level(path, "--level", "5")
    assert (made["name"], made["details"]["colors"]) == (fifth, ["#ff0000"])
    assert made["details"]["npcs"][0]["name"] == "Ada"


@pytest.mark.parametrize("form", FORMS)
def test_an_exact_name_wins(folder, form):
    old = [["id", "name", "text"], ["1", "Eve", "Bye"]]
    world = {"lvl01": [["s", "1", "npc01"]], "lvl01 (old)": [["s", "1"]], "NPC backup": old, "npcs": ADA}
    path = first_file(folder, form, world)
    assert findings(".") == []
    assert level(path, "--level", "1")["details"]["npcs"][0]["name"] == "Ada"
    assert Workspace().open(path).document.level_names == ["lvl01", "lvl01 (old)"]


@pytest.mark.parametrize("form", ["download", "workbook"])
def test_a_longer_name_counts_only_with_the_content_to_match(folder, form):
    notes = [["to do", "soon"]]
    others = {"NPC ideas": notes, "Color theory": notes, "2024 budget": notes, "Level 2 notes": notes}
    path = first_file(folder, form, {"lvl01": [["s", "1"]], "NPC village": [["s", "1"]], **others})
    assert findings(".") == []
    assert Workspace().open(path).document.level_names == ["lvl01", "NPC village"]


def test_two_longer_names_with_one_number_get_a_note_and_stages_get_none(folder):
    names = ["Level 1 - Beach", "Level 1 - Cave", "1-1", "1-2", "lvl01b"]
    folder(as_files({name: [["s"]] for name in names}))
    assert [(each["cell"], each["severity"]) for each in findings(".")] == [("Level 1 - Cave!A1", "info")]


@pytest.mark.parametrize("form", ["marked", "workbook"])
@pytest.mark.parametrize(
    "headings",
    [
        ["text", "", "", "notes"],
        ["Text 1", "text2", "TEXT_3", "notes"],
        ["text", "text", "Line 3", "text (de)"],
    ],
)
def test_dialogue_goes_on_in_further_columns(folder, form, headings):
    npcs = [["id", "name", *headings], ["1", "Ada", "One", "Two", "Three", "not said"]]
    path = first_file(folder, form, {"lvl01": [["s", "npc01"]], "npcs": npcs})
    assert findings(".") == []
    assert level(path)["details"]["npcs"][0]["text"] == "One\nTwo\nThree"


@pytest.mark.parametrize(
    "content",
    [b"\x00\x01\x02\xff", "1,Ada,Hello", NPC_HEADINGS + '1,Ada,"Hello', None],
    ids=["binary", "no headings", "open quote", "cannot be opened"],
)
def test_an_unreadable_npc_file_is_a_problem_of_each_level_with_characters(folder, content):
    npcs = {"npcs.weaver.csv": content} if content else {"npcs.weaver.csv/inner": ""}
    folder({"lvl01.weaver.csv": "lvl02,s,npc01,npc02", "lvl02.weaver.csv": "s,1", **npcs})
    made = level("lvl01.weaver.csv")
    [problem] = made["problems"]
    assert (made["playable"], problem["rule"]) == (True, "unknown-npc")
    assert "because `npcs.weaver.csv`" in problem["message"]
    assert brief("lvl01.weaver.csv", "lvl02.weaver.csv") == [("lvl01!C1", "unknown-npc")]


def test_formatting_keeps_cr_cr_lf(folder):
    path = folder({"lvl01.weaver.csv": b"S,1\r\r\n1,2\r\r\n"}) / "lvl01.weaver.csv"
    run("fmt")
    assert path.read_bytes() == b"s,1\r\r\n1,2\r\r\n"


def test_every_level_can_be_selected_from_every_file_whatever_is_wrong_with_that(folder):
    files = {
        "lvl01.weaver.csv": "s,x",
        "lvl02.weaver.csv": "s",
        "lvl02.weaver.tsv": "s\t1",
        "npcs.weaver.csv": "?",
    }
    for name in files:
        document = Workspace().open(folder(files) / name).document
        assert document.level_names == ["lvl01", "lvl02", "lvl02.weaver.tsv"]
        first, *others = map(document.select, document.level_names)
        assert [each.blocked for each in (first, *others)] == [True, False, False]
        assert [each.generate(0).size for each in others] == [(3, 3), (4, 3)]


@pytest.mark.parametrize("form", FORMS)
def test_all_levels_exports_the_whole_world_from_any_of_its_files(folder, form):
    world = {"npcs": ADA, "lvl01": [["s", "1", "lvl02"]], "Level 2 - Beach": [["s", "1", "npc01"]]}
    files = FORMS[form](world)
    folder(files)
    for name in files.keys() - {"npcs.csv"}:  # Alone, that name does not say which game it is of.
        result = run("generate", name, "--all-levels", "--output-format", "json")
        assert [json.loads(line)["name"] for line in result.out.splitlines()] == ["lvl01", "Level 2 - Beach"]
