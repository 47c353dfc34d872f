"""Hover and signature help."""

from itertools import accumulate

from lsprotocol import types

from levelsmith.kit.editor import Hover
from levelsmith.lsp.snapshot import EditorView, Snapshot
from levelsmith.text.characters import printable
from levelsmith.text.markdown import escaped, fenced
from levelsmith.text.source import LINE_BREAK


def hover(view: EditorView, params: types.HoverParams) -> types.Hover | None:
    found = view.editor.hover(view.positions.offset(params.position))
    if found is None:
        return None
    if view.client.takes_markdown:
        content = types.MarkupContent(types.MarkupKind.Markdown, _markdown(found))
    else:
        content = types.MarkupContent(types.MarkupKind.PlainText, _plain_text(found))
    return types.Hover(content, view.positions.range(found.span))


def signature_help(snapshot: Snapshot, params: types.SignatureHelpParams) -> types.SignatureHelp | None:
    found = snapshot.editor.signature(snapshot.positions.offset(params.position))
    if found is None:
        return None
    starts = accumulate((len(word) + 1 for word in found.words), initial=0)
    words = [
        types.ParameterInformation((at, at + len(word)) if snapshot.client.takes_label_offsets else word)
        for at, word in zip(starts, found.words, strict=False)
    ]
    signature = types.SignatureInformation(" ".join(found.words), found.explanation, words)
    return types.SignatureHelp([signature], 0, found.active)


def _plain_text(found: Hover) -> str:
    blocks = filter(None, (found.title.strip(), found.usage, *found.paragraphs))
    return "\n\n".join("\n".join(map(printable, LINE_BREAK.split(block))) for block in blocks)


def _markdown(found: Hover) -> str:
    blocks = [f"**{escaped(printable(found.title.strip()))}**"]
    if found.usage:
        blocks.append(fenced("\n".join(map(printable, LINE_BREAK.split(found.usage)))))
    for paragraph in found.paragraphs:
        blocks.append("  \n".join(escaped(printable(line.strip())) for line in LINE_BREAK.split(paragraph)))
    return "\n\n".join(blocks)
