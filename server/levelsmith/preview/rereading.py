"""Reads a stroke's edits back before they are made."""

from collections.abc import Iterable
from typing import Any

from levelsmith.errors import UsageError
from levelsmith.kit.interface import Document
from levelsmith.preview.request import Request
from levelsmith.preview.session import Preview
from levelsmith.tasks.levels import BlockedError, require_readable
from levelsmith.text.characters import printable
from levelsmith.text.edits import Edit, apply_edits

_UNREADABLE = "that stroke was left out, because the level could no longer be read"


def level_after(preview: Preview, request: Request, edits: Iterable[Edit], misread: str) -> Document[Any]:
    """Returns the chosen level after some edits. If a level would come or go, `misread` is the refusal."""
    file = preview.file.with_text(apply_edits(preview.file.document.source.text, edits))
    if list(file.level_names) != list(preview.file.level_names):
        raise UsageError(misread)
    file = file.selecting(preview.level_name(request))
    try:
        require_readable(file)
    except BlockedError as error:
        raise UsageError(printable(f"{_UNREADABLE}: {error.findings[0].message}")) from None
    return file.document
