"""This module answers formatting."""

from lsprotocol import types

from levelsmith.lsp.snapshot import Snapshot
from levelsmith.text.edits import difference


def formatting(snapshot: Snapshot, params: types.DocumentFormattingParams) -> list[types.TextEdit] | None:
    text = snapshot.editor.formatted()
    return None if text is None else snapshot.text_edits(difference(snapshot.source, text))
