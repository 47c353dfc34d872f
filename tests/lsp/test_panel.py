"""The language server carries the preview's calls, with the client's columns and the client's buffers."""

import json

import pytest
from pygls.exceptions import JsonRpcException

from tests.lsp.driver import edited
from tests.lsp.test_diagnostics import TYPO
from tests.preview.levels import HALL, OWN_FORMATS, YARD


async def call(editor, method, **params):
    return json.loads(await editor.private("preview", method=method, params=params))


async def test_a_broken_file_gives_the_place_of_its_first_error(editor, folder):
    uri = editor.open("a.blockcode", TYPO)
    (found,) = await editor.diagnostics(uri, ["unknown-block"])
    place = (await call(editor, "scene", uri=uri))["place"]
    assert place["uri"] == uri
    assert place["range"]["start"].items() >= found["range"]["start"].items()


async def test_a_corner_leads_to_its_point_and_a_points_line_rings_it(editor, folder):
    uri = editor.open("yard.path.txt", YARD)
    for point, line in [([39.5, -20.2], 1), ([-10, 10], 4)]:
        place = await call(editor, "sourceAt", uri=uri, seed=0, point=point)
        assert place["range"]["start"]["line"] == line
    cursor = {"line": 1, "character": 0}
    (ring,) = (await call(editor, "atCursor", uri=uri, seed=0, selection={"start": cursor, "end": cursor}))[
        "outlines"
    ]
    assert all(abs(x - 40) < 5 and abs(y + 20) < 5 for x, y in ring)


async def test_a_stroke_is_one_edit_of_the_version_that_was_painted(editor, folder):
    folder(OWN_FORMATS)
    uri = editor.open("walk/a.txt", HALL)
    scene = await call(editor, "scene", uri=uri, seed=0)
    stroke = {"tool": "rectangle", "tile": "#", "points": [[3, 1], [3, 3]]}
    asked = {
        "uri": uri,
        "seed": 0,
        "revision": scene["revision"],
        "layout": scene["layout"],
        "stroke": stroke,
    }
    painted = await call(editor, "paint", **asked)
    ((change,),) = (each["edit"]["documentChanges"] for each in editor.sent("workspace/applyEdit"))
    assert change["textDocument"] == {"uri": uri, "version": 1}
    text = edited(HALL, change["edits"])
    assert text == "#######\n#@.#..#\n#.###.#\n#$.#.>#\n#######\n"

    editor.change(uri, text)
    assert (await call(editor, "scene", uri=uri, seed=0))["revision"] == painted["revision"]
    with pytest.raises(JsonRpcException, match="the text changed while you were painting"):
        await call(editor, "paint", **asked)
