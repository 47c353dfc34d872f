"""Tells a map code by how it opens. This module is imported for every nameless file, so it stays light."""

import re

from levelsmith.text.source import LINE_START, Source

_HEAD = 2000
_DIGIT_FIRST = re.compile(r"[\s\ufeff]*[0-9]")
_HEADER = re.compile(
    r"([0-9]+\.[0-9]+\.[0-9]+\.[^:.]*(\.[^:.]*){3}:([0-9]*,|$))"
    r"|([0-9]+x[0-9]+\.c[0-9]+\.r[0-9]+\.w[0-9]+\.t[0-9]+\.[^:]*:)",
    re.IGNORECASE,
)
_DAMAGED = re.compile(r'[0-9]+[.x][0-9]|[^/"]*:[0-9]*,[a-z][0-9]', re.IGNORECASE)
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


def _opening(source: Source) -> str:
    return "".join(source.text.lstrip("\ufeff").lstrip()[:_HEAD].split())


def is_map_code(source: Source) -> bool:
    """This test is strict, for a file that could be anything."""
    return _DIGIT_FIRST.match(source.text) is not None and _HEADER.match(_opening(source)) is not None


def resembles_map_code(source: Source) -> bool:
    """This test is lenient, for a `*.blockcode`: a code with a damaged header is still not words."""
    return _DAMAGED.match(_opening(source)) is not None
