"""Tells a program of BlockCode by its words."""

import re

from levelsmith.text.source import LINE_START, Source

_STATEMENT = re.compile(rf"{LINE_START}[^\S\r\n]*(?!//)(?=\S)")
_WORDS = re.compile(
    r'(Name\s+"|Walls\s+[0-9]|Map[ \t]*(//|[\r\n])|WallCount\s+[0-9]'
    r"|(ReplacePoint|Fill|SurroundPoint|SurroundBlock)\s[^\r\n]*\bEndOfLine\s*(//|$))",
    re.IGNORECASE | re.MULTILINE,
)
_CLOSING_WORD = re.compile(r"\bEndOf(Map|Line)\b", re.IGNORECASE)


def is_blockcode(source: Source) -> bool:
    """Says whether a text opens with a statement of BlockCode, and has one of its closing words."""
    first = _STATEMENT.search(source.text)
    return bool(first and _WORDS.match(source.text, first.end()) and _CLOSING_WORD.search(source.text))
