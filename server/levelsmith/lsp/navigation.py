"""Definition, references and highlights: three views of one `Name`."""

from collections.abc import Iterator, Sequence

from lsprotocol import types

from levelsmith.errors import FileError
from levelsmith.kit.editor import Name
from levelsmith.lsp.positions import Positions
from levelsmith.lsp.snapshot import Snapshot
from levelsmith.text.toml_words import find_key


def definition(snapshot: Snapshot, params: types.DefinitionParams) -> list[types.Location] | None:
    name = name_at(snapshot, params.position)
    return _definitions(snapshot, name) if name else None


def references(snapshot: Snapshot, params: types.ReferenceParams) -> list[types.Location] | None:
    name = name_at(snapshot, params.position)
    if name is None:
        return None
    definitions = _definitions(snapshot, name) if params.context.include_declaration else []
    return [*definitions, *map(snapshot.location, name.uses)]


def highlights(
    snapshot: Snapshot, params: types.DocumentHighlightParams
) -> list[types.DocumentHighlight] | None:
    name = name_at(snapshot, params.position)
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


def name_at(snapshot: Snapshot, position: types.Position) -> Name | None:
    return snapshot.editor.name_at(snapshot.positions.offset(position))


def _definitions(snapshot: Snapshot, name: Name) -> list[types.Location]:
    return [*map(snapshot.location, name.definitions), *_in_config(snapshot, name.config_key)]


def _in_config(snapshot: Snapshot, key: Sequence[str]) -> Iterator[types.Location]:
    """Yields the place of a key of the format's table, if `levelsmith.toml` has that key."""
    entry, path = snapshot.file.entry, snapshot.file.config.file
    if not key or path is None:
        return
    try:
        source = snapshot.workspace.buffers.get(path) or snapshot.workspace.read(path)
    except FileError:
        return
    table = ("formats", entry.name) if entry.definition else (entry.name,)
    if span := find_key(source, (*table, *key)):
        uri = snapshot.open_uris.get(path) or path.as_uri()
        yield types.Location(uri, Positions(source, snapshot.client.encoding).range(span))
