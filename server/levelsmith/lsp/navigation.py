"""Definition, references, highlights and rename: four views of one `Name`."""

from lsprotocol import types

from levelsmith.errors import UsageError
from levelsmith.formats.editor import Name
from levelsmith.lsp.snapshot import Snapshot


def definition(snapshot: Snapshot, params: types.DefinitionParams) -> list[types.Location] | None:
    name = _name(snapshot, params.position)
    return [snapshot.location(span) for span in name.definitions] if name else None


def references(snapshot: Snapshot, params: types.ReferenceParams) -> list[types.Location] | None:
    name = _name(snapshot, params.position)
    if name is None:
        return None
    spans = [*name.definitions, *name.uses] if params.context.include_declaration else name.uses
    return [snapshot.location(span) for span in spans]


def highlights(
    snapshot: Snapshot, params: types.DocumentHighlightParams
) -> list[types.DocumentHighlight] | None:
    name = _name(snapshot, params.position)
    if name is None:
        return None
    kinds = (
        (name.definitions, types.DocumentHighlightKind.Write),
        (name.uses, types.DocumentHighlightKind.Read),
    )
    return [
        types.DocumentHighlight(snapshot.range(span), kind)
        for spans, kind in kinds
        for span in spans
        if span.source == name.span.source
    ]


def prepare_rename(snapshot: Snapshot, params: types.PrepareRenameParams) -> types.Range | None:
    name = _name(snapshot, params.position)
    return snapshot.range(name.span) if name and name.rename else None


def rename(snapshot: Snapshot, params: types.RenameParams) -> types.WorkspaceEdit:
    name = _name(snapshot, params.position)
    if name is None or name.rename is None:
        raise UsageError("there is nothing to rename here")
    edit = snapshot.workspace_edit(name.rename(params.new_name))
    moves = name.file_rename(params.new_name) if name.file_rename else ()
    if not moves:
        return edit
    if not snapshot.client.renames_files:
        raise UsageError(f"this would rename {moves[0][0]}, and the editor cannot rename files")
    changes: list[types.TextDocumentEdit | types.RenameFile] = [
        types.TextDocumentEdit(types.OptionalVersionedTextDocumentIdentifier(uri, None), edits)
        for uri, edits in (edit.changes or {}).items()
    ]
    changes += (types.RenameFile(snapshot.uri_of(old), snapshot.uri_of(new)) for old, new in moves)
    return types.WorkspaceEdit(document_changes=changes)


def _name(snapshot: Snapshot, position: types.Position) -> Name | None:
    return snapshot.editor.name_at(snapshot.positions.offset(position))
