"""One version of a level file, with its spans as the client sees them."""

import os
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import TYPE_CHECKING

from lsprotocol import types

from levelsmith.kit.editor import Editor
from levelsmith.lint.finding import Violation
from levelsmith.lsp.client import Client
from levelsmith.lsp.configs import ForgivingWorkspace
from levelsmith.lsp.positions import Positions
from levelsmith.project.workspace import LoadedFile
from levelsmith.tasks import linter
from levelsmith.text.source import Source, Span

if TYPE_CHECKING:
    from levelsmith.kit.mend import Mend


@dataclass(frozen=True)
class EditorView:
    """All that hover and completion need, which `levelsmith.toml` can give as well as a level."""

    editor: Editor
    positions: Positions
    client: Client


@dataclass(eq=False)
class Snapshot:
    uri: str
    version: int | None
    file: LoadedFile
    positions: Positions
    open_uris: Mapping[Path, str]
    """The URI of each open file, as the client spelt it."""
    client: Client
    workspace: ForgivingWorkspace
    """The files as they were when this version was read."""
    found: list[Violation] | None = None
    """The findings so far. The sampled ones join them when they are ready."""
    mends: "dict[str | None, Sequence[Mend]]" = field(default_factory=dict)
    """Those of each level that they have been sought for, since every move of the cursor asks again."""
    _others: dict[str, Positions] = field(default_factory=dict)

    @property
    def source(self) -> Source:
        return self.file.document.source

    @property
    def editor(self) -> Editor:
        return self.file.document.editor

    @property
    def view(self) -> EditorView:
        return EditorView(self.editor, self.positions, self.client)

    def source_named(self, source_id: str) -> Source:
        """Returns this file's source, or a neighbour's."""
        return self._positions_in(source_id).source

    def with_sources(self, sources: Sequence[Source]) -> "Snapshot":
        """Returns what this snapshot would be if this file or its neighbours had these texts."""
        path = self.file.path
        own = next((each for each in sources if each.id == self.source.id), self.source)
        workspace = self.workspace.with_buffers(
            {
                Path(os.path.normpath(path.parent / each.id)): replace(each, id=Path(each.id).name)
                for each in sources
            }
            if path
            else {}
        )
        file = workspace.load(own, path, self.file.entry)
        positions = Positions(file.document.source, self.client.encoding)
        return replace(
            self, file=file, positions=positions, workspace=workspace, found=None, mends={}, _others={}
        )

    def violations(self) -> list[Violation]:
        if self.found is None:
            found = linter.check(self.file, sampling=False)
            self.found = self.found or found
        return self.found

    def range(self, span: Span) -> types.Range:
        return self._positions_in(span.source).range(span)

    def location(self, span: Span) -> types.Location:
        return types.Location(self.uri_of(self.source_named(span.source).file), self.range(span))

    def path_of(self, name: str) -> Path | None:
        return Path(os.path.normpath(self.file.path.parent / name)) if self.file.path else None

    def uri_of(self, name: str) -> str:
        """Returns the URI of this file or of a neighbour."""
        path = self.path_of(name)
        if path is None or name == self.source.file:
            return self.uri
        return self.open_uris.get(path) or path.as_uri()

    def _positions_in(self, source_id: str) -> Positions:
        if source_id == self.positions.source.id:
            return self.positions
        if source_id not in self._others:
            source = self.file.document.sources.get(source_id) or self.file.folder.read(source_id)
            self._others[source_id] = Positions(source or Source(source_id, ""), self.positions.encoding)
        return self._others[source_id]
