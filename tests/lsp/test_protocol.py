"""The server keeps the protocol's order, and sends a client only what it has offered to take."""

import json
import os
import subprocess
from pathlib import Path

import pytest
from lsprotocol import types

from tests.lsp.driver import edited
from tests.lsp.test_features import MAP
from tests.support import EXAMPLES, PATIENCE, PROGRAM

HOVER = {"textDocument": {"uri": "untitled:a"}, "position": {"line": 0, "character": 0}}
INITIALIZE = {"capabilities": {}}


@pytest.fixture
def server():
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
    with subprocess.Popen([*PROGRAM, "server", f"--clientProcessId={os.getpid()}"], **pipes) as process:
        yield process
        process.kill()


def write(server, body):
    server.stdin.write(b"Content-Length: %d\r\n\r\n%b" % (len(body), body))
    server.stdin.flush()


def send(server, method, **rest):
    write(server, json.dumps({"jsonrpc": "2.0", "method": method, **rest}).encode())


def next_response(server):
    """Returns the id of the next message, and the code of its error or None."""
    length = int(server.stdout.readline().partition(b":")[2])
    while server.stdout.readline().strip():
        pass
    response = json.loads(server.stdout.read(length))
    return response["id"], response.get("error", {}).get("code")


def error_of(server, method, params=None):
    send(server, method, id=method, params=params)
    answered, code = next_response(server)
    assert answered == method
    return code


def test_every_malformed_request_gets_an_error(server):
    assert error_of(server, "initialize", {}) == -32602
    assert error_of(server, "initialize", INITIALIZE) is None
    for params in (None, [], {"textDocument": HOVER["textDocument"]}, HOVER | {"position": {"line": -1}}):
        assert error_of(server, "textDocument/hover", params) == -32602
    for method in ("preview", "report", "formats", "scene"):
        assert error_of(server, f"levelsmith/{method}", 7) == -32602
    for body, response in [
        (b'{"jsonrpc": "2.0", "id": 1, "method": "nothing"}', (1, -32601)),
        (b'{"jsonrpc": "2.0", "id": 2, "method": "initialized", "params": {}}', (2, -32601)),
        (b'{"jsonrpc": "2.0", "id": 3, "method": 7}', (3, -32600)),
        (b'{"jsonrpc": "2.0", "id": 4}', (4, -32600)),
        (b'{"jsonrpc": "1.0", "id": 5, "method": "shutdown"}', (5, -32600)),
        (b'{"id": 6, "method": "shutdown"}', (6, -32600)),
        (b'{"jsonrpc": "2.0", "id": [], "method": "shutdown"}', (None, -32600)),
        (b"[]", (None, -32600)),
        (b'{"jsonrpc": ', (None, -32700)),
        (b'"\xff"', (None, -32700)),
    ]:
        write(server, body)
        assert next_response(server) == response, body
    send(server, "textDocument/didOpen", params={})
    send(server, "$/nothing")
    assert error_of(server, "textDocument/hover", HOVER) is None


def test_a_request_out_of_turn_gets_the_protocols_error(server):
    level = {"uri": "untitled:a", "languageId": "blockcode", "version": 1, "text": MAP}
    send(server, "textDocument/didOpen", params={"textDocument": level})
    assert error_of(server, "textDocument/hover", HOVER) == -32002
    assert error_of(server, "shutdown") == -32002
    assert error_of(server, "initialize", INITIALIZE) is None
    assert error_of(server, "initialize", INITIALIZE) == -32600
    assert error_of(server, "textDocument/hover", HOVER) is None
    assert error_of(server, "shutdown") is None
    assert error_of(server, "textDocument/hover", HOVER) == -32600
    assert error_of(server, "levelsmith/version", {}) == -32600
    send(server, "exit")
    assert server.wait(PATIENCE) == 0


def test_an_exit_without_a_shutdown_is_a_failure(server):
    send(server, "exit")
    assert server.wait(PATIENCE) == 1


def test_the_server_ends_when_the_client_goes_away_in_the_middle_of_a_message(server):
    server.stdin.write(b"Content-Length: 99\r\n\r\n{")
    server.stdin.close()
    assert server.wait(PATIENCE) == 1


@pytest.mark.skipif(not Path("/proc/self/fd").exists(), reason="it looks at the server through /proc")
def test_a_library_that_inspects_standard_input_does_not_meet_the_clients_stream(server):
    assert error_of(server, "initialize", INITIALIZE) is None
    assert Path(f"/proc/{server.pid}/fd/0").readlink() == Path(os.devnull)


async def test_a_client_that_offers_nothing_gets_the_plainest_form_of_each_answer(connect, folder):
    editor = await connect(bare=True)
    assert editor.capabilities.code_action_provider is True

    hover = await editor.ask_at("hover", "a.pathery", "$02.1.0.<b>*...:,s1.,f1.")
    assert hover["contents"]["kind"] == "plaintext"
    assert hover["contents"]["value"].startswith("Map code: <b>*\n\n")

    found = await editor.ask_at("signatureHelp", "a.blockcode", MAP + "Fill 1 $0")
    assert found["signatures"][0]["parameters"][found["activeParameter"]]["label"] == "ToBlock"

    items = (await editor.ask_at("completion", "b.blockcode", MAP + "Fill 1 $0"))["items"]
    assert max(item["kind"] for item in items) <= types.CompletionItemKind.Reference

    actions = await editor.ask_at("codeAction", "c.blockcode", MAP + "Fill 1 Ice$0")
    assert [(each["title"], each["command"]) for each in actions] == [
        ("Run generator", "levelsmith.previewGeneration")
    ]


async def test_only_a_client_that_asks_gets_nested_symbols_and_related_information(connect, folder):
    tomb = EXAMPLES / "rooms/tomb.rooms"
    outlines, findings = [], []
    for editor in (await connect(), await connect(bare=True)):
        outlines.append(
            await editor.ask("documentSymbol", editor.open(tomb, tomb.read_text(encoding="utf-8")))
        )
        findings += await editor.diagnostics(editor.open("a.blockcode", "Walls 1\nWalls 2\n" + MAP), None)
    tree, flat = outlines
    nested = [(child["name"], symbol["name"]) for symbol in tree for child in symbol["children"]]
    assert nested
    assert [(each["name"], each["containerName"]) for each in flat if "containerName" in each] == nested
    assert all(each["location"]["uri"] == tomb.as_uri() and "children" not in each for each in flat)
    assert ["relatedInformation" in each for each in findings if each["code"] == "syntax-error"] == [
        True,
        False,
    ]


async def test_a_client_that_takes_only_commands_can_still_apply_a_fix(connect, folder):
    editor = await connect(bare=True, offers={"workspace": {"applyEdit": True}})
    fix, *_ = await editor.ask_at("codeAction", "a.blockcode", MAP + "Fill 1 Ice$0")
    assert fix["title"] == "Add EndOfLine"
    await editor.client.workspace_execute_command_async(
        types.ExecuteCommandParams(fix["command"], arguments=fix["arguments"])
    )
    (request,) = editor.sent(types.WORKSPACE_APPLY_EDIT)
    (edits,) = request["edit"]["changes"].values()
    assert edited(MAP + "Fill 1 Ice", edits) == MAP + "Fill 1 Ice EndOfLine"
