"""What `check` says, and where."""

from pathlib import Path

import pytest

import levelsmith
from levelsmith.project.workspace import Workspace
from levelsmith.tasks import linter
from levelsmith.text.edits import apply_edits
from levelsmith.text.source import Source
from tests.support import mended, rules, run
from tests.weaver.test_forms import FLAWED
from tests.weaver.worlds import NPC_HEADINGS, as_files, as_workbook, brief, findings

LEVEL, NPCS, COLOURS = "lvl01.weaver.csv", "npcs.weaver.csv", "colours.weaver.csv"
REPORTS = {
    "a flawed world": as_files(FLAWED),
    "a flawed workbook": {"world.weaver.xlsx": as_workbook(FLAWED)},
    "odd cells": {LEVEL: "s,1/2/2024,2-Jan,#REF!,=A1\n0,x,1;1,\u201c1\u201d,\u0662\nlvl1234567890,1,1,1,1"},
    "open quote": {LEVEL: "s,npc01,npc02", NPCS: NPC_HEADINGS + '1,Ada,"Hello,\nyou\n2,Bo,"Hi"'},
    "comma in speech": {LEVEL: "s,npc01", NPCS: NPC_HEADINGS + "1,Ada,\u201cHello, you\u201d"},
    "mistyped heading": {LEVEL: "s,npc01", NPCS: "id,nmae,text\n1,Ada,Hello"},
    "no headings": {LEVEL: "s,npc01", NPCS: "1,Ada,Hello"},
    "bad ids": {LEVEL: "s", NPCS: NPC_HEADINGS + ",Ada,Hello\n\uff13,Bo,Hi\n1234567890,Cy,Hey"},
    "bad colours": {LEVEL: "s", COLOURS: "one,#fff\n1,#ffOO00,1122\n1,#000\n,#123"},
    "two tabs with one number": {LEVEL: "s", "level 1.weaver.tsv": "1\ts"},
    "no level": {NPCS: NPC_HEADINGS + "1,Ada,Hello"},
    "empty": {"a/cave.weaver.csv": "", "b/" + LEVEL: ",,\n"},
    "binary": {LEVEL: b"\x00\x01\x02\xff", "lvl02.weaver.csv": "s"},
    "island of levels": {LEVEL: "s", "lvl02.weaver.csv": "s,lvl03", "lvl03.weaver.csv": "s,lvl02"},
}


@pytest.mark.parametrize("case", REPORTS)
def test_what_is_printed(folder, snapshot, case):
    folder(REPORTS[case])
    assert run("check").out == snapshot


@pytest.mark.parametrize(
    ("typo", "meant"),
    [
        *[
            (typo, "lvl05")
            for typo in ("lv05", "level5", "lvl 5", "lv105", "lvlO5", "L5", "lvl-05", "lvl05x")
        ],
        *[(typo, "npc03") for typo in ("ncp03", "np3", "npc_3", "npc\xa03", "npc\u0663")],
        *[(typo, "ppp") for typo in ("p3", "3p", "p p p", "pop")],
        *[(typo, "s") for typo in ("start", "ss", "'s", "s\u200b")],
        *[(typo, "1") for typo in ("l", "11", "Floor", "\uff11")],
    ],
)
def test_the_nearest_tile_is_suggested(typo, meant):
    assert mended(f"1,{typo},2", "weaver", "unknown-tile") == f"1,{meant},2"


@pytest.mark.parametrize("cell", ["x", "7", "1.5", "0.1", "-1", "tree", "npc", "lvl"])
def test_nothing_is_suggested_when_nothing_is_near(cell):
    [found] = levelsmith.parse(f"s,{cell}", "weaver").check()
    assert (found.rule, found.fix) == ("unknown-tile", None)


def test_a_typo_is_one_finding(folder):
    folder({LEVEL: "strat,x,ncp01,lv02", "lvl02.weaver.csv": "s", NPCS: NPC_HEADINGS + "1,Ada,Hello"})
    assert {rule for _, rule in brief(".")} == {"unknown-tile"}


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("s,2,2", []),
        ("s,,1,pp", []),
        ("s,\n,2", ["unreachable-item"]),
        ("1,,2", ["missing-start"]),
        ("s,,s,2", ["duplicate-start"]),
        ("s," + "p" * 50, []),
        ("s," + "P" * 51, ["too-many-plants"]),
        ('s,"1\n1,2', ["syntax-error"]),
    ],
)
def test_rules_of_one_level(text, expected):
    assert rules(text, "weaver") == expected


