"""New Level, and the code action that adds a room."""

import pytest
from pygls.exceptions import JsonRpcException

from tests.lsp.driver import edited
from tests.new.test_own import WALK, config
from tests.new.test_templates import SETS, SMALL


async def test_a_level_is_made_under_the_name_that_was_offered(editor, folder):
    root = folder({"game/levelsmith.toml": config(WALK, files="levels/*.txt")["levelsmith.toml"]})
    configs = [(root / "game/levelsmith.toml").as_uri()]
    own, *built_in = await editor.private("newLevelOffers", folder=root.as_uri(), configs=configs)
    assert (own["name"], built_in[0]["name"]) == ("game/levels/level1.txt", "level1.blockcode")
    asked = {"folder": root.as_uri(), "name": own["name"], "format": own["format"]}
    assert await editor.private("newLevel", **asked) == {"uri": (root / own["name"]).as_uri(), "remarks": []}
    with pytest.raises(JsonRpcException, match="exists already"):
        await editor.private("newLevel", **asked)


async def test_an_editor_offers_it_for_the_set_at_the_cursor(editor, folder):
    folder(SMALL)
    actions = await editor.ask_at("codeAction", "a.rooms", SETS.replace("//Drop", "$0//Drop"))
    (action,) = (each for each in actions if each["title"] == "Add a room to Drop")
    (edits,) = action["edit"]["changes"].values()
    assert edited(SETS, edits) == SETS.replace("1001\n", "1001\n\n1000\n1001\n")
