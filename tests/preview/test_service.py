"""The calls of the preview that need no browser to be judged."""

import shutil

import pytest

import levelsmith
from levelsmith.errors import UsageError
from levelsmith.lint.context import CancelledError, CancelToken
from levelsmith.preview import patience, search, service
from levelsmith.web import views
from levelsmith.web.library import LevelLibrary
from tests.mechanics import keep
from tests.preview.desk import Desk
from tests.preview.levels import DEPOT, KEEP
from tests.support import EXAMPLES

RIGHT = "r"


def desk_with(folder, name, text, **subject):
    (folder / name).write_text(text)
    return Desk(folder / name, **subject)


def looks_after(desk, *moves):
    """Returns the names of the tiles that a play draws over each cell, from the bottom up."""
    legend = desk.call("scene", mode="paint")["paintKit"]["palette"]
    names = {each.get("icon", {}).get("id"): each["name"] for each in reversed(legend)}
    looks = {}
    for patch in desk.call("play", moves=moves)["changes"]:
        for x, y in patch["cells"]:
            looks.setdefault((x, y), []).append(names[patch["look"].get("icon", {}).get("id")])
    return looks


def test_a_pushed_box_moves_and_shows_what_it_stood_on(tmp_path):
    desk = desk_with(tmp_path, "a.xsb", "#######\n#@* . #\n#  $  #\n#######\n")
    assert looks_after(desk, RIGHT) == {(1, 1): ["floor"], (2, 1): ["target"], (3, 1): ["box"]}
    assert looks_after(desk, RIGHT, RIGHT) == {
        (1, 1): ["floor"],
        (2, 1): ["target"],
        (4, 1): ["box on a target"],
    }


def test_a_key_leaves_its_ice_and_a_door_its_floor(tmp_path):
    desk = Desk(keep.project(tmp_path, "@i.D.E"))
    assert desk.call("play", moves=[RIGHT])["holding"] == [{"kind": "Held", "name": "key", "count": 1}]
    assert looks_after(desk, RIGHT, RIGHT) == {(1, 0): ["ice"], (3, 0): ["floor"]}


def test_of_several_starts_the_player_gets_one_that_wins(tmp_path):
    desk = Desk(keep.project(tmp_path, "@#@.E"))
    assert desk.call("play")["position"] == [2, 0]
    assert desk.call("outlook")["solution"] == ["r", "r"]


def test_a_slow_search_gives_a_draft_that_solving_replaces(tmp_path, monkeypatch):
    monkeypatch.setattr(patience, "_SECONDS_BEFORE_A_DRAFT", -1)
    monkeypatch.setattr("levelsmith.preview.session.STATES_WHILE_TYPING", 1)
    desk = desk_with(tmp_path, "a.xsb", DEPOT, level="Far")
    draft = desk.call("scene")
    assert (draft["isDraft"], draft["verdict"]["label"], draft["picture"]["warnings"]) == (
        True,
        "Undecided",
        [],
    )
    with pytest.raises(CancelledError):
        desk.call("solve", CancelToken(cancelled=True))
    assert desk.call("scene")["isDraft"]
    desk.call("solve")
    solved = desk.call("scene")
    assert (solved["isDraft"], solved["verdict"]["label"]) == (False, "Playable")
    assert solved["metrics"] == levelsmith.load(desk.path, level="Far").generate().metrics


def test_a_collection_has_the_findings_and_the_place_of_the_level_that_is_shown(tmp_path):
    text = DEPOT + "\n; Stuck\n#####\n#$@.#\n#####\n"
    assert desk_with(tmp_path, "a.xsb", text, level="Far").call("findings", sampling=True) == []
    desk = Desk(tmp_path / "a.xsb", level="Stuck")
    assert [each["severity"] for each in desk.call("findings")] == ["error"]
    assert desk.call("scene")["place"]["range"]["start"]["line"] == text.count("\n") - 3


def test_a_stroke_that_would_split_a_level_is_refused(tmp_path):
    desk = desk_with(tmp_path, "a.xsb", DEPOT, level="Far")
    with pytest.raises(UsageError, match="no longer be read as a row"):
        desk.paint("rectangle", " ", (0, 2), (9, 2))
    assert desk.path.read_text() == DEPOT


def test_paint_tags_the_cells_whose_text_the_dice_have_hidden(tmp_path):
    kit = desk_with(tmp_path, "a.blockcode", KEEP).call("scene", mode="paint")["paintKit"]
    assert [each["cells"] for each in kit["unseen"]] == [[[0, 2]], [[2, 2], [3, 2], [4, 2]]]
    assert kit["usual"] == "r1"


@pytest.mark.slow
def test_the_best_walls_found_give_their_score_and_each_report_has_some(tmp_path, monkeypatch):
    monkeypatch.setattr(service, "_SECONDS_BETWEEN_REPORTS", 0)
    desk = desk_with(tmp_path, "a.blockcode", KEEP)
    found = desk.call("bestWalls")
    assert desk.call("scene", walls=found["cells"])["metrics"]["route_length"] == found["score"] > 4
    assert [each["done"] for each in desk.reports] == list(range(1, search.EFFORT_TO_ROUTE + 1))
    assert all('"cells":[[' in each["json"] for each in desk.reports)


def test_a_map_of_tiled_says_where_to_edit_it_and_refuses_a_stroke(tmp_path):
    shutil.copytree(EXAMPLES / "tiled", tmp_path / "tiled")
    desk = Desk(tmp_path / "tiled/mill.tmx")
    kit = desk.call("scene", mode="paint")["paintKit"]
    assert (kit["palette"], "Tiled" in kit["note"]) == ([], True)
    with pytest.raises(UsageError, match="Tiled"):
        desk.paint("pencil", "1", (1, 1))


def test_a_folder_is_listed_before_its_long_files_are_checked(tmp_path):
    (tmp_path / "long.blockcode").write_text(KEEP.replace("Rock", "Rokc") + "// Padding\n" * 1000)
    (tmp_path / "keep.blockcode").write_text(KEEP)
    library = LevelLibrary(str(tmp_path))
    listings = [views.listing(library, CancelToken()) for _ in range(2)]
    assert [(each.unchecked, [(level.uri, level.errors) for level in each.levels]) for each in listings] == [
        (1, [("keep.blockcode", 0), ("long.blockcode", 0)]),
        (0, [("long.blockcode", 1), ("keep.blockcode", 0)]),
    ]
