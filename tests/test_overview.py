"""`generate --overview` draws a world of linked levels."""

from xml.etree import ElementTree

import pytest

from levelsmith.project.workspace import Workspace
from levelsmith.scene.shapes import Frame, Line
from tests.pacman.maps import boxed, winding
from tests.support import EXAMPLES, run
from tests.weaver.worlds import as_files, as_workbook

MAPS = {
    "start.pacman": boxed("0R*1", header=["mapchange=cellar", "mapchange=gone"]),
    "cellar.pacman": boxed("R0", header=["mapchange=start", "mapchange=attic"]),
    "broken.pacman": boxed("R?"),
}
TABS = {"lvl01": [["s", "lvl02"]], "lvl02": [["lvl01", "s", "lvl09"]], "lvl03": [["s", "x"]]}


def overview(path):
    return Workspace().open(path).document.overview()


def shapes(scene, kind):
    return [shape for shape in scene.shapes() if isinstance(shape, kind)]


def holds(frame, point):
    return all(frame.at[axis] <= point[axis] <= frame.at[axis] + frame.size[axis] for axis in (0, 1))


@pytest.mark.parametrize(
    ("files", "names"),
    [
        (MAPS, ["start", "cellar", "broken"]),
        (as_files(TABS), list(TABS)),
        ({"w.weaver.xlsx": as_workbook(TABS)}, list(TABS)),
    ],
    ids=["pacman", "csv", "workbook"],
)
def test_each_level_has_a_frame_and_each_link_an_arrow(folder, files, names):
    scene = overview(folder(files) / next(iter(files)))
    first, second, third = names
    frames = shapes(scene, Frame)
    assert [frame.label for frame in frames] == names
    starts = [each.label for line in shapes(scene, Line) for each in frames if holds(each, line.points[0])]
    assert starts == [first, second]
    assert scene.captions == [f"{first} leads to {second}", f"{second} leads to {first}"]
    assert scene.warnings == [f"the player cannot get to {third}", f"{third} cannot be read"]


def test_a_level_too_large_for_its_share_is_an_empty_box(folder):
    scene = overview(folder({"a.pacman": boxed("R*"), "b.pacman": winding(401)}) / "a.pacman")
    assert [frame.size for frame in shapes(scene, Frame)] == [(4, 3), (12, 3)]
    assert scene.warnings == []


def test_the_command_writes_text_svg_and_png(folder):
    top = folder(MAPS)
    assert "start leads to cellar" in run("generate", "cellar.pacman", "--overview").out
    for name in ("world.svg", "world.png"):
        assert run("generate", "cellar.pacman", "--overview", "-o", name).code == 0
    assert "broken" in [each.text for each in ElementTree.parse(top / "world.svg").iterfind(".//{*}text")]
    assert (top / "world.png").read_bytes().startswith(b"\x89PNG")


@pytest.mark.parametrize(
    "arguments",
    [
        ["pacman/cellar.pacman", "--output-format", "json"],
        ["pacman/cellar.pacman", "--count", "2"],
        ["pathery/castle.blockcode"],
    ],
)
def test_what_has_no_overview_is_refused(arguments):
    result = run("generate", EXAMPLES / arguments[0], *arguments[1:], "--overview")
    assert (result.code, "--overview" in result.err) == (2, True)


@pytest.mark.parametrize(
    ("name", "cause"), [("w.weaver.xlsx", "holds text"), ("npcs.weaver.csv", "no level")]
)
def test_a_world_without_a_level_says_why(folder, name, cause):
    folder({name: "id,name,text"})
    result = run("generate", name, "--overview")
    assert (result.code, cause in result.err) == (2, True)
