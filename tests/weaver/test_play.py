"""A level is played and painted in the preview, and its route shows on any cloth."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from levelsmith.errors import UsageError
from levelsmith.play.route import RouteQuery
from levelsmith.project.workspace import Workspace
from levelsmith.render import terminal
from levelsmith.scene.colors import legible_on
from levelsmith.scene.shapes import Line
from levelsmith.text.edits import apply_edits
from tests.support import loaded
from tests.weaver.worlds import NPC_HEADINGS, as_workbook


def painter_of(document):
    return document.painter(document.generate(0))


def painted(text, cells):
    return apply_edits(text, painter_of(loaded(text, "weaver").document).paint(cells))


def test_the_player_wins_at_an_exit_and_crosses_holes():
    verdict = loaded("s,2,pp\n,,lvl02", "weaver").document.generate(0).verdict
    assert verdict.solution.play.letters == "rrd"


@pytest.mark.parametrize(
    ("text", "cells", "expected"),
    [
        ("s, 1.0 ,NPC3\r\n", {(2, 1): "2", (3, 1): "npc03"}, "s, 2 ,NPC3\r\n"),
        ('"s";"";"1"\n', {(2, 1): "pp", (3, 1): "", (4, 1): "1"}, '"s";"pp";"";"1"\n'),
        ("s\t1\t1\n1\n", {(3, 2): "2", (1, 2): "p"}, "s\t1\t1\np\t\t2\n"),
        ("s,1\r\n", {(1, 2): "2"}, "s,1\r\n2,\r\n"),
        ("s,1", {(2, 2): "2", (3, 1): "1"}, "s,1,1\n,2"),
        ("sep=;\n\ns;1\n;\n", {(2, 2): "2"}, "sep=;\n\ns;1\n;2\n"),
        ("1\ns\n", {(1, 1): ""}, ",\ns\n"),
    ],
)
def test_a_stroke_keeps_quoting_spacing_separators_and_line_ends(text, cells, expected):
    assert painted(text, cells) == expected


SPELLINGS = st.sampled_from(["", "1", "2", "pp", "lvl01"])


@given(
    st.lists(st.lists(st.tuples(SPELLINGS, st.sampled_from(["{}", '"{}"', " {} "])), max_size=3), max_size=3),
    st.sampled_from(",;\t"),
    st.sampled_from(["\n", "\r\n", "\r\r\n"]),
    st.booleans(),
    st.data(),
)
def test_a_stroke_changes_its_cells_and_no_others(rows, separator, line_end, is_ended, data):
    lines = ["s", *(separator.join(style.format(value) for value, style in row) for row in rows)]
    text = line_end.join(lines) + (line_end if is_ended else "")

    def filled(text):
        cells = loaded(text, "weaver").document.generate(0).grid.rows()
        found = {(x, y): tile.spelling for y, row in enumerate(cells) for x, tile in enumerate(row)}
        return {cell: spelling for cell, spelling in found.items() if spelling not in ("", "#")}

    width, height = loaded(text, "weaver").document.generate(0).size
    stroke = data.draw(
        st.dictionaries(st.tuples(st.integers(1, width - 1), st.integers(1, height - 1)), SPELLINGS)
    )
    assert filled(painted(text, stroke)) == {at: each for at, each in (filled(text) | stroke).items() if each}


@pytest.mark.parametrize(("cells", "reason"), [({(0, 1): "1"}, "with Resize"), ({(1, 1): "#"}, "palette")])
def test_what_cannot_be_painted_is_refused(cells, reason):
    with pytest.raises(UsageError, match=reason):
        painted("s,1", cells)


def test_the_palette_holds_the_worlds_characters_and_levels_and_other_files_say_where_to_edit(folder):
    book = as_workbook({"lvl04": [["s"]]})
    top = folder(
        {"lvl01.weaver.csv": "s", "npcs.weaver.csv": NPC_HEADINGS + "3,Ada,Hi", "w.weaver.xlsx": book}
    )
    level, table, workbook = (painter_of(Workspace().open(path).document) for path in sorted(top.iterdir()))
    assert [tile.spelling for tile in level.palette] == [
        "1",
        "2",
        "s",
        "p",
        "pp",
        "ppp",
        "npc03",
        "lvl01",
        "",
    ]
    assert (table.palette, workbook.palette) == ((), ())
    assert "lvl01.weaver.csv" in table.note
    assert "lvl04" in workbook.note


def test_the_route_shows_on_pale_and_on_dark_stripes(folder):
    top = folder({"lvl01.weaver.csv": "s\n1\n1\nlvl01", "colors.weaver.csv": "1,#102030,#ffffff"})
    document = Workspace().open(top / "lvl01.weaver.csv").document
    scene = document.picture(document.generate(0), RouteQuery())
    edge, core = (shape for shape in scene.shapes() if isinstance(shape, Line))
    assert edge.width > core.width
    assert legible_on(edge.color) != legible_on(core.color)
    tracks = [run[1:3] for line in terminal.draw(scene) for run in line if run.text == "│"]
    assert {(legible_on(stripe), stripe) for stripe in ("#102030", "#ffffff")} <= set(tracks)
