"""Formatting."""

from collections.abc import Sequence

from lsprotocol import types

from levelsmith.lsp.snapshot import Snapshot
from levelsmith.lsp.workspace_edits import workspace_edit
from levelsmith.text.edits import difference


def formatting(snapshot: Snapshot, params: types.DocumentFormattingParams) -> Sequence[types.TextEdit] | None:
    text = snapshot.editor.formatted()
    if text is None:
        return None
    changes = workspace_edit(snapshot, difference(snapshot.source, text)).changes or {}
    return changes.get(snapshot.uri, [])
