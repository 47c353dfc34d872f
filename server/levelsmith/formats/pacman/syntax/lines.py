"""Parses one line of a header."""

import re
from dataclasses import dataclass
from typing import NamedTuple

from levelsmith.formats.pacman import settings
from levelsmith.formats.pacman.tiles import TILES, WALL
from levelsmith.text.source import Span, Word
from levelsmith.text.statements import Grammar, Mismatch, StatementParser, branches, extent, tokens

GRAMMAR = Grammar("pacman", ["line", "row"])
MOST_OPTIONS = 10_000
"""The limit is far above any real header, and low enough that a file of nothing else is refused at once."""

_WORD = re.compile(r"([A-EH-OQS-Za-fh-qs-z])(?!\1)([a-z])(?!\1|\2)[a-z]")
_SAMPLE_LENGTH = 200


@dataclass(frozen=True)
class MapOption:
    name: Word
    value: Word
    """A missing value is empty, and lies where it would stand."""
    key: str | None
    """The option that the name means, as the game spells it."""
    alone: bool = True
    """Whether the option has its line to itself."""
    guessed: bool = False
    """Read from a line with a syntax error, so that the option does not seem to be missing too."""

    @property
    def span(self) -> Span:
        return self.name.span.to(self.value.span)


class HeaderLine(NamedTuple):
    options: list[MapOption]
    marker: Word | None = None
    rest: Word | None = None


def parse_line(parser: StatementParser, line: Word) -> HeaderLine | None:
    """Parses a line that has no blanks at its ends, or returns None if the grammar refuses it."""
    tree = parser.parse(GRAMMAR, "line", line.text)
    if isinstance(tree, Mismatch):
        return None
    found: list[MapOption] = []
    for branch in branches(tree):
        first, *others = (line.part(*extent(token)) for token in tokens(branch))
        if branch.data == "marker":
            return HeaderLine(found, first, others[0].stripped() if others else None)
        value = others[0] if others else _missing_value(line, first)
        found.append(MapOption(first, value, settings.spelling(first.text), len(tree.children) == 1))
    return HeaderLine(found)


def _missing_value(line: Word, name: Word) -> Word:
    rest = line.part(line.text.index("=", name.end - line.start) + 1)
    return rest.stripped().part(0, 0)


def resembles_row(text: str) -> bool:
    """Returns whether a line looks like a row. It is lenient, since a row may hold unknown tiles."""
    marks = "".join(text[:_SAMPLE_LENGTH].split())
    if not marks or marks.isdigit() or "=" in marks or has_words(marks):
        return False
    return WALL in marks or all(mark in TILES for mark in marks)


def has_words(text: str) -> bool:
    """Looks for three different letters in a row, the first no tile: `xxx` or `gGr` is likely a map's."""
    return _WORD.search(text) is not None
