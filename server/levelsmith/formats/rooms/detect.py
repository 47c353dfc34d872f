"""Tells a template file by how it opens. Every nameless file imports this module, so it stays light."""

import re

from levelsmith.text.source import Source

_SPACE = re.compile(r"[\s\ufeff]*")
_HEADING = re.compile(r"//[ \t]*(random|sides|drop|landing)[ \t]*(//|[\r\n]|\Z)", re.IGNORECASE)


def is_room_file(source: Source) -> bool:
    text, offset = source.text, 0
    while True:
        space = _SPACE.match(text, offset)
        offset = space.end() if space else offset
        close = text.find("*/", offset + 2) if text.startswith("/*", offset) else -1
        if close < 0:
            return _HEADING.match(text, offset) is not None
        offset = close + 2
