"""A real protocol client talks to a real server process."""

import asyncio
from contextlib import asynccontextmanager
from pathlib import Path

from lsprotocol import converters, types
from pytest_lsp import LanguageClient, client_capabilities

from levelsmith.text.source import LINE_BREAK
from tests.support import CURSOR, PATIENCE, PROGRAM

CONVERTER = converters.get_converter()
ANSWERS = {
    types.WINDOW_SHOW_DOCUMENT: types.ShowDocumentResult(True),
    types.WORKSPACE_APPLY_EDIT: types.ApplyWorkspaceEditResult(True),
}


def plain(value):
    """Returns a response as the JSON that it was."""
    if hasattr(value, "_asdict"):
        return {key: plain(each) for key, each in value._asdict().items()}
    if isinstance(value, list | tuple):
        return [plain(each) for each in value]
    return CONVERTER.unstructure(value)


def edited(text, edits):
    """Returns an ASCII text with the protocol's edits made."""
    starts = [0, *(match.end() for match in LINE_BREAK.finditer(text))]
    for edit in sorted(edits, key=lambda edit: tuple(edit["range"]["start"].values()), reverse=True):
        start, end = (starts[at["line"]] + at["character"] for at in edit["range"].values())
        text = text[:start] + edit["newText"] + text[end:]
    return text


class Driver:
    def __init__(self):
        self.client = LanguageClient()
        self.published = []
        self.received = []
        """Every other message from the server is kept here, as its method and its parameters."""
        self._versions = {}
        self._news = asyncio.Event()
        # lsprotocol takes a code action that has a command for a bare command, so those stay JSON.
        typed = self.client.protocol.get_result_type
        self.client.protocol.get_result_type = lambda method: (
            None if "codeAction" in method else typed(method)
        )
        self.client.feature(types.TEXT_DOCUMENT_PUBLISH_DIAGNOSTICS)(self._recorder(None))
        for method in (
            types.WINDOW_SHOW_DOCUMENT,
            types.WINDOW_SHOW_MESSAGE,
            types.WORKSPACE_APPLY_EDIT,
            types.WINDOW_LOG_MESSAGE,
            types.WORKSPACE_SEMANTIC_TOKENS_REFRESH,
            types.WORKSPACE_INLAY_HINT_REFRESH,
            types.WORKSPACE_CODE_LENS_REFRESH,
            "levelsmith/showPreview",
            "levelsmith/didChange",
            "levelsmith/progress",
        ):
            self.client.feature(method)(self._recorder(method))

    async def start(self, encoding="utf-16", options=None, bare=False, offers=None, root=None):
        """The client is VS Code, unless it is `bare`. Then it has only the capabilities in `offers`."""
        capabilities = client_capabilities("visual-studio-code")
        if bare:
            capabilities = CONVERTER.structure(offers or {}, types.ClientCapabilities)
        capabilities.general = types.GeneralClientCapabilities(position_encodings=[encoding])
        await self.client.start_io(*PROGRAM, "server", "--stdio")
        params = types.InitializeParams(
            capabilities, root_uri=root and root.as_uri(), initialization_options=options
        )
        self.capabilities = (await self.client.initialize_session(params)).capabilities

    async def stop(self):
        await self.client.shutdown_session()
        await self.client.stop()
        assert [params for method, params in self.received if method == types.WINDOW_LOG_MESSAGE] == []

    def open(self, place, text, language="plaintext"):
        uri = place if ":" in str(place) else Path(place).absolute().as_uri()
        self._versions[uri] = 1
        item = types.TextDocumentItem(uri, language, 1, text)
        self.client.text_document_did_open(types.DidOpenTextDocumentParams(item))
        return uri

    def change(self, uri, text):
        self._versions[uri] += 1
        document = types.VersionedTextDocumentIdentifier(self._versions[uri], uri)
        change = types.TextDocumentContentChangeWholeDocument(text)
        self.client.text_document_did_change(types.DidChangeTextDocumentParams(document, [change]))

    def close(self, uri):
        del self._versions[uri]
        self.client.text_document_did_close(
            types.DidCloseTextDocumentParams(types.TextDocumentIdentifier(uri))
        )

    async def until(self, condition):
        async with asyncio.timeout(PATIENCE):
            while not condition():
                self._news.clear()
                await self._news.wait()

    def latest(self, uri):
        """Returns the diagnostics that stand for the newest version, or None if there are none yet."""
        last = next((each for each in reversed(self.published) if each["uri"] == uri), None)
        is_current = last is not None and last.get("version") == self._versions.get(uri)
        return last["diagnostics"] if is_current else None

    async def diagnostics(self, uri, codes=None):
        """Waits for those of the newest version, and if codes are given, until they are just those."""

        def are_in():
            found = self.latest(uri)
            return found is not None and codes in (None, [each["code"] for each in found])

        await self.until(are_in)
        return self.latest(uri)

    async def ask(self, method, uri, **params):
        kind = types.METHOD_TO_TYPES[f"textDocument/{method}"][2]
        request = CONVERTER.structure({"textDocument": {"uri": uri}, **params}, kind)
        return plain(await self.client.protocol.send_request_async(f"textDocument/{method}", request))

    async def ask_at(self, method, place, marked, **params):
        """Opens a text, and asks at its `$0`."""
        before = LINE_BREAK.split(marked[: marked.index(CURSOR)])
        position = {"line": len(before) - 1, "character": len(before[-1])}
        uri = self.open(place, marked.replace(CURSOR, ""))
        if method == "codeAction":
            params = {"range": {"start": position, "end": position}, "context": {"diagnostics": []}, **params}
        return await self.ask(method, uri, position=position, **params)

    async def private(self, method, /, **params):
        return plain(await self.client.protocol.send_request_async(f"levelsmith/{method}", params))

    async def preview(self, *arguments):
        params = types.ExecuteCommandParams("levelsmith.previewGeneration", arguments=list(arguments) or None)
        return plain(await self.client.workspace_execute_command_async(params))

    @asynccontextmanager
    async def expecting(self, method):
        """Waits, at the end of the block, for such a message to have come since its start."""
        count = len(self.sent(method))
        yield
        await self.until(lambda: len(self.sent(method)) > count)

    def sent(self, method):
        return [params for each, params in self.received if each == method]

    def _recorder(self, method):
        def record(params):
            if method:
                self.received.append((method, plain(params)))
            else:
                self.published.append(plain(params))
            self._news.set()
            return ANSWERS.get(method)

        return record
