"""Tests "Run generator" and the private requests of our own plugins."""

import json
from pathlib import Path
from xml.etree import ElementTree

import pytest
from lsprotocol import types
from pygls.exceptions import JsonRpcException
from pygls.uris import to_fs_path

from tests.lsp.test_diagnostics import GOOD, RISKY, TYPO
from tests.support import run


async def test_the_command_gives_the_generate_object_and_opens_the_picture(editor, folder):
    folder({"a.blockcode": "stale text on disk", "saved/a.blockcode": GOOD})
    result = await editor.preview({"uri": editor.open("a.blockcode", GOOD), "seed": 7})
    text, svg = result.pop("text"), result.pop("svg")
    assert result == json.loads(
        run("generate", "saved/a.blockcode", "--seed", 7, "--output-format", "json").out
    )
    assert ElementTree.fromstring(svg).tag.endswith("svg")
    await editor.until(lambda: editor.sent(types.WINDOW_SHOW_DOCUMENT))
    (shown,) = editor.sent(types.WINDOW_SHOW_DOCUMENT)
    assert shown["takeFocus"] is False
    assert Path(to_fs_path(shown["uri"])).read_text(encoding="utf-8") == text


async def test_a_client_that_shows_no_documents_is_told_the_file(connect, folder):
    editor = await connect(bare=True)
    result = await editor.preview({"uri": editor.open("a.blockcode", GOOD)})
    (message,) = editor.sent(types.WINDOW_SHOW_MESSAGE)
    assert Path(message["message"].partition(" is in ")[2]).read_text(encoding="utf-8") == result["text"]


async def test_without_arguments_it_rolls_a_seed_for_the_level_last_edited(editor, folder):
    with pytest.raises(JsonRpcException, match="no level file is open"):
        await editor.preview()
    first = editor.open("first.blockcode", GOOD)
    editor.open("second.blockcode", GOOD)
    editor.change(first, GOOD + "\n")
    editor.open("notes.md", "not a level")
    results = [await editor.preview() for _ in range(4)]
    assert {result["name"] for result in results} == {"first"}
    assert len({result["seed"] for result in results}) > 1


async def test_what_cannot_be_previewed_is_refused_with_the_reason(editor, folder):
    uri = editor.open("a.blockcode", GOOD)
    for argument, reason in [
        ({"uri": editor.open("b.blockcode", TYPO)}, "did you mean Rock"),
        ({"uri": uri, "seed": -1}, "a seed is a whole number"),
        ({"uri": uri, "level": "lvl01"}, "blockcode format does not support"),
        ({"uri": "untitled:nowhere"}, "is not open"),
        (7, "invalid parameters"),
    ]:
        with pytest.raises(JsonRpcException, match=reason):
            await editor.preview(argument)


async def test_a_finding_with_a_seed_offers_to_show_it(editor, folder):
    uri = editor.open("a.blockcode", RISKY)
    (found,) = await editor.diagnostics(uri, ["unplayable"])
    actions = await editor.ask("codeAction", uri, range=found["range"], context={"diagnostics": [found]})
    assert [action["title"] for action in actions[:2]] == ["Show seed 4", "Run generator"]
    assert (await editor.preview(*actions[0]["command"]["arguments"]))["playable"] is False
    lenses = [lens["command"] for lens in await editor.ask("codeLens", uri)]
    assert [lens["title"] for lens in lenses] == ["Run generator", "80% of 200 seeds playable"]
    assert lenses[1]["arguments"] == [{"uri": uri, "seed": 4}]


async def test_a_plugin_draws_for_itself(connect, folder):
    editor = await connect(options={"drawsPreview": True})
    uri = editor.open("a.blockcode", "Walls 1\nMap\ns1 . f1\n. . .\n1 . .\nEndOfMap\nFill 1 Rock EndOfLine")
    await editor.preview({"uri": uri, "seed": 3})
    assert editor.received == [("levelsmith/showPreview", {"uri": uri, "seed": 3})]

    scene = await editor.private("scene", uri=uri, seed=3)
    assert "score 2" in "".join(run[0] for run in scene["picture"][0])
    place = await editor.private("sourceAt", uri=uri, seed=3, point=[2, 4])
    assert place["range"] == {"start": {"line": 6, "character": 7}, "end": {"line": 6, "character": 11}}

    editor.change(uri, RISKY)
    assert await editor.private("nextUnplayable", uri=uri, seed=0) == 4
    editor.change(uri, TYPO)
    assert (await editor.private("scene", uri=uri))["error"].startswith("Line 5: ")
