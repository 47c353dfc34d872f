"""Tells a map code by how it opens. Imported for every nameless file, so it stays light."""

import re

from levelsmith.text.source import Source

_HEAD = 2000
_HEADER = re.compile(
    r"([0-9]+\.[0-9]+\.[0-9]+\.[^:.]*(\.[^:.]*){3}:([0-9]*,|$))"
    r"|([0-9]+x[0-9]+\.c[0-9]+\.r[0-9]+\.w[0-9]+\.t[0-9]+\.[^:]*:)",
    re.IGNORECASE,
)
_DAMAGED = re.compile(r'[0-9]+[.x][0-9]|[^/"]*:[0-9]*,[a-z][0-9]', re.IGNORECASE)


def _opening(source: Source) -> str:
    return "".join(source.text.lstrip("\ufeff").lstrip()[:_HEAD].split())


def is_map_code(source: Source) -> bool:
    """Strict, for a file that could be anything."""
    return _HEADER.match(_opening(source)) is not None


def resembles_map_code(source: Source) -> bool:
    """Lenient, for a `*.blockcode`: a code with a damaged header is still not BlockCode in words."""
    return _DAMAGED.match(_opening(source)) is not None
