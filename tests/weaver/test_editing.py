"""What an editor gets. `$0` marks the cursor."""

import re
from dataclasses import astuple
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

import levelsmith
from levelsmith.errors import UsageError
from levelsmith.formats import table
from levelsmith.project.workspace import Workspace
from levelsmith.tasks import linter
from levelsmith.text.edits import apply_edits
from levelsmith.text.source import LINE_BREAK, Source
from tests.formats import check_promises
from tests.support import CURSOR, loaded
from tests.weaver.worlds import NPC_HEADINGS, as_workbook

ONE, TWO, NPCS, COLOURS = (f"{tab}.weaver.csv" for tab in ("lvl01", "Level 2", "npcs", "colours"))
WORLD = {
    ONE: "s,1,npc03\n2,pp,LVL2\n",
    TWO: '"npc3";s;lvl01\n',
    NPCS: 'Cast\nid,name,text\n3,Ada,"Mind the holes.\n<b>Truly</b>."\nnpc04,Bo,Hi\n',
    COLOURS: 'level,colours\n1,#F00,"00ff00"\nlvl02,#0000ff\n',
}


class Opened:
    """One file of a world that exists only in buffers."""

    def __init__(self, name, text=None, others=WORLD):
        text = WORLD[name] if text is None else text
        self.offset = text.find(CURSOR)
        self.texts = {**others, name: text.replace(CURSOR, "")}
        folder = Path("/no-such-folder")
        workspace = Workspace(
            buffers={folder / file: Source(file, each) for file, each in self.texts.items()}
        )
        self.file = workspace.load(Source(name, self.texts[name]), folder / name, table.named("weaver"))
        self.editor = self.file.document.editor

    def read(self, span):
        return span.source, self.texts[span.source][span.start : span.end]

    def edited(self, edits):
        files = {edit.span.source for edit in edits}
        return {
            file: apply_edits(self.texts[file], [e for e in edits if e.span.source == file]) for file in files
        }


def at(name, marked):
    """The world, with the cursor where a piece of one file has it."""
    assert WORLD[name].count(marked.replace(CURSOR, "")) == 1
    return Opened(name, WORLD[name].replace(marked.replace(CURSOR, ""), marked))


@pytest.mark.parametrize(
    ("name", "marked", "title", "paragraphs"),
    [
        (
            ONE,
            "np$0c03",
            "npc03: Ada",
            [
                "Mind the holes.",
                "<b>Truly</b>.",
                "Stands in lvl01 and Level 2.",
                "Cell C1, 2 steps from the start.",
            ],
        ),
        (
            ONE,
            "LVL2$0",
            "Level 2",
            [
                f"{TWO}: 3 by 1, 1 character, 1 exit.",
                "It leads on to lvl01.",
                "Cell C2, 3 steps from the start.",
            ],
        ),
        (
            ONE,
            "$0pp",
            "2 plants",
            ["Floor with a plant for each p, scattered by the seed.", "Cell B2, 2 steps from the start."],
        ),
        (NPCS, "$0npc04", "npc04: Bo", ["Hi", "Stands in no level."]),
        (COLOURS, "00$0ff00", "#00ff00", ["Stripe 2 of 2 in level 1."]),
    ],
)
def test_hover(name, marked, title, paragraphs):
    opened = at(name, marked)
    hover = opened.editor.hover(opened.offset)
    assert (hover.title, hover.paragraphs) == (title, paragraphs)


def test_hover_in_a_half_typed_level():
    opened = Opened(ONE, 's,np,,$0npc09\n"1')
    assert opened.editor.hover(opened.offset).paragraphs == [
        "The world has no character with this number.",
        "Cell D1, out of the player's reach.",
    ]
    assert [opened.editor.hover(offset) for offset in (3, 5)] == [None, None]


@pytest.mark.parametrize(
    ("name", "text", "replaced", "labels"),
    [
        (ONE, "s, n$0p ,1", "np", ["1", "2", "p", "npc04", "npc03", "lvl02"]),
        (ONE, '1,"l$0"', "l", ["s", "1", "2", "p", "npc04", "npc03", "lvl02"]),
        (TWO, "s;1\n$0", "", ["1", "2", "p", "npc04", "npc03", "lvl01"]),
        (NPCS, NPC_HEADINGS + "npc01,A,B\n$0", "", ["npc03", "npc04"]),
        (NPCS, NPC_HEADINGS + "3,A,$0", "", []),
        (NPCS, "id,te$0", "te", ["name", "text"]),
        (NPCS, "$0", "", ["id,name,text", "id", "name", "text"]),
        (COLOURS, "1,#f00\nl$0", "l", ["lvl02"]),
        (COLOURS, "1,#f00\n2,#$0", "#", ["#ff0000"]),
    ],
)
def test_completion_knows_its_place(name, text, replaced, labels):
    opened = Opened(name, text)
    offers = opened.editor.completions(opened.offset)
    assert [offer.label for offer in offers] == labels
    assert all(opened.read(offer.span) == (name, replaced) for offer in offers)


