"""What the VS Code preview needs from the private requests, beyond what a terminal does."""

from math import dist
from xml.etree import ElementTree

import pytest
from pygls.exceptions import JsonRpcException

from tests.lsp.test_diagnostics import TYPO

YARD = "point a { x=0 y=0 }\npoint b { x=90 y=0 }\npoint c { x=0 y=90 }\ntriangle { points=a,b,c }\n"


async def test_a_legend_is_a_row_of_tiles_with_a_meaning_each(editor, folder):
    scene = await editor.private("scene", uri=editor.open("a.pathery", "3.2.1.A...:,s1.,r1.3,f1."))
    assert scene["legend"]["meanings"] == ["start", "finish", "rock"]
    uses = ElementTree.fromstring(scene["legend"]["picture"]).findall(".//{*}use")
    row = {int(use.get("x")) // 32: use.get("href").partition("-")[0] for use in uses}
    assert row == {0: "#arrow", 1: "#flag", 2: "#block"}


async def test_a_broken_file_gives_the_place_of_its_first_error(editor, folder):
    uri = editor.open("a.blockcode", TYPO)
    (found,) = await editor.diagnostics(uri, ["unknown-block"])
    place = (await editor.private("scene", uri=uri))["place"]
    assert place == {"uri": uri, "range": found["range"], "cell": None}


async def test_a_level_too_large_for_a_page_is_refused(editor, folder):
    assert await editor.private("scene", uri=editor.open("a.pathery", "200.200.1.A...:,s1.,f1."))
    with pytest.raises(JsonRpcException, match="at most 40,000 cells, and this level has 40,200"):
        await editor.private("scene", uri=editor.open("b.pathery", "200.201.1.B...:,s1.,f1."))


async def test_a_corner_leads_to_its_point_and_a_points_line_rings_it(editor, folder):
    uri = editor.open("yard.path.txt", YARD)
    for point, line in [([89.5, 0.2], 1), ([30, 30], 3)]:
        place = await editor.private("sourceAt", uri=uri, seed=0, point=point)
        assert place["range"]["start"]["line"] == line
    lit = await editor.private("atCursor", uri=uri, seed=0, position={"line": 1, "character": 0})
    (ring,) = lit["outlines"]
    assert max(dist(point, (90, 0)) for point in ring) < 5
