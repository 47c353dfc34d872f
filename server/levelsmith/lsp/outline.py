"""Symbols, folds and links."""

from collections.abc import Iterator, Sequence

from lsprotocol import types
from lsprotocol.types import SymbolKind as Icon

from levelsmith.kit.editor import Kind, Symbol
from levelsmith.lsp.snapshot import Snapshot
from levelsmith.text.characters import printable

_ICONS = {
    Kind.HEADING: Icon.Namespace,
    Kind.KEYWORD: Icon.Function,
    Kind.PROPERTY: Icon.Property,
    Kind.NAME: Icon.Variable,
    Kind.FILE: Icon.File,
    Kind.STRING: Icon.String,
    Kind.COMMENT: Icon.String,
}


def symbols(
    snapshot: Snapshot, params: types.DocumentSymbolParams
) -> list[types.DocumentSymbol] | list[types.SymbolInformation]:
    def convert(symbol: Symbol) -> types.DocumentSymbol:
        return types.DocumentSymbol(
            # VS Code drops the whole outline if one name is blank.
            name=printable(symbol.name).strip() or "(no name)",
            kind=_ICONS.get(symbol.kind, Icon.Constant),
            range=snapshot.range(symbol.span),
            selection_range=snapshot.range(symbol.name_span),
            detail=printable(symbol.detail) or None,
            children=[convert(child) for child in symbol.children],
        )

    tree = [convert(symbol) for symbol in snapshot.editor.symbols()]
    return tree if snapshot.client.takes_nested_symbols else list(_flattened(snapshot.uri, tree))


def _flattened(
    uri: str, tree: Sequence[types.DocumentSymbol], container: str | None = None
) -> Iterator[types.SymbolInformation]:
    for symbol in tree:
        location = types.Location(uri, symbol.range)
        yield types.SymbolInformation(location, symbol.name, symbol.kind, container_name=container)
        yield from _flattened(uri, symbol.children or (), symbol.name)


def folds(snapshot: Snapshot, params: types.FoldingRangeParams) -> list[types.FoldingRange]:
    ranges = []
    for span in snapshot.editor.folds():
        first = snapshot.source.position(span.start).line
        last = snapshot.source.position(max(span.end - 1, 0)).line
        if last > first:
            ranges.append(types.FoldingRange(first - 1, last - 1))
    return ranges


def links(snapshot: Snapshot, params: types.DocumentLinkParams) -> list[types.DocumentLink]:
    found = snapshot.editor.links()
    return [types.DocumentLink(snapshot.range(link.span), snapshot.uri_of(link.file)) for link in found]
