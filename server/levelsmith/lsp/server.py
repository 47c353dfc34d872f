"""The table of protocol methods."""

import sys
from collections.abc import Awaitable, Callable
from typing import Any

from lsprotocol import types

from levelsmith.config.settings import CONFIG_NAME
from levelsmith.lsp import (
    client,
    code_actions,
    completion,
    decorations,
    format_list,
    hover,
    navigation,
    new_level,
    outline,
    panel,
    preview,
    rename,
    report,
    text_panel,
)
from levelsmith.lsp.diagnostics import Publisher
from levelsmith.lsp.protocol import PRIVATE, RefusalError, Server, refusal
from levelsmith.lsp.session import Session
from levelsmith.lsp.snapshot import EditorView, Snapshot
from levelsmith.lsp.sync import Sync
from levelsmith.lsp.workspace_edits import formatting
from levelsmith.preview.patience import in_thread

_Handler = Callable[[Session, Any], Awaitable[Any]]


def _on_snapshot(answer: Callable[[Snapshot, Any], object]) -> _Handler:
    """Makes the handler of a request about one version of one file. Only a level gets an answer."""

    async def handler(session: Session, params: Any) -> object:
        buffer = session.find(params.text_document.uri)
        if buffer is None:
            return None
        version = buffer.version
        snapshot = (await session.load(buffer)).snapshot
        if snapshot and snapshot.version != version:
            raise RefusalError("the file has changed", types.LSPErrorCodes.ContentModified.value)
        return await in_thread(lambda _: answer(snapshot, params)) if snapshot else None

    return handler


def _on_view(answer: Callable[[EditorView, Any], object]) -> _Handler:
    """Makes the handler of a request that is answered in `levelsmith.toml` as well as in a level."""
    in_level = _on_snapshot(lambda snapshot, params: answer(snapshot.view, params))

    async def handler(session: Session, params: Any) -> object:
        buffer = session.find(params.text_document.uri)
        if buffer is None or buffer.name != CONFIG_NAME:
            return await in_level(session, params)
        positions = buffer.positions(session.client)

        def in_config() -> object:
            from levelsmith.config.editor import ConfigEditor

            return answer(EditorView(ConfigEditor(positions.source), positions, session.client), params)

        return await in_thread(lambda _: in_config())

    return handler


_REQUESTS: list[tuple[str, _Handler, object]] = [
    (types.TEXT_DOCUMENT_HOVER, _on_view(hover.hover), None),
    (
        types.TEXT_DOCUMENT_SIGNATURE_HELP,
        _on_snapshot(hover.signature_help),
        types.SignatureHelpOptions([" "]),
    ),
    (types.TEXT_DOCUMENT_COMPLETION, _on_view(completion.completion), completion.OPTIONS),
    (types.TEXT_DOCUMENT_DEFINITION, _on_snapshot(navigation.definition), None),
    (types.TEXT_DOCUMENT_REFERENCES, _on_snapshot(navigation.references), None),
    (types.TEXT_DOCUMENT_DOCUMENT_HIGHLIGHT, _on_snapshot(navigation.highlights), None),
    (types.TEXT_DOCUMENT_PREPARE_RENAME, _on_snapshot(rename.prepare_rename), None),
    (types.TEXT_DOCUMENT_RENAME, _on_snapshot(rename.rename), None),
    (types.TEXT_DOCUMENT_DOCUMENT_SYMBOL, _on_snapshot(outline.symbols), None),
    (types.TEXT_DOCUMENT_FOLDING_RANGE, _on_snapshot(outline.folds), None),
    (types.TEXT_DOCUMENT_DOCUMENT_LINK, _on_snapshot(outline.links), None),
    (types.TEXT_DOCUMENT_SEMANTIC_TOKENS_FULL, _on_snapshot(decorations.semantic_tokens), decorations.LEGEND),
    (types.TEXT_DOCUMENT_DOCUMENT_COLOR, _on_snapshot(decorations.colors), None),
    (types.TEXT_DOCUMENT_COLOR_PRESENTATION, _on_snapshot(decorations.color_presentations), None),
    (types.TEXT_DOCUMENT_INLAY_HINT, _on_snapshot(decorations.inlay_hints), None),
    (types.TEXT_DOCUMENT_FORMATTING, _on_snapshot(formatting), None),
    (types.TEXT_DOCUMENT_CODE_ACTION, _on_snapshot(code_actions.code_actions), code_actions.OPTIONS),
    (types.TEXT_DOCUMENT_CODE_LENS, code_actions.code_lenses, None),
    (PRIVATE + "version", panel.version, None),
    (PRIVATE + "preview", panel.call, None),
    (PRIVATE + "scene", text_panel.scene, None),
    (PRIVATE + "sourceAt", text_panel.source_at, None),
    (PRIVATE + "atCursor", text_panel.at_cursor, None),
    (PRIVATE + "nextUnplayable", text_panel.next_unplayable, None),
    (PRIVATE + "checkFile", panel.check_file, None),
    (PRIVATE + "formats", format_list.formats, None),
    (PRIVATE + "newLevelOffers", new_level.offers, None),
    (PRIVATE + "newLevel", new_level.create, None),
    (PRIVATE + "report", report.report, None),
]


def create_server() -> Server:
    server = Server()
    session = Session(server)
    sync = Sync(session, Publisher(session))

    def initialize(params: types.InitializeParams) -> None:
        session.client = client.describe(params, server.workspace.position_encoding)
        sync.start()
        if not session.client.takes_action_literals:
            # The protocol allows a list of kinds only for a client that takes code action literals.
            del server.protocol.fm.feature_options[types.TEXT_DOCUMENT_CODE_ACTION]

    notifications: dict[str, Callable[[Any], None]] = {
        types.INITIALIZE: initialize,
        types.TEXT_DOCUMENT_DID_OPEN: sync.did_open,
        types.TEXT_DOCUMENT_DID_CHANGE: sync.did_change,
        types.TEXT_DOCUMENT_DID_SAVE: sync.did_save,
        types.TEXT_DOCUMENT_DID_CLOSE: sync.did_close,
        types.WORKSPACE_DID_CHANGE_WATCHED_FILES: sync.did_change_files,
        types.WORKSPACE_DID_RENAME_FILES: sync.did_change_files,
        types.WORKSPACE_DID_DELETE_FILES: sync.did_change_files,
    }
    for method, notified in notifications.items():
        # pygls marks what it registers, and a bound method takes no attributes.
        server.feature(method)(lambda params, notified=notified: notified(params))
    for method, handler, options in _REQUESTS:
        server.feature(method, options)(_contained(session, handler))
    server.command(preview.COMMAND)(_contained(session, preview.preview_generation))
    server.command(code_actions.APPLY_EDIT)(_contained(session, code_actions.apply_edit))
    return server


def serve() -> int:
    # A thread that samples seeds holds the interpreter for this long before a keystroke gets its turn.
    sys.setswitchinterval(0.0005)
    server = create_server()
    server.serve_standard_streams()
    return 0 if server.was_shut_down else 1


def _contained(session: Session, handler: _Handler) -> Callable[..., Awaitable[Any]]:
    async def respond(*arguments: Any) -> Any:
        try:
            return await handler(session, arguments[0] if arguments else None)
        except RefusalError:
            raise
        except Exception as error:
            raise refusal(error) from error

    return respond
