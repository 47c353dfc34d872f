"""The private requests that carry the preview's service to our own plugins."""

import asyncio
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import lru_cache, partial
from typing import TYPE_CHECKING, Any

from lsprotocol import types

from levelsmith.errors import UsageError
from levelsmith.lsp.diagnostics import diagnostic
from levelsmith.lsp.protocol import PRIVATE
from levelsmith.lsp.report import JOBS
from levelsmith.lsp.session import Session
from levelsmith.lsp.snapshot import Snapshot
from levelsmith.lsp.workspace_edits import workspace_edit
from levelsmith.preview.patience import in_thread
from levelsmith.preview.request import HostPosition, HostRange, read_request
from levelsmith.tasks import linter
from levelsmith.text.edits import Edit
from levelsmith.text.source import Span
from levelsmith.version import VERSION

if TYPE_CHECKING:
    from levelsmith.preview.session import Preview

PROTOCOL = 3
"""Goes up with any change here that an older plugin would misread."""
_PROGRESS = PRIVATE + "previewProgress"


@dataclass(frozen=True)
class _PageCall:
    method: str
    params: Any
    id: int | None = None


@dataclass(frozen=True)
class _EditorHost:
    snapshot: Snapshot

    def locate(self, span: Span) -> tuple[str, HostRange]:
        found = self.snapshot.location(span)
        ends = found.range.start, found.range.end
        return found.uri, HostRange(*(HostPosition(end.line, end.character) for end in ends))

    def offset(self, position: HostPosition) -> int:
        return self.snapshot.positions.offset(types.Position(position.line, position.character))


@lru_cache(maxsize=2)
def preview_of(snapshot: Snapshot) -> "Preview":
    from levelsmith.preview.session import Preview

    return Preview(snapshot.file, _EditorHost(snapshot))


async def version(session: Session, raw: object) -> dict[str, object]:
    return {"protocol": PROTOCOL, "version": VERSION}


async def call(session: Session, raw: object) -> str:
    """Makes one of the page's calls. The answer is JSON text, which the extension passes on unread."""
    from levelsmith.preview import service

    asked = session.server.protocol.structure(raw, _PageCall)
    request = read_request(asked.params)
    snapshot = await session.level(request.uri)
    loop = asyncio.get_running_loop()

    def report(news: Mapping[str, object]) -> None:
        loop.call_soon_threadsafe(session.server.protocol.notify, _PROGRESS, {"id": asked.id, **news})

    answer = await in_thread(
        partial(service.answer, asked.method, preview_of(snapshot), request, report=report, workers=JOBS)
    )
    if answer.change and answer.change.edits:
        await _apply(session, snapshot, answer.change.edits)
    return answer.json


async def check_file(session: Session, raw: object) -> list[types.Diagnostic]:
    """Checks a workbook, which no editor opens as text."""
    snapshot = await session.level(read_request(raw).uri)
    found = await in_thread(lambda cancel: linter.check(snapshot.file, cancel=cancel))
    return [diagnostic(snapshot, violation) for violation in found]


async def _apply(session: Session, snapshot: Snapshot, edits: Sequence[Edit]) -> None:
    """Has the editor make a stroke's edits as one step, unless a text has changed since they were made."""
    from levelsmith.preview.paint import STALE

    changes = workspace_edit(snapshot, edits).changes or {}
    documents = []
    for name in dict.fromkeys(edit.span.source for edit in edits):
        source = snapshot.source_named(name)
        uri = snapshot.uri_of(source.file)
        buffer = session.find(uri)
        if buffer is None:
            # Only for an open file can the editor tell that the edits are for the text that it has.
            raise UsageError(f"that is written in {source.file}. Open that file, and paint it again")
        if buffer.source.text != source.text:
            raise UsageError(STALE)
        document = types.OptionalVersionedTextDocumentIdentifier(uri, buffer.version)
        documents.append(types.TextDocumentEdit(document, changes[uri]))
    params = types.ApplyWorkspaceEditParams(types.WorkspaceEdit(document_changes=documents), "Paint")
    if not (await session.server.workspace_apply_edit_async(params)).applied:
        raise UsageError("the editor did not take that stroke: the file is read-only, or has just changed")