@pytest.mark.parametrize("name", [ONE, NPCS])
def test_the_snippet_for_a_new_file_is_readable(name):
    snippet = Opened(name, "").editor.completions(0)[0].snippet
    text = re.sub(r"\$\{\d:(\w+)\}|\$0", r"\1", snippet)
    assert linter.check(Opened(name, text, {ONE: "s,npc01"}).file) == []


@pytest.mark.parametrize(("file", "marked"), [(ONE, "npc03$0"), (TWO, '"$0npc3'), (NPCS, "$03,")])
def test_a_character_is_found_and_renamed_from_any_mention(file, marked):
    opened = at(file, marked)
    name = opened.editor.name_at(opened.offset)
    assert list(map(opened.read, name.definitions)) == [(NPCS, "3")]
    assert list(map(opened.read, name.uses)) == [(ONE, "npc03"), (TWO, "npc3")]
    assert name.span in [*name.definitions, *name.uses]
    assert opened.edited(name.rename("NPC7")) == {
        ONE: WORLD[ONE].replace("npc03", "npc07"),
        TWO: WORLD[TWO].replace("npc3", "npc07"),
        NPCS: WORLD[NPCS].replace("3,", "7,"),
    }


@pytest.mark.parametrize(("file", "marked"), [(ONE, "$0LVL2"), (COLOURS, "lvl$002")])
def test_a_level_is_renamed_with_its_file_and_its_colours(file, marked):
    opened = at(file, marked)
    name = opened.editor.name_at(opened.offset)
    assert list(map(opened.read, name.definitions)) == [(TWO, "s")]
    assert opened.edited(name.rename("5")) == {
        ONE: WORLD[ONE].replace("LVL2", "lvl05"),
        COLOURS: WORLD[COLOURS].replace("lvl02", "lvl05"),
    }
    assert name.file_rename("5") == [(TWO, "Level 5.weaver.csv")]
    assert name.file_rename("lvl02") == []


def test_a_download_keeps_its_title_when_it_is_renamed():
    opened = Opened("Game 2 - lvl01.csv", "s,$0lvl02", {"Game 2 - lvl02.csv": "s"})
    assert opened.editor.name_at(opened.offset).file_rename("12") == [
        ("Game 2 - lvl02.csv", "Game 2 - lvl12.csv")
    ]


def test_the_start_finds_the_exits_that_lead_to_it():
    opened = at(TWO, "$0s")
    name = opened.editor.name_at(opened.offset)
    assert (opened.read(name.uses[0]), name.rename) == ((ONE, "LVL2"), None)


@pytest.mark.parametrize(
    ("marked", "new", "reason"),
    [
        ("$0npc03", "4", "already"),
        ("$0npc03", "Ada", "not a character's"),
        ("$0LVL2", "lvl1", "already"),
        ("$0LVL2", "npc05", "not a level's"),
    ],
)
def test_a_bad_new_name_is_refused(marked, new, reason):
    opened = at(ONE, marked)
    with pytest.raises(UsageError, match=reason):
        opened.editor.name_at(opened.offset).rename(new)


def test_a_rename_that_could_miss_a_cell_is_refused():
    opened = Opened(ONE, "s,$0npc03", WORLD | {TWO: 's,"1,npc03'})
    with pytest.raises(UsageError, match=f"mend {TWO}"):
        opened.editor.name_at(opened.offset).rename("9")


def test_symbols():
    [level] = Opened(ONE).editor.symbols()
    assert (level.name, level.detail) == ("lvl01", "3 by 2, 1 character, 1 hole, 1 exit")
    assert [(each.name, each.detail) for each in level.children] == [
        ("start", "A1"),
        ("npc03", "C1 Ada"),
        ("lvl02", "C2"),
    ]
    assert [(each.name, each.detail) for each in Opened(NPCS).editor.symbols()] == [
        ("npc03", "Ada"),
        ("npc04", "Bo"),
    ]
    assert [each.detail for each in Opened(COLOURS).editor.symbols()] == ["#ff0000 #00ff00", "#0000ff"]


