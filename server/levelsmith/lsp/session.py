"""The open buffers, and the newest snapshot of each."""

import asyncio
import logging
from contextlib import suppress
from dataclasses import dataclass, field
from pathlib import Path, PurePosixPath
from urllib.parse import unquote, urlparse

from pygls.uris import to_fs_path

from levelsmith.errors import FileError, UsageError, describe_crash
from levelsmith.formats import table
from levelsmith.lsp.client import Client
from levelsmith.lsp.configs import ForgivingWorkspace, KnownConfig
from levelsmith.lsp.positions import Positions
from levelsmith.lsp.protocol import Server
from levelsmith.lsp.snapshot import Snapshot
from levelsmith.project.config import Config, absolute
from levelsmith.project.files import decode, read_bytes
from levelsmith.project.neighbours import Buffers
from levelsmith.project.workspace import Workspace
from levelsmith.text.source import Encoding, Source

_BOM = "\ufeff"


@dataclass(frozen=True)
class Loaded:
    """What came of reading one revision of a buffer."""

    revision: int
    config: Config | None = None
    snapshot: Snapshot | None = None
    """None for a buffer that is no level."""
    crash: str | None = None


@dataclass(eq=False)
class Buffer:
    uri: str
    path: Path | None
    language: str
    text: str
    version: int
    revision: int = 0
    """Goes up with each edit, and whenever a neighbour or the configuration changes."""
    encoding: Encoding | None = None
    """How it was last saved. Clients do not say, and some rules care."""
    loaded: Loaded = field(default_factory=lambda: Loaded(-1))
    loading: "asyncio.Task[None] | None" = None

    @property
    def source(self) -> Source:
        name = self.path.name if self.path else PurePosixPath(unquote(urlparse(self.uri).path)).name
        return Source(name or "untitled", self.text.removeprefix(_BOM), self.encoding or Encoding())


def path_of(uri: str) -> Path | None:
    path = to_fs_path(uri)
    return absolute(Path(path)) if path and "\0" not in path else None


class Session:
    def __init__(self, server: Server) -> None:
        self.server = server
        self.buffers: dict[str, Buffer] = {}
        """By URI, the last edited last."""
        self.configs: dict[Path, KnownConfig] = {}
        self.client = Client()

    def texts(self) -> Buffers:
        return {buffer.path: buffer.source for buffer in self.buffers.values() if buffer.path}

    def uris(self) -> dict[Path, str]:
        return {buffer.path: uri for uri, buffer in self.buffers.items() if buffer.path}

    def workspace(self) -> Workspace:
        return ForgivingWorkspace(self.texts(), self.configs)

    def find(self, uri: str) -> Buffer | None:
        """Clients do not always spell one file's URI the same way twice."""
        if uri in self.buffers:
            return self.buffers[uri]
        path = path_of(uri)
        return next((buffer for buffer in self.buffers.values() if path and buffer.path == path), None)

    async def load(self, buffer: Buffer) -> Loaded:
        """The newest revision. One is read at a time, so a burst of edits costs two readings in all."""
        while buffer.loaded.revision != buffer.revision:
            if buffer.loading is None or buffer.loading.done():
                buffer.loading = asyncio.create_task(self._read(buffer))
            await asyncio.shield(buffer.loading)
        return buffer.loaded

    async def level(self, uri: str | None) -> Snapshot:
        """An open buffer, or else the file on disk. Without a URI, the level that was last edited."""
        if uri is None:
            for buffer in reversed(list(self.buffers.values())):
                if snapshot := (await self.load(buffer)).snapshot:
                    return snapshot
            raise UsageError("no level file is open")
        found, path = self.find(uri), path_of(uri)
        if found:
            loaded = await self.load(found)
            if loaded.snapshot is None:
                raise UsageError(loaded.crash or f"{found.source.id} is not a level that Levelsmith knows")
            return loaded.snapshot
        if path is None:
            raise UsageError(f"{uri} is not open")
        file = await asyncio.to_thread(self.workspace().open, path)
        return Snapshot(
            uri, None, file, Positions(file.document.source, self.client.encoding), self.uris(), self.client
        )

    async def _read(self, buffer: Buffer) -> None:
        if buffer.encoding is None:
            buffer.encoding = await asyncio.to_thread(_saved_encoding, buffer.path)
        revision, version, source, uris = buffer.revision, buffer.version, buffer.source, self.uris()
        positions = Positions(source, self.client.encoding, _BOM * buffer.text.startswith(_BOM))
        workspace, before = self.workspace(), buffer.loaded

        def read() -> Loaded:
            config = workspace.config_in(buffer.path.parent) if buffer.path else None
            entry = workspace.format_of(source, buffer.path, asked=False) or _by_labels(
                source, buffer.language, config
            )
            if entry is None and before.snapshot and before.config == config:
                entry = before.snapshot.file.entry  # A buffer keeps its format while it is broken.
            if entry is None:
                return Loaded(revision, config)
            file = workspace.load(source, buffer.path, entry)
            return Loaded(revision, config, Snapshot(buffer.uri, version, file, positions, uris, self.client))

        try:
            buffer.loaded = await asyncio.to_thread(read)
        except Exception as error:
            logging.getLogger(__name__).exception("cannot read %s", buffer.uri)
            buffer.loaded = Loaded(revision, before.config, crash=describe_crash(error))


def _saved_encoding(path: Path | None) -> Encoding:
    if path:
        with suppress(FileError):
            return decode(path.name, read_bytes(path)).encoding
    return Encoding()


def _by_labels(source: Source, language: str, config: Config | None) -> table.Entry | None:
    """A buffer that is in no folder may still have a name, and the user may have picked its language."""
    picked = table.find(language.removeprefix("levelsmith-"), config.formats if config else ())
    if picked and source.id.lower().endswith(picked.suffixes):
        picked = None  # The editor only went by the ending.
    return table.by_file_name(source.id) or picked
