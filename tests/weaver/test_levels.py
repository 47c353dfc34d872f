"""What `generate` and `route` give."""

import json
from pathlib import Path
from xml.etree import ElementTree

import pytest
from hypothesis import given
from hypothesis import strategies as st

import levelsmith
from levelsmith.project.workspace import Workspace
from tests.support import EXAMPLES, run
from tests.weaver.worlds import NPC_HEADINGS, as_files, book_of, level, saved

FIRST = EXAMPLES / "weaver/lvl01.weaver.csv"


def test_a_level_in_full(folder):
    folder(
        {
            "lvl01.weaver.csv": ",,,\n,S, 1.0 ,NPC3\n,2,,PP\n,lvl1,,\n",
            "npcs.weaver.csv": NPC_HEADINGS + '3,Ada,"One\r\ntwo"',
            "colors.weaver.csv": "1,#F00,00ff00",
        }
    )
    assert level("lvl01.weaver.csv") == {
        "format": "weaver",
        "kind": "grid",
        "name": "lvl01",
        "seed": 0,
        "width": 6,
        "height": 6,
        "cells": [
            ["", "", "", "", "", ""],
            ["", "#", "#", "#", "#", "#"],
            ["", "#", "s", "1", "npc03", "#"],
            ["", "#", "2", "#", "pp", "#"],
            ["", "#", "lvl01", "#", "#", "#"],
            ["", "#", "#", "#", "", ""],
        ],
        "playable": True,
        "problems": [],
        "metrics": {"tiles": 6, "holes": 1, "plants": 2, "npcs": 1, "exits": 1, "route_length": 2},
        "details": {
            "npcs": [{"id": 3, "name": "Ada", "text": "One\ntwo", "at": [4, 2]}],
            "exits": [{"level": 1, "at": [2, 4]}],
            "colors": ["#ff0000", "#00ff00"],
        },
    }


def test_a_level_with_a_dangling_link_is_made_with_its_problem():
    made = levelsmith.parse("s,npc04", "weaver").generate()
    assert (made.playable, [problem.rule for problem in made.problems]) == (None, ["unknown-npc"])


@pytest.mark.parametrize(("row", "playable"), [("s,1", None), ("s,1,lvl09", True), ("s,,lvl09", False)])
def test_playable_says_only_whether_an_exit_is_in_reach(row, playable):
    assert levelsmith.parse(row, "weaver").generate().playable is playable


def test_a_file_shows_its_own_level_and_a_table_the_first():
    names = [level(FIRST.with_name(f"{tab}.weaver.csv"))["name"] for tab in ("lvl03", "npcs", "colours")]
    assert names == ["lvl03", "lvl01", "lvl01"]
    assert Workspace().open(FIRST).document.level_names == ["lvl01", "lvl02", "lvl03"]
    assert levelsmith.load(FIRST, level="2").generate().name == "lvl02"


def test_a_broken_level_in_another_file_is_named(folder):
    folder({"lvl01.weaver.csv": "s,x", "npcs.weaver.csv": NPC_HEADINGS})
    assert "lvl01.weaver.csv:1:3" in run("generate", "npcs.weaver.csv").err
    picked = run("generate", "npcs.weaver.csv", "--level", "1")
    assert picked.code == 1
    assert "lvl01.weaver.csv:1:3" in picked.err


def test_each_cell_knows_the_text_that_wrote_it(folder):
    folder({"lvl01.weaver.csv": 's, "1"\n,PP'})
    document = Workspace().open(Path("lvl01.weaver.csv")).document
    written = {
        index: document.source.read(span) for index, span in enumerate(document.generate(0).origins) if span
    }
    assert written == {5: "s", 6: '"1"', 10: "PP"}


@pytest.mark.parametrize("tab", ["lvl01", "lvl02", "lvl03"])
def test_the_text_picture(snapshot, tab):
    assert run("generate", FIRST.with_name(f"{tab}.weaver.csv")).out == snapshot


def test_the_seed_scatters_the_plants_and_changes_nothing_else():
    first, again, other = (
        run("generate", FIRST, "--seed", n, "--output-format", "svg").out for n in (1, 1, 2)
    )
    assert first == again
    assert first != other
    assert level(FIRST, "--seed", 1) | {"seed": 2} == level(FIRST, "--seed", 2)


def test_the_picture_is_in_the_levels_colours():
    picture = run("generate", FIRST, "--output-format", "svg").out
    assert all(f'fill="{colour}"' in picture for colour in level(FIRST)["details"]["colors"])
    assert "#5b8fc7" not in picture


