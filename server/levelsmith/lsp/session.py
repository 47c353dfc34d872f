"""A session holds the open buffers, and the newest snapshot of each."""

import asyncio
import logging
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path, PurePosixPath
from time import monotonic
from urllib.parse import unquote, urlparse

from pygls.uris import to_fs_path

from levelsmith.config.settings import Config, absolute
from levelsmith.errors import FileError, UsageError, describe_crash
from levelsmith.files.disk import folder_of
from levelsmith.formats import table
from levelsmith.lint.context import CancelToken
from levelsmith.lsp.client import Client
from levelsmith.lsp.configs import ForgivingWorkspace, KnownConfig
from levelsmith.lsp.positions import Positions
from levelsmith.lsp.protocol import Server
from levelsmith.lsp.snapshot import Snapshot
from levelsmith.project.neighbours import Buffers
from levelsmith.tasks import linter
from levelsmith.text.source import Encoding, Source

QUICK = 0.03
"""A request that waits for a read may wait this many seconds for the check that goes with it."""
_BOM = "\ufeff"


@dataclass
class _Deadline(CancelToken):
    deadline: float = 0

    def check(self) -> None:
        self.cancelled = monotonic() > self.deadline
        super().check()


@dataclass(frozen=True)
class Loaded:
    """This is the result of reading one revision of a buffer."""

    revision: int
    config: Config | None = None
    snapshot: Snapshot | None = None
    """A buffer that is no level has no snapshot."""
    crash: str | None = None


@dataclass(eq=False)
class Buffer:
    uri: str
    path: Path | None
    language: str
    text: str
    version: int
    revision: int = 0
    """The revision goes up with each edit, and whenever a neighbour or the configuration changes."""
    encoding: Encoding | None = None
    """The file was last saved in this encoding. Clients do not say, and some rules care."""
    loaded: Loaded = field(default_factory=lambda: Loaded(-1))
    loading: "asyncio.Task[None] | None" = None
    is_quick: bool = False
    """The last static check took so little time that the next is made together with the read."""
    _source: Source | None = None

    @cached_property
    def name(self) -> str:
        name = self.path.name if self.path else PurePosixPath(unquote(urlparse(self.uri).path)).name
        return name or "untitled"

    @property
    def source(self) -> Source:
        """Returns the same object until the buffer changes, since each read of any file asks for it."""
        wanted = self.text.removeprefix(_BOM), self.encoding or Encoding()
        if self._source is None or (self._source.text, self._source.encoding) != wanted:
            self._source = Source(self.name, *wanted)
        return self._source

    def positions(self, client: Client) -> Positions:
        return Positions(self.source, client.encoding, _BOM if self.text.startswith(_BOM) else "")

    def config(self, workspace: ForgivingWorkspace, roots: Sequence[Path]) -> Config | None:
        """Returns the folder's configuration or, without a folder, the one that defines the picked format."""
        if self.path:
            return workspace.config_in(folder_of(self.path))
        for config in workspace.configs_in_sight(roots):
            if (entry := self.picked_format(config)) and entry.definition:
                return config
        return None

    def picked_format(self, config: Config | None) -> table.Entry | None:
        """Returns the format that the user has picked as the buffer's language, if any."""
        picked = table.find(self.language.removeprefix("levelsmith-"), config.formats if config else ())
        went_by_ending = picked and self.name.lower().endswith(picked.suffixes)
        return None if went_by_ending else picked


def path_of(uri: str) -> Path | None:
    path = to_fs_path(uri)
    return absolute(Path(path)) if path and "\0" not in path else None


class Session:
    def __init__(self, server: Server) -> None:
        self.server = server
        self.buffers: dict[str, Buffer] = {}
        """The buffers are kept by URI, the last edited last."""
        self.configs: dict[Path, KnownConfig] = {}
        self.client = Client()
        self._round: tuple[ForgivingWorkspace, dict[Path, str]] | None = None

    def texts(self) -> Buffers:
        return {buffer.path: buffer.source for buffer in self.buffers.values() if buffer.path}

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

    async def load(self, buffer: Buffer) -> Loaded:
        """Returns the newest revision. One is read at a time, so a burst of edits costs two reads in all."""
        while buffer.loaded.revision != buffer.revision:
            if buffer.loading is None or buffer.loading.done():
                buffer.loading = asyncio.create_task(self._read(buffer))
            await asyncio.shield(buffer.loading)
        return buffer.loaded

    async def level(self, uri: str | None) -> Snapshot:
        """Returns an open buffer, or else the file on disk. Without a URI it is the level last edited."""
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
        workspace = self.workspace()
        file = await asyncio.to_thread(workspace.open, path)
        positions = Positions(file.document.source, self.client.encoding)
        return Snapshot(uri, None, file, positions, self.uris(), self.client, workspace)

    async def _read(self, buffer: Buffer) -> None:
        if buffer.encoding is None:
            buffer.encoding = await asyncio.to_thread(_saved_encoding, self.workspace(), buffer.path)
            if buffer.encoding != Encoding():
                self.begin_round()
        revision, version, positions = buffer.revision, buffer.version, buffer.positions(self.client)
        files, uris = self._round = self._round or (self.workspace(), self.uris())
        roots, before = () if buffer.path else self.roots(), buffer.loaded

        def read() -> Loaded:
            deadline = monotonic() + QUICK
            source, path, config = positions.source, buffer.path, buffer.config(files, roots)
            workspace = files.under(config.file) if config and config.file and not path else files
            entry = (
                (config.format_of(path) if config and path else None)
                or table.by_file_name(source.id)
                or buffer.picked_format(config)
                or workspace.format_of(source, path, asked=False)
            )
            if entry is None and before.snapshot and before.config == config:
                entry = before.snapshot.file.entry  # A buffer keeps its format while it is broken.
            if entry is None:
                return Loaded(revision, config)
            file = workspace.load(source, path, entry)
            snapshot = Snapshot(buffer.uri, version, file, positions, uris, self.client, workspace)
            if buffer.is_quick:
                # This saves a second trip to a thread. Whatever goes wrong, the check is made again apart.
                with suppress(Exception):
                    snapshot.found = linter.check(file, sampling=False, cancel=_Deadline(deadline=deadline))
            return Loaded(revision, config, snapshot)

        try:
            buffer.loaded = await asyncio.to_thread(read)
        except Exception as error:
            logging.getLogger(__name__).exception("cannot read %s", buffer.uri)
            buffer.loaded = Loaded(revision, before.config, crash=describe_crash(error))


def _saved_encoding(workspace: ForgivingWorkspace, path: Path | None) -> Encoding:
    if path:
        with suppress(FileError):
            return workspace.read(path).encoding
    return Encoding()
