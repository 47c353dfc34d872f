"""Parents and encodings, over the protocol."""

import pytest

from tests.lsp.driver import Driver
from tests.spelunky2.files import CODES

HEIR = "\\.my_room\nv1\n"
FIRST_TILE = {"line": 1, "character": 0}


@pytest.fixture
async def editor():
    driver = Driver()
    await driver.start()
    yield driver
    await driver.stop()


async def test_a_code_is_followed_into_its_parent_and_its_unsaved_edits(folder, editor):
    root = folder({"generic.lvl": CODES + "\\?vine v\n", "mine.lvl": HEIR})
    uri, parent = editor.open(root / "mine.lvl", HEIR), (root / "generic.lvl").as_uri()
    assert await editor.diagnostics(uri) == []

    (place,) = await editor.ask("definition", uri, position=FIRST_TILE)
    assert (place["uri"], place["range"]["start"]) == (parent, {"line": 3, "character": 7})
    renamed = await editor.ask("rename", uri, position=FIRST_TILE, newName="w")
    assert renamed["changes"].keys() == {uri, parent}

    editor.open(root / "generic.lvl", CODES)
    assert [each["code"] for each in await editor.diagnostics(uri, ["unknown-tile"])] == ["unknown-tile"]


@pytest.mark.parametrize(("encoding", "codes"), [("cp1252", []), ("utf-8", ["wrong-encoding"])])
async def test_a_buffer_is_judged_by_how_its_file_is_saved(folder, editor, encoding, codes):
    text = "\\?vine ç\n\\.my_room\nç1\n"
    uri = editor.open(folder({"mine.lvl": text.encode(encoding)}) / "mine.lvl", text)
    assert [each["code"] for each in await editor.diagnostics(uri)] == codes
