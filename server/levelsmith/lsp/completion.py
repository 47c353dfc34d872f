"""Completion."""

import re

from lsprotocol import types
from lsprotocol.types import CompletionItemKind as Icon

from levelsmith.kit.editor import Completion, Kind
from levelsmith.lsp.client import Client
from levelsmith.lsp.snapshot import EditorView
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


def completion(view: EditorView, params: types.CompletionParams) -> types.CompletionList:
    offers = view.editor.completions(view.positions.offset(params.position))
    return types.CompletionList(False, [_item(view, rank, offer) for rank, offer in enumerate(offers)])


def _item(view: EditorView, rank: int, offer: Completion) -> types.CompletionItem:
    text, text_format = offer.label, None
    if offer.snippet and view.client.takes_snippets:
        text, text_format = offer.snippet, types.InsertTextFormat.Snippet
    elif offer.snippet:
        text = _as_typed(offer.snippet)
    return types.CompletionItem(
        label=offer.label,
        kind=_icon(view.client, offer),
        detail=printable(offer.detail) or None,
        sort_text=f"{rank:06}",
        text_edit=types.TextEdit(view.positions.range(offer.span), text),
        insert_text_format=text_format,
    )


def _icon(client: Client, offer: Completion) -> Icon:
    if offer.snippet and "\n" in offer.snippet:
        return Icon.Snippet
    tile_icon = Icon.EnumMember if Icon.EnumMember in client.completion_kinds else Icon.Value
    return _ICONS.get(offer.kind, tile_icon)


def _as_typed(snippet: str) -> str:
    """Returns the text for a client without snippets, in which each place to fill in keeps its default."""
    return _SNIPPET_PART.sub(lambda part: part[1] or _as_typed(part[2] or ""), snippet)
