"""Every request is made over the protocol on the examples of every format, whole and damaged."""

import re
from random import Random

from levelsmith.text.source import LINE_BREAK
from tests.formats import EVERYWHERE, each_row, mutated
from tests.lsp.driver import edited

AT_A_PLACE = [
    "hover",
    "completion",
    "signatureHelp",
    "definition",
    "references",
    "documentHighlight",
    "prepareRename",
]
FOR_A_FILE = [
    "documentSymbol",
    "foldingRange",
    "documentLink",
    "documentColor",
    "inlayHint",
    "semanticTokens/full",
]


def ranges_in(answer, uri):
    if isinstance(answer, dict) and answer.keys() == {"start", "end"}:
        yield answer
    elif isinstance(answer, dict) and answer.get("uri", uri) == uri:
        yield from ranges_in(list(answer.values()), uri)
    elif isinstance(answer, list):
        yield from (found for each in answer for found in ranges_in(each, uri))


def places(lines, random, number):
    """Returns the starts of words, no two of them alike, so that the rare ones get their turn."""
    words = {
        word[0]: (line, word.start())
        for line, text in enumerate(lines)
        for word in re.finditer(r"\w+|\S", text)
    }
    chosen = random.sample(sorted(words.values()), min(number, len(words)))
    return [{"line": line, "character": column} for line, column in chosen]


async def answered(editor, uri, text, random, number):
    """Returns the methods that had something to say. Every range that they give must lie in the text."""
    lines, useful = LINE_BREAK.split(text), set()
    whole = {"start": {"line": 0, "character": 0}, "end": {"line": len(lines), "character": 0}}
    asked = [(method, {"range": whole}) for method in FOR_A_FILE]
    for position in places(lines, random, number):
        asked += (
            (method, {"position": position, "context": {"includeDeclaration": True}}) for method in AT_A_PLACE
        )
    for method, params in asked:
        if method in ("completion", "signatureHelp"):
            del params["context"]
        answer = await editor.ask(method, uri, **params)
        for found in ranges_in(answer, uri):
            start, end = (tuple(at.values()) for at in found.values())
            assert start <= end <= (end[0], len(lines[end[0]])), (method, params)
        if answer and (not isinstance(answer, dict) or answer.get("items", answer.get("data", True))):
            useful.add(method)
    return useful


@each_row
async def test_every_feature(connect, row):
    editor, random, useful = await connect(encoding="utf-32"), Random(row.name), set()
    for path in row.examples:
        text = path.read_text(encoding="utf-8")
        uri = editor.open(path, text)
        assert await editor.diagnostics(uri) == []
        useful |= await answered(editor, uri, text, random, 40)

        (lens, *_) = await editor.ask("codeLens", uri)
        actions = await editor.ask("codeAction", uri, range=lens["range"], context={"diagnostics": []})
        assert lens["command"]["title"] == "Run generator" in [action["title"] for action in actions]
        assert (await editor.preview(*lens["command"]["arguments"]))["svg"].startswith("<svg")

        for saved in (text.replace("\n", "\r"), "\ufeff" + text.replace("\n", "\r\n").rstrip()):
            editor.change(uri, saved)
            assert {each["code"] for each in await editor.diagnostics(uri)} <= {"not-portable"}

        editor.change(uri, untidy := row.untidy(text))
        edits = await editor.ask("formatting", uri, options={"tabSize": 2, "insertSpaces": True})
        if path.name.endswith(row.unformatted):
            assert not edits
        else:
            assert edited(untidy, edits) == text != untidy

        for _ in range(3):
            editor.change(uri, damaged := mutated(text, random))
            assert "internal-error" not in [each["code"] for each in await editor.diagnostics(uri)]
            await answered(editor, uri, damaged, random, 3)
        editor.close(uri)
    assert useful >= EVERYWHERE | row.requests
