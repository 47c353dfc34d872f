"""What the formats bring: rooms that repair hides, options, neighbours, and several levels in a file."""

import json
from contextlib import closing
from functools import partial
from pathlib import Path

import pytest

import levelsmith
from levelsmith.files.pool import ordered_map
from levelsmith.formats.pathery.level import PatheryLevel
from levelsmith.lint.context import CancelToken
from levelsmith.project.workspace import Workspace
from levelsmith.tasks.analysis.batch import survey
from levelsmith.text.source import Source
from tests.analyze.generators import PLANTED, analysis
from tests.support import run
from tests.weaver.worlds import as_files, as_workbook, example_world

OPEN = [f"000\n000\n{floor}" for floor in ("000", "100", "001")]
WALLED = "111\n101\n111"
"""Nobody gets through it, or out of it."""
SETS = {"Random": OPEN[:1], "Sides": OPEN, "Drop": [*OPEN, WALLED], "Landing": OPEN}
ROOMS = "/*\n0 = empty\n1 = wall\n*/\n" + "".join(
    f"//{name}\n" + "\n\n".join(rooms) + "\n" for name, rooms in SETS.items()
)
OPTIONS = '[rooms]\ngrid = [1, 2]\nsize = [3, 3]\nmovement = "walk"\n'
NO_REPAIR = OPTIONS + "repair-tries = 0\nrestarts = 0\n"
LINE = ROOMS[: ROOMS.index(WALLED)].count("\n") + 1
"""A level is one Drop room over one Landing room, so a quarter of them have the walled one."""


@pytest.mark.slow
def test_a_planted_room_is_blamed_first_by_workers_that_have_the_options(folder):
    folder({"a.rooms": ROOMS, "other.toml": NO_REPAIR})
    found, together = (
        analysis("a.rooms", "--config", "other.toml", "--seeds", 1500, "-j", jobs) for jobs in (1, 2)
    )
    assert found == together
    assert found["interval"][0] < 0.75 < found["interval"][1]
    assert [(each["label"], each["line"], each["end_line"]) for each in found["blame"]] == [
        ("Drop room 4", LINE, LINE + 2)
    ]


def test_a_planted_room_that_repair_hides_is_still_named_first(folder):
    here = folder({"a.rooms": ROOMS, "levelsmith.toml": OPTIONS})
    found = analysis("a.rooms", "--seeds", 1000, "-j", 1)
    assert (found["playable"], found["merits"]) == (
        1,
        {"needed no repair or restart": pytest.approx(0.75, abs=0.04)},
    )
    first = found["obstacles"][0]
    assert (first["line"], first["count"]) == (
        LINE,
        round(1000 * (1 - found["merits"]["needed no repair or restart"])),
    )
    for name in ("a.txt", "a.html"):
        run("analyze", "a.rooms", "--seeds", 100, "-o", name)
        assert all(words in (here / name).read_text("utf-8") for words in ("Needed no repair", "Drop room 4"))


def test_a_worker_sees_the_chosen_level_of_unsaved_neighbours(folder):
    """No format with dice reads its neighbours for a level yet, so this goes to the pool itself."""
    here = folder(as_files(example_world()))
    unsaved = Source("lvl02.weaver.csv", "s,1,1\n")
    file = Workspace(buffers={here / unsaved.id: unsaved}).open(Path("lvl01.weaver.csv"))
    work = partial(survey, mapped=range(0), cancel=CancelToken())
    with closing(ordered_map(file.selecting("lvl02").for_worker(), work, [range(1)], 1)) as batches:
        assert next(batches).metrics["tiles"] == {0: 3}


def test_python_gets_what_the_command_gives(folder):
    folder({"a.blockcode": PLANTED, "world.weaver.xlsx": as_workbook(example_world())})
    found = levelsmith.load("a.blockcode").analyze(seeds=range(5, 305))
    assert json.loads(json.dumps(found.record())) == analysis(
        "a.blockcode", "--first-seed", 5, "--seeds", 300
    )
    second = levelsmith.load("world.weaver.xlsx", level="lvl02")
    tiles = analysis("world.weaver.xlsx", "--level", "lvl02")["metrics"]["tiles"]["max"]
    assert second.analyze().metrics["tiles"].max == second.generate().metrics["tiles"] == tiles


@pytest.mark.parametrize(
    "arguments", [{"seeds": 100}, {"seeds": range(0)}, {"seeds": range(-1, 5)}, {"jobs": 0}]
)
def test_python_is_refused_what_makes_no_sense(arguments):
    with pytest.raises(levelsmith.LevelsmithError, match=next(iter(arguments))):
        levelsmith.parse(PLANTED, "blockcode").analyze(**arguments)


def test_levels_that_are_not_judged(folder, monkeypatch):
    monkeypatch.setattr(PatheryLevel, "playable", None)
    folder({"a.blockcode": PLANTED})
    found = analysis("a.blockcode", "--seeds", 50)
    assert (found["playable"], found["interval"]) == (None, None)
    for form in ("text", "html"):
        assert "not judged" in run("analyze", "a.blockcode", "--seeds", 50, "--output-format", form).out
    refused = run("analyze", "a.blockcode", "--min-playable", 0.5)
    assert (refused.code, "blockcode format does not support --min-playable" in refused.err) == (2, True)
