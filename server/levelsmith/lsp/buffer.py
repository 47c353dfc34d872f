"""The files that the server follows: an editor's buffers, and closed files that it has asked about."""

import asyncio
from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path, PurePosixPath
from urllib.parse import unquote, urlparse

from levelsmith.config.settings import Config
from levelsmith.errors import UsageError
from levelsmith.files.disk import folder_of
from levelsmith.formats import table
from levelsmith.lsp.client import Client
from levelsmith.lsp.configs import ForgivingWorkspace
from levelsmith.lsp.positions import Positions
from levelsmith.lsp.snapshot import Snapshot
from levelsmith.project.neighbours import Folder, stamp_if_readable
from levelsmith.text.source import Encoding, Source

_BOM = "\ufeff"
_CHOSEN = "levelsmith:"
"""The prefix of a language id that the user chose with our plugins' command."""


@dataclass(frozen=True)
class Reading:
    """The result of reading one revision of a file."""

    revision: int = 0
    config: Config | None = None
    config_error: str | None = None
    """Why `config` is only the last good one."""
    snapshot: Snapshot | None = None
    """None for a file that is no level."""
    failure: str | None = None

    def level(self, name: str) -> Snapshot:
        """Returns the snapshot, or refuses as `generate` would."""
        if self.snapshot and not self.config_error:
            return self.snapshot
        raise UsageError(self.config_error or self.failure or f"{name} is not a level that Levelsmith knows")

    def is_stale(
        self, config: Config | None, workspace: ForgivingWorkspace, verdicts: dict[Folder, bool]
    ) -> bool:
        """Returns whether the configuration or a neighbour has changed."""
        if (config, workspace.error_of(config)) != (self.config, self.config_error):
            return True
        return self.snapshot is not None and self.snapshot.file.folder.is_stale(workspace.buffers, verdicts)


@dataclass(frozen=True)
class ClosedFile:
    """A workbook, or a level whose tab was closed while the preview shows it."""

    path: Path
    stamp: object
    loaded: Reading

    def is_stale(self, workspace: ForgivingWorkspace, verdicts: dict[Folder, bool]) -> bool:
        if stamp_if_readable(self.path, workspace.buffers) != self.stamp:
            return True
        return self.loaded.is_stale(workspace.config_in(folder_of(self.path)), workspace, verdicts)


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
    """The encoding of the saved file. Clients do not say, and some rules care."""
    has_had_file: bool = False
    is_deleted: bool = False
    """Its file is gone. VS Code keeps such a buffer, with no tab, after a rename is undone."""
    loaded: Reading = field(default_factory=lambda: Reading(-1))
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
        """The same object until the buffer changes, since each read of any file asks for it."""
        wanted = self.text.removeprefix(_BOM), self.encoding or Encoding()
        if self._source is None or (self._source.text, self._source.encoding) != wanted:
            self._source = Source(self.name, *wanted)
        return self._source

    def note_file(self, *, exists: bool) -> None:
        self.has_had_file |= exists
        self.is_deleted = self.has_had_file and not exists

    def positions(self, client: Client) -> Positions:
        return Positions(self.source, client.encoding, _BOM if self.text.startswith(_BOM) else "")

    def config(self, workspace: ForgivingWorkspace, roots: Sequence[Path]) -> Config | None:
        """Returns the folder's configuration or, without a folder, the one that defines the language."""
        if self.path:
            return workspace.config_in(folder_of(self.path))
        for config in workspace.configs_in_sight(roots):
            entry = self._format_of_language(config)
            if entry and entry.definition:
                return config
        return None

    def declared_format(self, config: Config | None) -> table.Entry | None:
        """Returns the format by the user's choice, the configuration, the name or else the language."""
        by_language = self._format_of_language(config)
        if by_language and self.language.startswith(_CHOSEN):
            return by_language
        if by_language and self.name.lower().endswith(by_language.suffixes):
            by_language = None  # The editor went by an ending, which other games may use too.
        configured = config.format_of(self.path) if config and self.path else None
        return configured or table.by_file_name(self.name) or by_language

    def _format_of_language(self, config: Config | None) -> table.Entry | None:
        name = self.language.removeprefix("levelsmith-").removeprefix(_CHOSEN)
        return table.find(name, config.formats if config else ())