def test_links_lead_to_the_levels_that_exist():
    opened = Opened(ONE, "s,lvl2,lvl09")
    assert [(opened.read(link.span)[1], link.file) for link in opened.editor.links()] == [("lvl2", TWO)]
    assert [link.file for link in Opened(COLOURS).editor.links()] == [ONE, TWO]


@pytest.mark.parametrize(
    ("name", "kinds"),
    [
        (ONE, "start open item hazard platform exit"),
        (NPCS, "comment heading heading heading number name string number name string"),
        (COLOURS, "heading heading name number number name number"),
    ],
)
def test_tokens(name, kinds):
    assert [token.kind for token in Opened(name).editor.tokens()] == kinds.split()


def test_hints_and_folds():
    assert list(map(astuple, Opened(ONE).editor.hints())) == [(9, "Ada")]
    npcs = Opened(NPCS)
    assert [hint.text for hint in npcs.editor.hints()] == ["in lvl01 and Level 2"]
    assert [npcs.read(span)[1] for span in npcs.editor.folds()] == ['"Mind the holes.\n<b>Truly</b>."']


def test_a_swatch_writes_a_colour_in_the_style_of_its_cell():
    opened = Opened(COLOURS)
    assert [
        (opened.read(each.span)[1], each.rgb, each.spell((1, 171, 255))) for each in opened.editor.swatches()
    ] == [
        ("#F00", (255, 0, 0), "#01ABFF"),
        ("00ff00", (0, 255, 0), "01abff"),
        ("#0000ff", (0, 0, 255), "#01abff"),
    ]


@pytest.mark.parametrize(
    ("name", "text", "tidy"),
    [
        (ONE, ' S ;1,0;"NPC3" \r\n;Oops;lvl2;;\t\r\n\r\n', " s ;1;npc03\r\n;Oops;lvl02;;\r\n"),
        (ONE, "S\t\t1\t\n\t\t\t", "s\t\t1\t\n\t\t\t\n"),
        (NPCS, NPC_HEADINGS + '3,S,"1.0 \n"  ', NPC_HEADINGS + '3,S,"1.0 \n"\n'),
        (ONE, 'S,"1', None),
        (ONE, " \n", " \n"),
    ],
)
def test_formatting(name, text, tidy):
    assert Opened(name, text).editor.formatted() == tidy


def test_a_workbook_is_not_formatted():
    file = Workspace().from_bytes(as_workbook({"lvl01": [["S"]]}), Path("w.weaver.xlsx"))
    assert file.document.editor.formatted() is None


CELLS = st.sampled_from(["", "", " ", "1", " 1.0", "2 ", "S", "s", '"P"', "pP", "LVL5", "npc003", '" 2\n"'])


@given(
    st.lists(st.lists(CELLS, min_size=2, max_size=4), max_size=4),
    st.sampled_from(",;\t"),
    st.sampled_from(["\n", "\r\n", "\r"]),
    st.sampled_from(["", " ", "\n", "\n \n"]),
)
def test_formatting_is_idempotent_and_keeps_separators_line_ends_and_the_level(
    rows, separator, newline, tail
):
    text = ("\n".join(map(separator.join, [["1", "1"], *rows])) + tail).replace("\n", newline)
    tidy = loaded(text, "weaver").document.editor.formatted()
    assert loaded(tidy, "weaver").document.editor.formatted() == tidy
    assert [tidy.count(each) for each in ",;\t"] == [text.count(each) for each in ",;\t"]
    assert set(LINE_BREAK.findall(tidy)) == set(LINE_BREAK.findall(text) or "\n")
    before, after = (levelsmith.parse(each, "weaver").generate() for each in (text, tidy))
    assert (before.cells, before.problems) == (after.cells, after.problems)


PIECES = [
    *',,;\t""\n\n\r \xa0#',
    "s",
    "1",
    "3",
    "1,0",
    "npc3",
    "lvl2",
    "id",
    "name",
    "text",
    "#F00",
    "sep=;\n",
    "\U0001f600",
]


@given(st.sampled_from(list(WORLD)), st.lists(st.sampled_from(PIECES), max_size=16).map("".join))
def test_every_feature_keeps_its_promises_in_any_text(name, text):
    file = Opened(name, text).file
    if "formatting" in check_promises(file):
        tidied = Opened(name, file.document.editor.formatted()).file
        assert [each.rule for each in linter.check(tidied)] == [each.rule for each in linter.check(file)]
