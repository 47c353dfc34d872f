"""Tells a map code by how it opens. This module is imported for every nameless file, so it stays light."""

import re

from levelsmith.text.source import Source

_HEAD = 2000
_DIGIT_FIRST = re.compile(r"[\s\ufeff]*[0-9]")
_HEADER = re.compile(
    r"([0-9]+\.[0-9]+\.[0-9]+\.[^:.]*(\.[^:.]*){3}:([0-9]*,|$))"
    r"|([0-9]+x[0-9]+\.c[0-9]+\.r[0-9]+\.w[0-9]+\.t[0-9]+\.[^:]*:)",
    re.IGNORECASE,
)
_DAMAGED = re.compile(r'[0-9]+[.x][0-9]|[^/"]*:[0-9]*,[a-z][0-9]', re.IGNORECASE)


def _opening(source: Source) -> str:
    return "".join(source.text.lstrip("\ufeff").lstrip()[:_HEAD].split())


def is_map_code(source: Source) -> bool:
    """The strict test, for a file that could be anything."""
    return _DIGIT_FIRST.match(source.text) is not None and _HEADER.match(_opening(source)) is not None


def resembles_map_code(source: Source) -> bool:
    """The lenient test, for a `*.blockcode`: a code with a damaged header is still not words."""
    return _DAMAGED.match(_opening(source)) is not None
