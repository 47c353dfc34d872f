"""Diagnostics follow buffers, files and the configuration."""

import json
from contextlib import suppress

import pytest
from lsprotocol import types
from pygls.exceptions import JsonRpcException

from tests.support import run

GOOD = "Map\ns1 1 f1\n. 1 .\nEndOfMap\nReplacePoint 1 Rock EndOfLine\n"
TYPO = GOOD.replace("Rock", "Rok")
RISKY = GOOD + "Fill 1 Rock Percent 20 EndOfLine\n"


async def test_a_mistake_comes_and_goes_and_closing_clears_it(editor, folder):
    uri = editor.open("a.blockcode", GOOD)
    assert await editor.diagnostics(uri) == []
    editor.change(uri, TYPO)
    (found,) = await editor.diagnostics(uri)
    assert (found["code"], found["severity"], found["source"]) == ("unknown-block", 1, "levelsmith")
    assert found["range"] == {"start": {"line": 4, "character": 15}, "end": {"line": 4, "character": 18}}
    editor.close(uri)
    assert await editor.diagnostics(uri) == []


async def test_static_findings_come_first_and_in_the_end_they_are_those_of_check(editor, folder):
    text = RISKY + "Fill Rock Rock EndOfLine\n"
    folder({"a.blockcode": text})
    uri = editor.open("a.blockcode", text)
    found = await editor.diagnostics(uri, ["unplayable", "no-effect"])
    assert [each["code"] for each in editor.published[0]["diagnostics"]] == ["no-effect"]
    checked = json.loads(run("check", "--output-format", "json").out)
    assert [each["message"] for each in found] == [each["message"] for each in checked]


@pytest.mark.parametrize(("encoding", "column"), [("utf-8", 19), ("utf-16", 17), ("utf-32", 16)])
async def test_columns_after_an_emoji(connect, folder, encoding, column):
    editor = await connect(encoding=encoding)
    uri = editor.open("a.blockcode", 'Name "\U0001f600" Fill 1 Rok EndOfLine\nMap\ns1 1 f1\nEndOfMap')
    (found,) = await editor.diagnostics(uri)
    assert [at["character"] for at in found["range"].values()] == [column, column + 3]
    hover = await editor.ask("hover", uri, position={"line": 0, "character": column - 2})
    assert "Selector 1" in hover["contents"]["value"]
    assert hover["range"]["start"]["character"] == column - 2


async def test_only_the_protocols_line_ends_end_a_line(editor, folder):
    uri = editor.open("a.blockcode", "\ufeff// a\fb\u2028c\x85d\r" + TYPO.replace("\n", "\r\n"))
    (found,) = await editor.diagnostics(uri)
    assert found["range"]["start"] == {"line": 5, "character": 15}


async def test_diagnostics_go_to_the_uri_as_it_was_spelt(editor):
    for uri in (
        "file:///c%3A/My%20Levels/Ch%C3%A2teau.BLOCKCODE",
        "file:///C:/levels/a.blockcode.txt",
        "file://server/share/a.blockcode",
        "git:/levels/a.blockcode?%7B%22ref%22%3A%22HEAD%22%7D",
    ):
        await editor.diagnostics(editor.open(uri, TYPO), ["unknown-block"])


async def test_a_buffer_is_known_by_its_content_or_language_and_stays_so_while_broken(editor):
    uri = editor.open("untitled:Untitled-1", "3.1.0.A...:,s1.1,f1.")
    assert await editor.diagnostics(uri) == []
    editor.change(uri, "3.1.A...:,s1.1,f1.")
    await editor.diagnostics(uri, ["syntax-error"])
    await editor.diagnostics(editor.open("untitled:Untitled-2", TYPO, "blockcode"), ["unknown-block"])


async def test_an_untitled_buffer_of_blockcode_words_is_known_by_them(editor):
    texts = [
        TYPO,
        "// A keep\r\n\r\nwalls 3\r\n" + TYPO,
        'Name "A"\n' + TYPO,
        "Fill 1 Rok EndOfLine\n" + GOOD,
    ]
    for number, text in enumerate(texts):
        found = await editor.diagnostics(editor.open(f"untitled:Untitled-{number}", text))
        assert "unknown-block" in [each["code"] for each in found]
    for text in ("Map rows end at EndOfMap.", "Fill needs EndOfLine at its end.", "Map\nof my town"):
        uri = editor.open("untitled:Prose", text)
        assert await editor.ask("codeLens", uri) is None
        editor.close(uri)


