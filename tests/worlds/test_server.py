"""A world in an editor, and in the preview."""

import pytest

from tests.lsp.conftest import connect, editor
from tests.pacman.maps import boxed
from tests.preview.desk import Desk
from tests.weaver.worlds import as_files
from tests.worlds.quests import files, village

__all__ = ["connect", "editor"]
MAPS = files({"cave": "k@E", "village": "@DE"}, 'order = ["cave", "village"]')


@pytest.mark.slow
async def test_an_unsaved_edit_updates_the_findings_of_another_map(editor, folder):
    world = village()
    folder(world)
    first, house = (editor.open(name, world[name]) for name in ("village.tmx", "inside/house.tmx"))
    await editor.diagnostics(first, [])
    editor.change(house, world["inside/house.tmx"].replace("porch", "step"))
    await editor.diagnostics(first, ["broken-link"])


@pytest.mark.slow
async def test_a_rename_reaches_into_other_folders(editor, folder):
    world = village()
    top = folder(world)
    marked = world["village.tmx"].replace("porch", "po$0rch")
    edit = await editor.ask_at("rename", "village.tmx", marked, newName="step")
    assert set(edit["changes"]) == {(top / name).as_uri() for name in ("village.tmx", "inside/house.tmx")}


def test_play_goes_on_from_map_to_map(folder):
    desk = Desk(folder(MAPS) / "village.txt")
    assert "play" in desk.call("scene")["modes"]
    assert desk.call("scene", mode="play")["picture"]["title"] == "World"
    assert [each["name"] for each in desk.call("play", moves=list("lrr"))["holding"]] == ["key"]
    assert desk.call("play", moves=list("lrrrr"))["won"]
    assert desk.call("outlook", moves=list("r"))["lostAt"] == 1


def test_pacman_is_played_through_a_zone_point(folder):
    top = folder({"start.pacman": boxed("R*0", header=["mapchange=end"]), "end.pacman": boxed("r*")})
    desk = Desk(top / "start.pacman")
    assert [desk.call("play", moves=["r"] * moves)["won"] for moves in (2, 3)] == [False, True]


def test_a_weaver_world_is_won_by_visiting_each_level(folder):
    tabs = {"lvl01": [["s", "lvl02"]], "lvl02": [["lvl01", "s", "1", "lvl03"]], "lvl03": [["s", "1"]]}
    desk = Desk(folder(as_files(tabs)) / "lvl01.weaver.csv")
    assert desk.call("outlook", moves=[])["solution"] == list("rrr")
