"""The files that the client has open or has asked about, and the newest snapshot of each."""

import asyncio
import logging
from contextlib import suppress
from dataclasses import replace
from pathlib import Path

from pygls.uris import to_fs_path

from levelsmith.config.settings import absolute
from levelsmith.errors import FileError, LevelsmithError, UsageError, describe_crash
from levelsmith.files.disk import folder_of
from levelsmith.lsp.buffer import Buffer, ClosedFile, Reading
from levelsmith.lsp.client import Client
from levelsmith.lsp.configs import ForgivingWorkspace, KnownConfig
from levelsmith.lsp.positions import Positions
from levelsmith.lsp.protocol import PRIVATE, Server
from levelsmith.lsp.snapshot import Snapshot
from levelsmith.preview.patience import Deadline
from levelsmith.project.neighbours import Buffers, stamp_if_readable
from levelsmith.tasks import linter
from levelsmith.text.source import Encoding


def path_of(uri: str) -> Path | None:
    path = to_fs_path(uri)
    return absolute(Path(path)) if path and "\0" not in path else None


class Session:
    def __init__(self, server: Server) -> None:
        self.server = server
        self.buffers: dict[str, Buffer] = {}
        """By URI, the last edited last."""
        self.closed_files: dict[str, ClosedFile] = {}
        self.configs: dict[Path, KnownConfig] = {}
        self.client = Client()
        self._round: tuple[ForgivingWorkspace, dict[Path, str]] | None = None

    def texts(self) -> Buffers:
        """Returns the buffers that stand in for files when another level looks at its folder."""
        return {each.path: each.source for each in self.buffers.values() if each.path and not each.is_deleted}

    def uris(self) -> dict[Path, str]:
        return {buffer.path: uri for uri, buffer in self.buffers.items() if buffer.path}

    def workspace(self) -> ForgivingWorkspace:
        return ForgivingWorkspace(self.texts(), self.configs)

    def begin_round(self) -> None:
        """Notes that a file has changed. The buffers that are read until the next change share a workspace.

        That is how the hundred levels of one world are read for the price of one.
        """
        self._round = None

    def roots(self) -> list[Path]:
        """Returns the folders that the client has open."""
        opened = self.server.workspace
        uris = [*opened.folders, opened.root_uri or ""]
        return [path for path in map(path_of, uris) if path]

    def find(self, uri: str) -> Buffer | None:
        """Clients do not always spell one file's URI the same way twice."""
        if uri in self.buffers:
            return self.buffers[uri]
        path = path_of(uri)
        return next((buffer for buffer in self.buffers.values() if path and buffer.path == path), None)

    async def load(self, buffer: Buffer) -> Reading:
        """Returns the newest revision. One is read at a time, so a burst of edits costs two reads in all."""
        while buffer.loaded.revision != buffer.revision:
            if buffer.loading is None or buffer.loading.done():
                buffer.loading = asyncio.create_task(self._read(buffer))
            await asyncio.shield(buffer.loading)
        return buffer.loaded

    async def level(self, uri: str | None) -> Snapshot:
        """Returns an open buffer, or else the file on disk. Without a URI it is the level last edited."""
        if uri is None:
            for recent in reversed(list(self.buffers.values())):
                loaded = await self.load(recent)
                if loaded.snapshot:
                    return loaded.level(recent.name)
            raise UsageError("no level file is open")
        if buffer := self.find(uri):
            return (await self.load(buffer)).level(buffer.name)
        path = path_of(uri)
        if path is None:
            raise UsageError(f"{uri} is not open")
        await self.drop_stale_closed_files()
        if uri not in self.closed_files:
            closed = await asyncio.to_thread(self._read_closed, uri, path, self.workspace(), self.uris())
            self.closed_files.setdefault(uri, closed)
        return self.closed_files[uri].loaded.level(path.name)

    async def drop_stale_closed_files(self) -> None:
        """Tells the client of each. If it still cares, it asks again, and the file is followed anew."""
        for uri, closed in list(self.closed_files.items()):
            is_stale = await asyncio.to_thread(closed.is_stale, self.workspace(), {})
            if is_stale and self.closed_files.get(uri) is closed:
                del self.closed_files[uri]
                self.announce_change(uri)

    def announce_change(self, uri: str) -> None:
        if self.client.draws_preview:
            self.server.protocol.notify(PRIVATE + "didChange", {"uri": uri})

    def _read_closed(
        self, uri: str, path: Path, workspace: ForgivingWorkspace, uris: dict[Path, str]
    ) -> ClosedFile:
        stamp = stamp_if_readable(path, workspace.buffers)
        config = workspace.config_in(folder_of(path))
        loaded = Reading(config=config, config_error=workspace.error_of(config))
        try:
            file = workspace.open(path)
        except LevelsmithError as error:
            return ClosedFile(path, stamp, replace(loaded, failure=str(error)))
        positions = Positions(file.document.source, self.client.encoding)
        snapshot = Snapshot(uri, None, file, positions, uris, self.client, workspace)
        return ClosedFile(path, stamp, replace(loaded, snapshot=snapshot))

    async def _read(self, buffer: Buffer) -> None:
        if buffer.encoding is None:
            buffer.encoding = await asyncio.to_thread(_saved_encoding, self.workspace(), buffer.path)
            if buffer.encoding != Encoding():
                self.begin_round()
        if self._round is None:
            self._round = self.workspace(), self.uris()
        files, uris = self._round
        revision, version, positions = buffer.revision, buffer.version, buffer.positions(self.client)
        roots = () if buffer.path else self.roots()
        source, path, before = positions.source, buffer.path, buffer.loaded

        def read() -> Reading:
            config = buffer.config(files, roots)
            loaded = Reading(revision, config, files.error_of(config))
            try:
                workspace = files.under(config.file) if config and config.file and not path else files
                entry = buffer.declared_format(config) or workspace.format_of(source, path, asked=False)
                if entry is None and before.snapshot and before.config == config:
                    entry = before.snapshot.file.entry  # A buffer keeps its format while it is broken.
                if entry is None:
                    return loaded
                file = workspace.load(source, path, entry)
            except Exception as error:
                logging.getLogger(__name__).exception("cannot read %s", buffer.uri)
                return replace(loaded, failure=describe_crash(error))
            snapshot = Snapshot(buffer.uri, version, file, positions, uris, self.client, workspace)
            if buffer.is_quick:
                # Saves a second trip to a thread. Whatever goes wrong, the check is made again apart.
                with suppress(Exception):
                    snapshot.found = linter.check(file, sampling=False, cancel=Deadline())
            return replace(loaded, snapshot=snapshot)

        buffer.loaded = await asyncio.to_thread(read)


def _saved_encoding(workspace: ForgivingWorkspace, path: Path | None) -> Encoding:
    if path:
        with suppress(FileError):
            return workspace.read(path).encoding
    return Encoding()
