"""The language server carries the preview's calls, with the client's columns and the client's buffers."""

import json

import pytest
from pygls.exceptions import JsonRpcException

from tests.lsp.driver import edited
from tests.lsp.test_diagnostics import TYPO
from tests.preview.levels import HALL, OWN_FORMATS, YARD


async def call(editor, method, **params):
    return json.loads(await editor.private("preview", method=method, params=params))


async def paint(editor, uri, tile, cell):
    scene = await call(editor, "scene", uri=uri, seed=0)
    stroke = {"tool": "pencil", "tile": tile, "points": [cell]}
    await call(
        editor, "paint", uri=uri, seed=0, revision=scene["revision"], layout=scene["layout"], stroke=stroke
    )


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


async def test_nothing_edits_a_buffer_that_the_editor_has_decoded_wrongly(editor, folder):
    text = "// Château\nMap\ns1 $01 f1\nEndOfMap\nfill  1 Ice"
    data = text.replace("$0", "").encode("cp1252")
    folder({"a.blockcode": data + b" EndOfLine", "b.blockcode": data})
    damaged = text.replace("â", "\ufffd")
    wrong = "open in the wrong encoding"

    with pytest.raises(JsonRpcException, match=wrong):
        await editor.ask_at("rename", "a.blockcode", damaged + " EndOfLine", newName="2")
    uri = editor.open("a.blockcode", damaged.replace("$0", "") + " EndOfLine")
    layout = {"tabSize": 2, "insertSpaces": True}
    with pytest.raises(JsonRpcException, match=wrong):
        await editor.ask("formatting", uri, options=layout)
    with pytest.raises(JsonRpcException, match=wrong):
        await paint(editor, uri, "r1", [1, 0])
    assert editor.sent("workspace/applyEdit") == []
    actions = await editor.ask_at("codeAction", "b.blockcode", damaged.replace("$0", "") + "$0")
    assert [each["title"] for each in actions if wrong in each.get("disabled", {}).get("reason", "")] == [
        "Add EndOfLine",
        "Apply all safe fixes",
    ]

    editor.change(uri, data.decode("cp1252") + " EndOfLine")
    assert await editor.ask("formatting", uri, options=layout)
    await paint(editor, uri, "r1", [1, 0])
    assert len(editor.sent("workspace/applyEdit")) == 1


async def test_a_replacement_character_that_hides_nothing_stops_no_edit(editor, folder):
    text = "// \ufffd\nMap\ns1 1 f1\nEndOfMap\n"
    folder({"saved.blockcode": text.encode(), "pasted.blockcode": text.replace("\ufffd", "")})
    for name in ("saved.blockcode", "pasted.blockcode", "new.blockcode"):
        await paint(editor, editor.open(name, text), "r1", [1, 0])
    assert len(editor.sent("workspace/applyEdit")) == 3


@pytest.mark.parametrize("is_open", [True, False])
async def test_the_preview_hears_of_each_change_of_the_table_and_names_its_mistake(connect, folder, is_open):
    editor = await connect(options={"drawsPreview": True})
    table = '[formats.a]\nkind = "grid"\nfiles = ["*.dat"]\ntiles.x = { name = "moss" }\n'
    uri = (folder({"a.dat": "xx\n", "levelsmith.toml": table + "oops"}) / "a.dat").as_uri()
    if is_open:
        editor.open("a.dat", "xx\n")

    async def shown():
        try:
            return json.dumps(await call(editor, "scene", uri=uri, seed=0))
        except JsonRpcException as error:
            return error.message

    assert "levelsmith.toml:5" in await shown()
    for text, sign in [
        (table, "moss"),
        (table.replace("moss", "lichen"), "lichen"),
        (table.replace("kind", "knd"), "levelsmith.toml:"),
        (table.replace("*.dat", "*.other"), "is not a level" if is_open else "cannot tell the format"),
    ]:
        async with editor.expecting("levelsmith/didChange"):
            folder({"draft": text}).joinpath("draft").replace("levelsmith.toml")
        assert sign in await shown()


async def test_a_closed_file_is_followed_through_its_own_changes_and_its_neighbours(connect, folder):
    editor = await connect(options={"drawsPreview": True})
    home = folder({"lvl01.weaver.csv": "s,lvl02", "lvl02.weaver.csv": "s,lvl01"})
    level = home / "lvl01.weaver.csv"

    async def rules():
        return [each["code"] for each in await editor.private("checkFile", uri=level.as_uri())]

    assert await rules() == []
    async with editor.expecting("levelsmith/didChange"):
        (home / "lvl02.weaver.csv").unlink()
    assert await rules() == ["unknown-level"]
    async with editor.expecting("levelsmith/didChange"):
        level.unlink()
    with pytest.raises(JsonRpcException, match="cannot read"):
        await rules()
    async with editor.expecting("levelsmith/didChange"):
        level.write_text("s,1")
    assert "unknown-level" not in await rules()
