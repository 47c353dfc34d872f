"""Hover and signature help."""

from itertools import accumulate

from lsprotocol import types

from levelsmith.formats.editor import Hover
from levelsmith.lsp.snapshot import Snapshot
from levelsmith.text.characters import printable
from levelsmith.text.markdown import escaped, fenced
from levelsmith.text.source import LINE_BREAK


def hover(snapshot: Snapshot, params: types.HoverParams) -> types.Hover | None:
    found = snapshot.editor.hover(snapshot.positions.offset(params.position))
    if found is None:
        return None
    content = types.MarkupContent(types.MarkupKind.Markdown, _markdown(found))
    return types.Hover(content, snapshot.range(found.span))


def signature_help(snapshot: Snapshot, params: types.SignatureHelpParams) -> types.SignatureHelp | None:
    found = snapshot.editor.signature(snapshot.positions.offset(params.position))
    if found is None:
        return None
    starts = accumulate((len(word) + 1 for word in found.words), initial=0)
    words = [
        types.ParameterInformation((at, at + len(word)))
        for at, word in zip(starts, found.words, strict=False)
    ]
    signature = types.SignatureInformation(" ".join(found.words), found.explanation, words)
    return types.SignatureHelp([signature], 0, found.active)


def _markdown(found: Hover) -> str:
    blocks = [f"**{escaped(printable(found.title.strip()))}**"]
    if found.usage:
        blocks.append(fenced("\n".join(map(printable, LINE_BREAK.split(found.usage)))))
    for paragraph in found.paragraphs:
        blocks.append("  \n".join(escaped(printable(line.strip())) for line in LINE_BREAK.split(paragraph)))
    return "\n\n".join(blocks)
