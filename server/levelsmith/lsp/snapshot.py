"""One version of an open level file, and how its spans look to the client."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from pathlib import Path

from lsprotocol import types

from levelsmith.formats.editor import Editor
from levelsmith.lint.finding import Violation
from levelsmith.lsp.client import Client
from levelsmith.lsp.positions import Positions
from levelsmith.project import linter
from levelsmith.project.workspace import LoadedFile
from levelsmith.text.edits import Edit
from levelsmith.text.source import Source, Span


@dataclass(eq=False)
class Snapshot:
    uri: str
    version: int | None
    file: LoadedFile
    positions: Positions
    open_uris: Mapping[Path, str]
    """Each open file's URI as the client spelt it."""
    client: Client
    found: list[Violation] | None = None
    """The findings so far: the sampled ones join them when they are ready."""
    _others: dict[str, Positions] = field(default_factory=dict)

    @property
    def source(self) -> Source:
        return self.file.document.source

    @property
    def editor(self) -> Editor:
        return self.file.document.editor

    def violations(self) -> list[Violation]:
        if self.found is None:
            found = linter.check(self.file, sampling=False)
            self.found = self.found or found
        return self.found

    def range(self, span: Span) -> types.Range:
        return self._positions_in(span.source).range(span)

    def location(self, span: Span) -> types.Location:
        return types.Location(self.uri_of(self._positions_in(span.source).source.file), self.range(span))

    def uri_of(self, name: str) -> str:
        """Of this file or of a neighbour."""
        if name == self.source.file or self.file.path is None:
            return self.uri
        path = self.file.path.parent / name
        return self.open_uris.get(path) or path.as_uri()

    def text_edits(self, edits: Iterable[Edit]) -> list[types.TextEdit]:
        return [types.TextEdit(self.range(edit.span), edit.text) for edit in edits]

    def workspace_edit(self, edits: Iterable[Edit]) -> types.WorkspaceEdit:
        changes: dict[str, list[types.TextEdit]] = {}
        for edit in edits:
            place = self.location(edit.span)
            changes.setdefault(place.uri, []).append(types.TextEdit(place.range, edit.text))
        return types.WorkspaceEdit(changes=dict(changes))

    def _positions_in(self, source_id: str) -> Positions:
        if source_id == self.positions.source.id:
            return self.positions
        if source_id not in self._others:
            source = self.file.document.sources.get(source_id) or self.file.folder.read(source_id)
            self._others[source_id] = Positions(source or Source(source_id, ""), self.positions.encoding)
        return self._others[source_id]
