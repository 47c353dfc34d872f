"""Cuts a file into lines, and parses each alone."""

import re
from collections.abc import Iterator
from enum import Enum
from typing import NamedTuple

from levelsmith.text.source import BLANKS, Source, Span, Word
from levelsmith.text.statements import Grammar, Mismatch, StatementParser, extent, tokens

GRAMMAR = Grammar("spelunky2", ["setting", "tile_code", "chance", "section", "flag", "row"])
_LINE = re.compile(r"[ \t]*(?:([^\r\n]+)(?:\r\n|\r|\n|\Z)|(?:[ \t\r\n]*[\r\n])?)")
"""A match is a line with something on it, or a whole run of blank lines."""


class LineKind(Enum):
    """A directive's value is its rule in the grammar."""

    BLANK = "blank"
    COMMENT = "comment"
    SETTING = "setting"
    TILE_CODE = "tile_code"
    CHANCE = "chance"
    SECTION = "section"
    FLAG = "flag"
    ROW = "row"


PREFIXES = {
    "\\-": LineKind.SETTING,
    "\\?": LineKind.TILE_CODE,
    "\\%": LineKind.CHANCE,
    "\\+": LineKind.CHANCE,
    "\\.": LineKind.SECTION,
    "\\!": LineKind.FLAG,
    "//": LineKind.COMMENT,
}
WITH_VALUES = (LineKind.SETTING, LineKind.CHANCE, LineKind.TILE_CODE)
"""The directives that stand above the first section."""
DIRECTIVES = (*WITH_VALUES, LineKind.SECTION, LineKind.FLAG)


class LvlLine(NamedTuple):
    kind: LineKind
    file: str
    start: int
    text: str = ""
    """The line's text, trimmed and without its comment."""
    comment: Span | None = None
    words: tuple[Word, ...] = ()
    """A directive's name and values. It has none if it does not fit the grammar."""

    @property
    def end(self) -> int:
        return self.start + len(self.text)

    @property
    def span(self) -> Span:
        return Span(self.file, self.start, self.end)

    @property
    def name(self) -> str:
        return self.words[0].text if self.words else ""

    def part(self, start: int, end: int) -> Span:
        return Span(self.file, self.start + start, self.start + end)


def read_lines(source: Source, parser: StatementParser) -> Iterator[LvlLine]:
    row, row_kind = re.compile(GRAMMAR.pattern("ROW")), LineKind.ROW
    for match in _LINE.finditer(source.text, source.start):
        start, text = match.start(1), (match[1] or "").rstrip(BLANKS)
        if not text:
            yield LvlLine(LineKind.BLANK, source.id, match.start())
            continue
        kind = PREFIXES.get(text[:2], row_kind)
        # Without its comment, the parser knows a line again while the comment is typed.
        found = row.match(text) if kind is row_kind else None
        bare = found[0] if found else text.partition("//")[0].rstrip(BLANKS)
        comment = None
        if len(bare) < len(text):
            comment = source.span(start + text.index("//", len(bare)), start + len(text))
        line = LvlLine(kind, source.id, start, bare, comment)
        if not found and kind in DIRECTIVES:
            tree = parser.parse(GRAMMAR, kind.value, bare)
            if not isinstance(tree, Mismatch):
                words = (Word(str(each), line.part(*extent(each))) for each in tokens(tree))
                line = line._replace(words=tuple(words))
        yield line
