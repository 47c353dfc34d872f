"""Rename, refused where it would merge two names."""

from bisect import bisect_left
from collections import defaultdict
from collections.abc import Sequence
from itertools import accumulate

from lsprotocol import types

from levelsmith.errors import UsageError
from levelsmith.kit.editor import Name
from levelsmith.lsp.navigation import name_at
from levelsmith.lsp.snapshot import Snapshot
from levelsmith.lsp.workspace_edits import workspace_edit
from levelsmith.text.characters import quote
from levelsmith.text.edits import Edit, apply_edits
from levelsmith.text.source import Source, Span


def prepare_rename(snapshot: Snapshot, params: types.PrepareRenameParams) -> types.Range | None:
    name = name_at(snapshot, params.position)
    return snapshot.range(name.span) if name and name.rename else None


def rename(snapshot: Snapshot, params: types.RenameParams) -> types.WorkspaceEdit:
    name = name_at(snapshot, params.position)
    if name is None or name.rename is None:
        raise UsageError("there is nothing to rename here")
    edits = name.rename(params.new_name)
    if place := _captured_use(snapshot, name, edits):
        raise UsageError(f"{quote(params.new_name)} is already used {place}, so the two would become one")
    edit = workspace_edit(snapshot, edits)
    moves = name.file_rename(params.new_name) if name.file_rename else ()
    if not moves:
        return edit
    if not snapshot.client.renames_files:
        raise UsageError(f"this would rename {moves[0][0]}, and the editor cannot rename files")
    changes: list[types.TextDocumentEdit | types.RenameFile] = [
        types.TextDocumentEdit(types.OptionalVersionedTextDocumentIdentifier(uri, None), text_edits)
        for uri, text_edits in (edit.changes or {}).items()
    ]
    changes += (types.RenameFile(snapshot.uri_of(old), snapshot.uri_of(new)) for old, new in moves)
    return types.WorkspaceEdit(document_changes=changes)


class _EditedText:
    """A source after its edits, and where each offset of the old text has gone."""

    def __init__(self, source: Source, edits: Sequence[Edit]) -> None:
        self.source = Source(source.id, apply_edits(source.text, edits), source.encoding)
        in_order = sorted(edits, key=lambda edit: edit.span)
        self._starts = [edit.span.start for edit in in_order]
        growths = (len(edit.text) - (edit.span.end - edit.span.start) for edit in in_order)
        self._shifts = list(accumulate(growths, initial=0))

    def moved(self, offset: int) -> int:
        return offset + self._shifts[bisect_left(self._starts, offset)]


def _captured_use(snapshot: Snapshot, name: Name, edits: Sequence[Edit]) -> str | None:
    """Makes the edits on trial, and returns the place of a use that the name has gained by them."""
    by_source: defaultdict[str, list[Edit]] = defaultdict(list)
    for edit in edits:
        by_source[edit.span.source].append(edit)
    texts = {key: _EditedText(snapshot.source_named(key), own) for key, own in by_source.items()}

    def moved(span: Span) -> tuple[str, int]:
        return span.source, texts[span.source].moved(span.start) if span.source in texts else span.start

    trial = snapshot.with_sources([text.source for text in texts.values()])
    renamed = trial.editor.name_at(moved(name.span)[1])
    # To give an undefined name the spelling of a defined one is to mend a typing mistake.
    if renamed is None or (renamed.definitions and not name.definitions):
        return None
    own = {moved(span) for span in (*name.definitions, *name.uses, *(edit.span for edit in edits))}
    gained = next((span for span in renamed.uses if (span.source, span.start) not in own), None)
    if gained is None:
        return None
    source = trial.source_named(gained.source)
    line = f"on line {source.position(gained.start).line}"
    return line if source.file == snapshot.source.file else f"{line} of {source.file}"
