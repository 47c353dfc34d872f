"""Semantic tokens, color swatches and inlay hints."""

from collections.abc import Iterator
from itertools import islice

from lsprotocol import types

from levelsmith.kit.editor import Kind, Token
from levelsmith.lsp.snapshot import Snapshot
from levelsmith.lsp.workspace_edits import require_decoded
from levelsmith.text.characters import printable
from levelsmith.text.source import LINE_BREAK, Source, Span

_MOST_TOKENS = 200_000
"""Editors stop coloring well before this."""

_WORDS = {
    Kind.COMMENT: "comment",
    Kind.HEADING: "namespace",
    Kind.KEYWORD: "keyword",
    Kind.PROPERTY: "property",
    Kind.NAME: "variable",
    Kind.NUMBER: "number",
    Kind.STRING: "string",
    Kind.FILE: "string",
}
# A tile has a standard type, which any theme colors, and its kind as a modifier, which our plugins color.
_TILES = {
    Kind.SELECTOR: "parameter",
    Kind.OPEN: "comment",
    Kind.SOLID: "type",
    Kind.PLATFORM: "enumMember",
    Kind.LADDER: "function",
    Kind.HAZARD: "regexp",
    Kind.START: "string",
    Kind.EXIT: "keyword",
    Kind.ITEM: "number",
}
LEGEND = types.SemanticTokensLegend(
    list(dict.fromkeys((_WORDS | _TILES).values())), [str(kind) for kind in _TILES]
)
_CODES = {
    kind: (LEGEND.token_types.index(name), 1 << list(_TILES).index(kind) if kind in _TILES else 0)
    for kind, name in (_WORDS | _TILES).items()
}


def semantic_tokens(snapshot: Snapshot, params: types.SemanticTokensParams) -> types.SemanticTokens:
    data: list[int] = []
    before = types.Position(0, 0)
    for token in islice(snapshot.editor.tokens(), _MOST_TOKENS):
        for span in _line_by_line(snapshot.source, token):
            range = snapshot.positions.range(span)
            at = range.start
            across = at.character - (before.character if at.line == before.line else 0)
            data += (at.line - before.line, across, range.end.character - at.character, *_CODES[token.kind])
            before = at
    return types.SemanticTokens(data)


def colors(snapshot: Snapshot, params: types.DocumentColorParams) -> list[types.ColorInformation]:
    found = []
    for swatch in snapshot.editor.swatches():
        red, green, blue = (part / 255 for part in swatch.rgb)
        found.append(types.ColorInformation(snapshot.range(swatch.span), types.Color(red, green, blue, 1.0)))
    return found


def color_presentations(
    snapshot: Snapshot, params: types.ColorPresentationParams
) -> list[types.ColorPresentation]:
    require_decoded(snapshot, snapshot.source)
    start, color = snapshot.positions.offset(params.range.start), params.color
    rgb = round(color.red * 255), round(color.green * 255), round(color.blue * 255)
    spellings = (each.spell(rgb) for each in snapshot.editor.swatches() if each.span.holds(start))
    return [types.ColorPresentation(text, types.TextEdit(params.range, text)) for text in spellings]


def inlay_hints(snapshot: Snapshot, params: types.InlayHintParams) -> list[types.InlayHint]:
    shown = snapshot.positions.span(params.range)
    return [
        types.InlayHint(
            snapshot.positions.position(hint.offset),
            printable(hint.text),
            padding_left=True,
            padding_right=bool(snapshot.source.text[hint.offset : hint.offset + 1].strip()),
        )
        for hint in snapshot.editor.hints()
        if shown.start <= hint.offset <= shown.end
    ]


def _line_by_line(source: Source, token: Token) -> Iterator[Span]:
    start = token.start
    for line_break in LINE_BREAK.finditer(source.text, token.start, token.end):
        if line_break.start() > start:
            yield source.span(start, line_break.start())
        start = line_break.end()
    if token.end > start:
        yield source.span(start, token.end)