async def test_an_untitled_buffer_can_be_given_an_own_format(connect, folder):
    keep = '[formats.keep]\nkind = "grid"\nfiles = ["*.keep"]\ntiles."#" = { kind = "solid" }\n'
    home = folder({"levelsmith.toml": keep, "far/levelsmith.toml": keep.replace("keep", "cave")})
    editor = await connect(root=home)
    uri = editor.open("untitled:Untitled-1", "##\n#x\n", "keep")
    await editor.diagnostics(uri, ["unknown-tile"])
    (home / "levelsmith.toml").write_text(keep + 'tiles.x = { name = "floor" }')
    await editor.diagnostics(uri, [])

    offers = await editor.private("formats", uri=uri, configs=[(home / "far/levelsmith.toml").as_uri()])
    assert [each["name"] for each in offers[:3]] == ["keep", "cave", "blockcode"]
    await editor.diagnostics(editor.open("untitled:Untitled-2", "#x", "levelsmith-cave"), ["unknown-tile"])


async def test_other_files_are_left_alone(editor, folder):
    notes = editor.open("notes.txt", "Paste 3.1.0.A...:,s1.1,f1. into the site.")
    assert await editor.ask("hover", notes, position={"line": 0, "character": 8}) is None
    assert await editor.ask("codeLens", notes) is None
    editor.close(notes)
    await editor.diagnostics(editor.open("a.blockcode", GOOD))
    assert len(editor.published) == 1


async def test_a_renamed_file_takes_its_diagnostics_along(editor, folder):
    old = editor.open("old.blockcode", TYPO)
    await editor.diagnostics(old, ["unknown-block"])
    editor.close(old)
    new = editor.open("new.blockcode", TYPO)
    editor.client.workspace_did_rename_files(types.RenameFilesParams([types.FileRename(old, new)]))
    await editor.diagnostics(new, ["unknown-block"])
    assert editor.latest(old) == []


async def test_after_a_burst_of_edits_and_cancelled_requests_only_the_last_version_stands(editor, folder):
    folder({"slow/levelsmith.toml": "[check]\nseeds = 100_000_000"})
    witness = editor.open("witness.blockcode", GOOD)

    async def outlast_the_pause():
        """Sampling starts after a fixed pause, so once a later edit has been sampled, earlier ones began."""
        editor.change(witness, RISKY)
        await editor.diagnostics(witness, ["unplayable"])

    uri = editor.open("slow/a.blockcode", RISKY)
    await editor.diagnostics(uri, [])
    await outlast_the_pause()  # Sampling is under way, and would go on for an hour.
    requests = []
    for number in range(40):
        editor.change(uri, f"{RISKY if number % 2 else TYPO}// {number}")
        params = types.CodeLensParams(types.TextDocumentIdentifier(uri))
        requests.append(
            editor.client.protocol.send_request_async("textDocument/codeLens", params, f"lens{number}")
        )
        editor.client.cancel_request(types.CancelParams(f"lens{number}"))
    editor.change(uri, "Map\ns1 r1 f1\nEndOfMap")
    await editor.diagnostics(uri, ["unplayable"])
    for request in requests:
        with suppress(JsonRpcException):
            await request
    await outlast_the_pause()
    versions = [each["version"] for each in editor.published if each["uri"] == uri]
    assert versions == sorted(versions)
    assert [each["severity"] for each in editor.latest(uri)] == [1]


async def test_files_that_are_opened_together_are_all_checked_and_closing_some_stops_no_other(editor, folder):
    uris = [editor.open(f"{number}.blockcode", RISKY) for number in range(30)]
    for uri in uris[::2]:
        editor.close(uri)
    for uri in uris[1::2]:
        await editor.diagnostics(uri, ["unplayable"])


async def test_an_obsolete_key_is_noted_in_the_configuration_until_it_is_gone(editor, folder):
    config = folder({"levelsmith.toml": "[rooms]\n  headroom = true\n"}) / "levelsmith.toml"
    editor.open("a.blockcode", GOOD)
    (note,) = await editor.diagnostics(config.as_uri(), ["obsolete-key"])
    assert note["range"] == {"start": {"line": 1, "character": 2}, "end": {"line": 1, "character": 10}}
    assert note["severity"] == types.DiagnosticSeverity.Information
    config.write_text("[rooms]\n")
    await editor.diagnostics(config.as_uri(), [])