def test_a_level_without_a_number_is_a_draft_that_leads_nowhere_but_uses_characters(folder):
    folder(
        {
            LEVEL: "s",
            "cave.weaver.csv": "npc01,s,lvl02",
            "lvl02.weaver.csv": "s",
            NPCS: NPC_HEADINGS + "1,A,B",
        }
    )
    assert brief(".") == [("lvl02!A1", "unreachable-level")]


def test_a_finding_lands_on_its_cell_after_text_that_spans_lines(folder):
    folder(
        {LEVEL: "s,npc01", NPCS: 'text,id,name\r\n"One,\r\ntwo ""2""",1,Ada\r\n"Three\r\nfour", "x\r\ny" ,Bo'}
    )
    [found] = findings(".")
    assert (found["file"], found["cell"]) == (NPCS, "npcs!B3")
    assert (found["start"], found["end"]) == ({"line": 5, "column": 8}, {"line": 6, "column": 3})


def test_a_file_reports_only_what_lies_in_itself(folder):
    folder(as_files(FLAWED))
    assert {each["file"] for each in findings(LEVEL)} == {LEVEL}


def test_an_unsaved_buffer_wins_over_the_disk(folder):
    top = folder({LEVEL: "s,npc03", NPCS: NPC_HEADINGS + "3,Ada,Hello"})
    before = Workspace().open(top / LEVEL)
    buffers = {top / NPCS: Source(NPCS, NPC_HEADINGS)}
    assert linter.check(before) == []
    assert before.folder.is_stale(buffers)
    [found] = linter.check(Workspace(buffers=buffers).open(top / LEVEL))
    assert (found.rule.name, found.finding.span) == ("unknown-npc", (LEVEL, 2, 7))


def fixed(file, text):
    [found] = linter.check(Workspace().open(Path(file)))
    return apply_edits(text, found.finding.fix.edits)


def test_the_fix_for_an_unknown_character_adds_its_row(folder):
    text = "name;id;text\r\nAda;npc01;Hello\r\n;;\r\n"
    folder({LEVEL: "s,npc01,npc04", NPCS: text})
    assert fixed(LEVEL, text) == "name;id;text\r\nAda;npc01;Hello\r\n;npc04;\r\n;;\r\n"


def test_the_fix_for_a_comma_in_speech_quotes_it(folder):
    text = NPC_HEADINGS + '1,Ada,Well, say "hi", then\n'
    folder({LEVEL: "s,npc01", NPCS: text})
    assert fixed(NPCS, text) == NPC_HEADINGS + '1,Ada,"Well, say ""hi"", then"\n'


@pytest.mark.parametrize(
    "text",
    ["s" + "," * 1000 + "1" + "\n" * 1000 + "1", "s" + ",1" * 1_000_000],
    ids=["stray cells", "one row"],
)
def test_a_tab_past_the_limit_is_one_finding(text):
    [found] = levelsmith.parse(text, "weaver").check()
    assert (found.rule, found.cell) == ("too-large", "untitled!A1")


@pytest.mark.slow
@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("s,1\r\n" + ", \r\n" * 1000 + "1\r\n" * 500_000, ["too-large"]),
        ('"s",1' + "\n" * 600_000 + "1", ["too-large"]),
        ('"s",1' + "," * 1_000_001 + "1", ["too-large"]),
        ("s,1" + "," * 2000 + "x", ["unknown-tile"]),
        ('"s",1\n' + '"",""\n' * 2_000_000, []),
    ],
    ids=["rows", "one far down", "one far right", "a typo far right", "nothing"],
)
def test_what_lies_after_empty_cells_is_never_dropped(text, expected):
    assert rules(text, "weaver") == expected


@pytest.mark.parametrize("text", ["s" + ",x" * 250, "s" + ",s" * 250, "s," + ",2" * 250], ids=["x", "s", "2"])
def test_findings_past_the_limit_are_counted(text):
    found = levelsmith.parse(text, "weaver").check()
    assert len({each.cell for each in found}) == len(found) == 101
    assert found[-1].message.startswith("150 more")


def test_a_tab_at_the_limit_is_read():
    assert levelsmith.parse("s" + "," * 999 + "1" + "\n" * 999 + "1", "weaver").generate().width == 1002
