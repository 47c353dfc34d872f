"""Completion."""

import re

from lsprotocol import types
from lsprotocol.types import CompletionItemKind as Icon

from levelsmith.formats.editor import Completion, Kind
from levelsmith.lsp.snapshot import Snapshot
from levelsmith.text.characters import printable

OPTIONS = types.CompletionOptions(trigger_characters=["=", "/"])

_ICONS = {
    Kind.HEADING: Icon.Module,
    Kind.KEYWORD: Icon.Keyword,
    Kind.PROPERTY: Icon.Property,
    Kind.NAME: Icon.Variable,
    Kind.NUMBER: Icon.Value,
    Kind.FILE: Icon.File,
    Kind.SELECTOR: Icon.Variable,
}
_SNIPPET_PART = re.compile(r"\\([\\$}])|\$\{\d+:((?:\\.|[^}\\])*)\}|\$\d+")


def completion(snapshot: Snapshot, params: types.CompletionParams) -> types.CompletionList:
    offers = snapshot.editor.completions(snapshot.positions.offset(params.position))
    return types.CompletionList(False, [_item(snapshot, rank, offer) for rank, offer in enumerate(offers)])


def _item(snapshot: Snapshot, rank: int, offer: Completion) -> types.CompletionItem:
    is_snippet = offer.snippet is not None and snapshot.client.takes_snippets
    text = offer.label if offer.snippet is None else offer.snippet if is_snippet else _as_typed(offer.snippet)
    return types.CompletionItem(
        label=offer.label,
        kind=Icon.Snippet
        if offer.snippet and "\n" in offer.snippet
        else _ICONS.get(offer.kind, Icon.EnumMember),
        detail=printable(offer.detail) or None,
        sort_text=f"{rank:06}",
        text_edit=types.TextEdit(snapshot.range(offer.span), text),
        insert_text_format=types.InsertTextFormat.Snippet if is_snippet else None,
    )


def _as_typed(snippet: str) -> str:
    """For a client without snippets: each place to fill in keeps its default."""
    return _SNIPPET_PART.sub(lambda part: part[1] or _as_typed(part[2] or ""), snippet)