@pytest.mark.parametrize("form", ["csv", "workbook"])
@pytest.mark.parametrize("speech", ["<script>", "=1+1", "[red]{{7*7}}", "]]>&amp;"])
def test_speech_stays_text(folder, form, speech):
    world = {"lvl01": [["s", "npc01"]], "npcs": [["id", "name", "text"], ["1", speech, speech]]}
    book = book_of(world)
    for cell in ("B2", "C2"):
        book["npcs"][cell].data_type = "s"
    path = next(folder(as_files(world) if form == "csv" else {"w.weaver.xlsx": saved(book)}).iterdir())
    assert level(path)["details"]["npcs"] == [{"id": 1, "name": speech, "text": speech, "at": [2, 1]}]
    assert f"npc01 {speech}: {speech}" in run("generate", path).out
    picture = ElementTree.fromstring(run("generate", path, "--output-format", "svg").out)
    assert picture.find(".//{*}script") is None
    assert speech in [text.text for text in picture.iterfind(".//{*}text")]


def test_speech_cannot_steer_the_terminal(folder):
    folder(
        {"lvl01.weaver.csv": "s,npc01", "npcs.weaver.csv": NPC_HEADINGS + "1,\x1b[2J,\x1b[2J\n2,\x1b[2J,b"}
    )
    for command in (["check"], ["generate", "lvl01.weaver.csv"]):
        printed = run(*command).out
        assert "\x1b" not in printed
        assert "\\x1b[2J" in printed


def test_the_levels_own_route_leads_to_the_nearest_exit():
    result = run("route", FIRST, "--output-format", "json")
    route = json.loads(result.out)
    assert (result.code, route["length"], route["points"][0], route["points"][-1]) == (0, 15, [3, 3], [14, 7])


@pytest.mark.parametrize(
    ("start", "goal", "code", "verdict"),
    [
        ("1,1", "3,1", 0, "Length 4"),
        ("2,1", "3,1", 0, "Length 1"),
        ("1.5,1.5", "1,1", 0, "Length 0"),
        (
            "1,1",
            "5,1",
            1,
            "No route: the player cannot get from 1,1 to 5,1 without leaving the map on the way",
        ),
        ("1,1", "0,0", 1, "No route: the player cannot be at 0,0, which is border"),
        ("-1,1", "1,1", 1, "No route: -1,1 is outside the map"),
    ],
)
def test_a_route_between_two_cells_goes_round_exits(folder, start, goal, code, verdict):
    folder({"lvl01.weaver.csv": "s,lvl01,1,lvl01,1\n1,2,1"})
    result = run("route", "lvl01.weaver.csv", "--from", start, "--to", goal)
    assert (result.code, result.out.splitlines()[-1]) == (code, verdict)


def test_walls_are_refused():
    result = run("route", FIRST, "--walls", ".1,1.:")
    assert result.code == 2
    assert "weaver" in result.err


GRIDS = st.lists(
    st.lists(st.sampled_from(["", "", "1", "1", "2", "lvl01"]), min_size=5, max_size=5), max_size=5
)


@given(GRIDS)
def test_borders_and_routes_agree_with_the_plain_way_to_find_them(rows):
    rows = [["", "s"], *rows]
    made = levelsmith.parse("\n".join(map(",".join, rows)), "weaver").generate()
    filled = {(x + 1, y + 1): cell for y, row in enumerate(rows) for x, cell in enumerate(row) if cell}
    border = {(x + dx, y + dy): "#" for x, y in filled for dx in (-1, 0, 1) for dy in (-1, 0, 1)}
    assert {
        (x, y): cell for y, row in enumerate(made.cells) for x, cell in enumerate(row) if cell
    } == border | filled

    steps = {(2, 1): 0}
    for _ in filled:
        for (x, y), far in list(steps.items()):
            for there in filled.keys() & {(x + 1, y), (x - 1, y), (x, y + 1), (x, y - 1)}:
                if filled[x, y] != "lvl01":
                    steps.setdefault(there, far + 1)
    for goal in filled:
        route = made.route(start=(2, 1), goal=goal)
        assert (route.reachable, route.length) == (goal in steps, steps.get(goal, 0))
        assert [steps[point] for point in route.points] == list(range(steps.get(goal, -1) + 1))
        assert "lvl01" not in [filled[point] for point in route.points[:-1]]
