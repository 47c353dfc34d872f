"""Follows the client's buffers and the disk, and checks again whatever they outdate."""

import asyncio
import logging

from lsprotocol import types

from levelsmith.files.disk import is_file
from levelsmith.files.watcher import wakeups
from levelsmith.lsp.buffer import Buffer
from levelsmith.lsp.diagnostics import Publisher
from levelsmith.lsp.session import Session, path_of
from levelsmith.project.neighbours import Folder
from levelsmith.text.source import Encoding


class Sync:
    def __init__(self, session: Session, publisher: Publisher) -> None:
        self._session = session
        self._publisher = publisher
        self._stirred = asyncio.Event()
        self._watcher: asyncio.Task[None] | None = None

    def start(self) -> None:
        self._watcher = asyncio.create_task(self._watch())

    def did_open(self, params: types.DidOpenTextDocumentParams) -> None:
        item = params.text_document
        buffer = Buffer(item.uri, path_of(item.uri), item.language_id, item.text, item.version)
        buffer.note_file(exists=_has_file(buffer))
        # An editor may open hundreds of files at once, to restore its tabs or to replace in all of them.
        self._edited(buffer, urgent=False)

    def did_change(self, params: types.DidChangeTextDocumentParams) -> None:
        buffer = self._session.buffers.get(params.text_document.uri)
        if buffer and params.content_changes:
            buffer.text, buffer.version = params.content_changes[-1].text, params.text_document.version
            self._edited(buffer)

    def did_save(self, params: types.DidSaveTextDocumentParams) -> None:
        if buffer := self._session.buffers.get(params.text_document.uri):
            buffer.encoding = None
            buffer.note_file(exists=_has_file(buffer))
            self._edited(buffer)

    def did_close(self, params: types.DidCloseTextDocumentParams) -> None:
        self._session.buffers.pop(params.text_document.uri, None)
        self._session.begin_round()
        self._publisher.forget(params.text_document.uri)
        self._stirred.set()

    def did_change_files(self, params: object) -> None:
        self._stirred.set()

    def _edited(self, buffer: Buffer, *, urgent: bool = True) -> None:
        self._session.buffers.pop(buffer.uri, None)
        self._session.buffers[buffer.uri] = buffer
        self._outdate(buffer, urgent=urgent)
        self._stirred.set()

    def _outdate(self, buffer: Buffer, *, urgent: bool) -> None:
        self._session.begin_round()
        buffer.revision += 1
        self._publisher.check(buffer, urgent=urgent)

    async def _watch(self) -> None:
        """Neovim on Linux watches no files, so the disk is polled whatever the client."""
        async for _ in wakeups(nudge=self._stirred):
            try:
                await self._note_deleted_files()
                await self._refresh()
                await self._session.drop_stale_closed_files()
            except Exception:
                logging.getLogger(__name__).exception("cannot look for changed files")

    async def _note_deleted_files(self) -> None:
        buffers = list(self._session.buffers.values())
        on_disk = await asyncio.to_thread(lambda: set(filter(_has_file, buffers)))
        for buffer in buffers:
            was_deleted = buffer.is_deleted
            buffer.note_file(exists=buffer in on_disk)
            if buffer.is_deleted != was_deleted:
                self._session.begin_round()

    async def _refresh(self) -> None:
        session = self._session
        workspace, roots = session.workspace(), session.roots()
        buffers = session.buffers.values()
        current = {each: each.loaded for each in buffers if each.loaded.revision == each.revision}

        def find_stale() -> list[Buffer]:
            workspace.read_known_configs()
            verdicts: dict[Folder, bool] = {}
            return [
                buffer
                for buffer, loaded in current.items()
                if loaded.is_stale(buffer.config(workspace, roots), workspace, verdicts)
            ]

        stale = [each for each in await asyncio.to_thread(find_stale) if each in buffers]
        self._publisher.publish_config_errors()
        for buffer in stale:
            if buffer.encoding != Encoding():
                buffer.encoding = None  # The configuration may have named another.
            self._outdate(buffer, urgent=False)
            session.announce_change(buffer.uri)
        if stale:
            self._ask_for_fresh_views()

    def _ask_for_fresh_views(self) -> None:
        """A client asks again after an edit by itself, but cannot know what another file's edit changed."""
        server = self._session.server
        can = server.client_capabilities.workspace
        if can and can.semantic_tokens and can.semantic_tokens.refresh_support:
            server.workspace_semantic_tokens_refresh(None)
        if can and can.inlay_hint and can.inlay_hint.refresh_support:
            server.workspace_inlay_hint_refresh(None)
        if can and can.code_lens and can.code_lens.refresh_support:
            server.workspace_code_lens_refresh(None)


def _has_file(buffer: Buffer) -> bool:
    return buffer.path is not None and is_file(buffer.path)
