"""Tells a PuzzleScript game by its sections."""

import re

from levelsmith.text.source import LINE_START, Source

_HEADINGS = [
    re.compile(rf"{LINE_START}\ufeff?[ \t]*{name}[ \t]*(?![^\r\n(])", re.IGNORECASE)
    for name in ("objects", "rules", "levels")
]


def is_game(source: Source) -> bool:
    return all(heading.search(source.text) for heading in _HEADINGS)
