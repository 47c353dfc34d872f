"""Each feature works over the protocol. What the answers mean is tested in the formats' own folders."""

import pytest
from pygls.exceptions import JsonRpcException

from tests.lsp.driver import edited
from tests.mending.games import TABLES

MAP = "Map\n  s1 1  1  f1\n  .  .  .  .\nEndOfMap\n"


def at(line, first, last):
    return {"start": {"line": line, "character": first}, "end": {"line": line, "character": last}}


async def test_hover_keeps_the_users_text_as_text(editor, folder):
    hover = await editor.ask_at("hover", "a.pathery", "$02.1.0.<b>[x](y)*...:,s1.,f1.")
    assert hover["contents"]["value"].startswith(r"**Map code: \<b>[x\](y)\***")


async def test_completion_with_and_without_snippets(connect, folder):
    for bare, text in ((False, "Fill ${1:1} ${2:Rock} EndOfLine"), (True, "Fill 1 Rock EndOfLine")):
        editor = await connect(bare=bare)
        items = (await editor.ask_at("completion", "a.blockcode", MAP + "Fi$0"))["items"]
        fill = next(item for item in items if item["label"] == "Fill")
        assert fill["textEdit"] == {"range": at(4, 0, 2), "newText": text}
        assert fill.get("insertTextFormat") == (None if bare else 2)


async def test_signature_help(editor, folder):
    found = await editor.ask_at("signatureHelp", "a.blockcode", MAP + "Fill 1 $0")
    (signature,) = found["signatures"]
    start, end = signature["parameters"][found["activeParameter"]]["label"]
    assert signature["label"][start:end] == "ToBlock"


async def test_navigation(editor, folder):
    text = MAP + "Fill $01 Ice EndOfLine"
    cells, use = [at(1, 5, 6), at(1, 8, 9)], at(4, 5, 6)
    assert [each["range"] for each in await editor.ask_at("definition", "a.blockcode", text)] == cells
    uses = await editor.ask_at("references", "a.blockcode", text, context={"includeDeclaration": False})
    assert [each["range"] for each in uses] == [use]
    assert [each["kind"] for each in await editor.ask_at("documentHighlight", "a.blockcode", text)] == [
        3,
        3,
        2,
    ]
    assert await editor.ask_at("prepareRename", "a.blockcode", text) == use
    (edits,) = (await editor.ask_at("rename", "a.blockcode", text, newName="4"))["changes"].values()
    assert edited(text.replace("$0", ""), edits) == MAP.replace(" 1", " 4") + "Fill 4 Ice EndOfLine"
    with pytest.raises(JsonRpcException, match="is no selector"):
        await editor.ask_at("rename", "a.blockcode", text, newName="Rock")


async def test_tokens_name_each_tiles_kind(editor, folder):
    legend = editor.capabilities.semantic_tokens_provider.legend
    data = (
        await editor.ask(
            "semanticTokens/full", editor.open("a.blockcode", "Map // \U0001f600\n s1 r1\nEndOfMap")
        )
    )["data"]
    tokens = [data[start : start + 5] for start in range(0, len(data), 5)]
    assert [token[:3] for token in tokens] == [[0, 0, 3], [0, 4, 5], [1, 1, 2], [0, 3, 2], [1, 0, 8]]
    assert [legend.token_modifiers[token[4].bit_length() - 1] for token in tokens[2:4]] == ["start", "solid"]


async def test_quick_fixes_and_fix_all(editor, folder):
    text = MAP + "Fill 1 Ice$0\nWallCount 3\nFill Ice Rok EndOfLine"
    actions = {action["title"]: action for action in await editor.ask_at("codeAction", "a.blockcode", text)}
    assert list(actions) == ["Add EndOfLine", "Apply all safe fixes", "Run generator"]
    assert actions["Add EndOfLine"]["isPreferred"]
    context = {"diagnostics": [], "only": ["source.fixAll"]}
    (fix_all,) = await editor.ask_at("codeAction", "a.blockcode", text, context=context)
    (edits,) = fix_all["edit"]["changes"].values()
    assert (
        edited(text.replace("$0", ""), edits)
        == MAP + "Fill 1 Ice EndOfLine\nWallCount 3 EndOfLine\nFill Ice Rok EndOfLine"
    )


async def test_formatting_touches_only_the_lines_that_change(editor, folder):
    uri = editor.open("a.blockcode", MAP + "fill  1 ice endofline\n")
    (edit,) = await editor.ask("formatting", uri, options={"tabSize": 8, "insertSpaces": False})
    assert (edit["range"]["start"]["line"], edit["newText"]) == (4, "Fill 1 Ice EndOfLine\n")


async def test_a_rename_reaches_other_files_and_moves_the_one_that_is_named_after_it(editor, folder):
    home = folder({"lvl02.weaver.csv": "s,lvl01", "lvl03.weaver.csv": "s,1\n1,lvl02"})
    edit = await editor.ask_at("rename", "lvl01.weaver.csv", "s,lvl$002,lvl03", newName="lvl07")
    *texts, move = edit["documentChanges"]
    changed = {each["textDocument"]["uri"]: each["edits"] for each in texts}
    assert changed == {
        (home / "lvl01.weaver.csv").as_uri(): [{"range": at(0, 2, 7), "newText": "lvl07"}],
        (home / "lvl03.weaver.csv").as_uri(): [{"range": at(1, 2, 7), "newText": "lvl07"}],
    }
    assert (move["oldUri"], move["newUri"]) == tuple((home / f"lvl0{n}.weaver.csv").as_uri() for n in (2, 7))


async def test_a_hint_keeps_clear_of_the_text_on_either_side(editor, folder):
    folder({"npcs.weaver.csv": "id,name,text\n1,Ada,Hello\n"})
    uri = editor.open("lvl01.weaver.csv", "npc01,s\n1,npc01\n")
    hints = await editor.ask("inlayHint", uri, range=at(0, 0, 0) | {"end": {"line": 9, "character": 0}})
    assert [(hint["paddingLeft"], hint["paddingRight"]) for hint in hints] == [(True, True), (True, False)]


async def test_a_swatch_can_be_given_another_color(editor, folder):
    uri = editor.open("colours.weaver.csv", "1,#ff0000")
    (swatch,) = await editor.ask("documentColor", uri)
    assert swatch == {"range": at(0, 2, 9), "color": {"red": 1, "green": 0, "blue": 0, "alpha": 1}}
    blue = {"red": 0, "green": 0, "blue": 1, "alpha": 1}
    (offer,) = await editor.ask("colorPresentation", uri, range=swatch["range"], color=blue)
    assert offer["textEdit"]["newText"] == "#0000ff"


async def test_a_mend_is_a_quick_fix(editor, folder):
    home = folder({"levelsmith.toml": TABLES})
    actions = await editor.ask_at("codeAction", home / "a.txt", "#######\n#@.$0^.>#\n#######\n")
    assert actions[0]["title"] == "Mend: remove the spikes at 3,1"
    (edits,) = actions[0]["edit"]["changes"].values()
    assert edited("#######\n#@.^.>#\n#######\n", edits) == "#######\n#@...>#\n#######\n"