async def test_the_configuration_is_read_again_and_a_broken_one_leaves_the_last_good_one(editor, folder):
    idle = GOOD + "Fill Rock Rock EndOfLine"
    uri = editor.open("a.blockcode", idle)
    await editor.diagnostics(uri, ["no-effect"])
    config = folder({"levelsmith.toml": '[check]\nignore = ["no-effect"]\n'}) / "levelsmith.toml"
    await editor.diagnostics(uri, [])

    config.write_text('[check]\n\nignor = ["no-effect"]\n')
    (error,) = await editor.diagnostics(config.as_uri(), ["invalid-configuration"])
    assert "did you mean ignore?" in error["message"]
    assert error["range"]["start"]["line"] == 2
    for number in range(3):
        editor.change(uri, f"{idle} // {number}")
        assert await editor.diagnostics(uri) == []
    assert sum(each["uri"] == config.as_uri() for each in editor.published) == 1
    assert editor.sent(types.WINDOW_SHOW_MESSAGE) == []

    config.unlink()
    await editor.diagnostics(config.as_uri(), [])
    await editor.diagnostics(uri, ["no-effect"])


async def test_a_file_becomes_a_level_when_the_configuration_says_so(editor, folder):
    uri = editor.open("a.dat", TYPO)
    folder({"levelsmith.toml": '[files]\n"*.dat" = "blockcode"'})
    await editor.diagnostics(uri, ["unknown-block"])


async def test_a_text_past_the_limit_gets_one_error(editor, folder):
    await editor.diagnostics(editor.open("a.blockcode", "//" + "x" * 2**24), ["too-large"])


async def test_a_level_follows_the_files_that_it_links_to(editor, folder):
    linked = "x=4\ny=3\nmapchange=cave\nMAPSTART\n####\n#r0#\n####\n"
    home = folder({"hall.pacman": linked, "cave.pacman": linked})
    uri = editor.open("hall.pacman", linked)
    assert await editor.diagnostics(uri) == []
    (home / "cave.pacman").unlink()
    await editor.diagnostics(uri, ["unknown-map"])
    unsaved = editor.open("cave.pacman", linked)
    await editor.diagnostics(uri, [])
    editor.close(unsaved)
    await editor.diagnostics(uri, ["unknown-map"])


async def test_the_note_on_a_guessed_encoding_goes_when_the_configuration_names_it(editor, folder):
    text = "// Château\n" + GOOD
    folder({"a.blockcode": text.encode("cp1252")})
    uri = editor.open("a.blockcode", text)
    await editor.diagnostics(uri, ["guessed-encoding"])
    folder({"levelsmith.toml": 'encoding = "cp1252"'})
    await editor.diagnostics(uri, [])


async def test_a_rule_knows_how_the_file_was_saved(editor, folder):
    text = "x=3\ny=3\nMAPSTART\n###\n#r#\n###\n"
    folder({"a.pacman": text.encode("utf-16")})
    uri = editor.open("a.pacman", text)
    await editor.diagnostics(uri, ["not-portable"])
    folder({"a.pacman": text})
    editor.client.text_document_did_save(types.DidSaveTextDocumentParams(types.TextDocumentIdentifier(uri)))
    await editor.diagnostics(uri, [])


async def test_a_buffer_whose_file_is_gone_is_no_neighbour_until_it_is_saved(editor, folder):
    home = folder({"lvl07.weaver.csv": "s,lvl01"})
    editor.open("lvl07.weaver.csv", "s,lvl01")
    uri = editor.open("lvl01.weaver.csv", "s,lvl07")
    await editor.diagnostics(uri, [])
    (home / "lvl07.weaver.csv").unlink()
    await editor.diagnostics(uri, ["unknown-level"])
    folder({"lvl07.weaver.csv": "s,lvl01"})
    await editor.diagnostics(uri, [])


async def test_a_chosen_format_wins_over_the_name_and_the_table_but_a_mere_language_does_not(editor, folder):
    folder({"levelsmith.toml": '[files]\n"*.dat" = "pacman"'})
    for name in ("a.pathery", "a.dat", "a.lvl"):
        await editor.diagnostics(editor.open(name, TYPO, "levelsmith:blockcode"), ["unknown-block"])
    await editor.diagnostics(editor.open("a.blockcode", TYPO, "pathery"), ["unknown-block"])
