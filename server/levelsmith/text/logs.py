"""Keeps a user's text from being obeyed by a CI service, which reads commands out of a job's log."""

import json
import re

# GitHub obeys `::name::` at the start of a line, and `##[name]` anywhere. Azure obeys `##vso[name]` anywhere.
_LINE_COMMAND = re.compile(r"^([^\S\n]*):(?=:[a-z-]{3,}(?:::| ))", re.IGNORECASE | re.MULTILINE)
_INLINE_COMMAND = re.compile(r"##(?=(?:vso)?\[[a-z.-]{3})", re.IGNORECASE)


def inert(text: str) -> str:
    """Returns plain text with one character of each command written as an escape."""
    return inert_document(_LINE_COMMAND.sub(r"\1\\x3a", text) if "::" in text else text, r"\x23")


def inert_document(text: str, escape: str) -> str:
    """Returns a document with the second `#` of each command written as the document's own escape for it."""
    return _INLINE_COMMAND.sub(lambda _: f"#{escape}", text)


def to_json(value: object, indent: int | None = None) -> str:
    """Returns JSON that a parser reads as the value and a CI service reads as nothing."""
    return inert_document(json.dumps(value, indent=indent), r"\u0023")
