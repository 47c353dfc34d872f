"""Edits for an editor, refused where saving them would damage the rest of a file.

An editor decodes a whole file to edit it, and encodes all of it again to save it, often without showing it.
"""

import codecs
from collections.abc import Sequence

from lsprotocol import types

from levelsmith.errors import FileError, UsageError
from levelsmith.files.disk import is_file, read_bytes
from levelsmith.lsp.snapshot import Snapshot
from levelsmith.text.edits import Edit, difference
from levelsmith.text.source import LINE_BREAK, Source

_UNREADABLE = "\ufffd"


def workspace_edit(snapshot: Snapshot, edits: Sequence[Edit]) -> types.WorkspaceEdit:
    """Raises a `UsageError` that says why, if an editor might change more than the edits do."""
    touched = [snapshot.source_named(name) for name in dict.fromkeys(edit.span.source for edit in edits)]
    # Editors save every file of an edit that has several, but leave a single one to the user.
    is_saved_unseen = any(source.file != snapshot.source.file for source in touched)
    for source in touched:
        require_decoded(snapshot, source)
        if is_saved_unseen and (danger := _danger_of_saving(snapshot, source)):
            raise UsageError(f"{source.file} {danger}")
    changes: dict[str, list[types.TextEdit]] = {}
    for edit in edits:
        place = snapshot.location(edit.span)
        changes.setdefault(place.uri, []).append(types.TextEdit(place.range, edit.text))
    return types.WorkspaceEdit(changes=dict(changes))


def require_decoded(snapshot: Snapshot, source: Source) -> None:
    """Refuses to edit a buffer in which the editor has put U+FFFD for characters that the file still has."""
    path = snapshot.path_of(source.file)
    if _UNREADABLE not in source.text or path is None or not is_file(path):
        return
    data = read_bytes(path)
    if not data.isascii() and _UNREADABLE not in (_as_any_editor_reads(data) or ""):
        raise UsageError(
            f"{source.file} is open in the wrong encoding, so saving it would lose what shows as "
            f"{_UNREADABLE}. Reopen it in its own encoding, then try again"
        )


def _danger_of_saving(snapshot: Snapshot, source: Source) -> str | None:
    """Returns what an editor might do to the file, and the way out, or None if the file is safe."""
    path = snapshot.path_of(source.file)
    if path is None:
        return None
    is_open = path in snapshot.open_uris
    try:
        data = read_bytes(path)
    except FileError:
        return None if is_open else "can no longer be read"
    saved = _as_any_editor_reads(data)
    # Where the game or the configuration names another encoding, the editor may be set to expect that one.
    expects_another = snapshot.file.entry.has_fixed_encoding or snapshot.file.config.settings.encoding
    is_in_doubt = expects_another and not data.isascii() and not source.encoding.bom
    if not is_open and (saved != source.text or is_in_doubt):
        return (
            "has characters that an editor could damage if it guessed the encoding wrongly. "
            "Open it, check that its text reads rightly, then try again"
        )
    line_ends = set(LINE_BREAK.findall(saved or source.text))
    if len(line_ends) > 1 or "\r" in line_ends:
        return (
            f"has {'mixed' if len(line_ends) > 1 else 'old Mac'} line ends, which an editor would change. "
            "Save it with LF or CRLF throughout, then try again"
        )
    return None


def _as_any_editor_reads(data: bytes) -> str | None:
    """Returns the text of UTF-8, or of UTF-16 with its mark, or None where an editor would have to guess."""
    has_mark = data.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE))
    try:
        return data.decode("utf-16" if has_mark else "utf-8-sig")
    except UnicodeDecodeError:
        return None


def formatting(snapshot: Snapshot, params: types.DocumentFormattingParams) -> Sequence[types.TextEdit] | None:
    text = snapshot.editor.formatted()
    if text is None:
        return None
    changes = workspace_edit(snapshot, difference(snapshot.source, text)).changes or {}
    return changes.get(snapshot.uri, [])
