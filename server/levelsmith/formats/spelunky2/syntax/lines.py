"""Cuts a file into lines, and parses each alone."""

import re
from collections.abc import Iterator
from enum import Enum
from functools import cache
from typing import NamedTuple

from levelsmith.text.source import Source
from levelsmith.text.statements import Grammar, Mismatch, StatementParser, tokens

GRAMMAR = Grammar("spelunky2", ["setting", "tile_code", "chance", "section", "flag", "row"])
BLANKS = " \t"
_LINE = re.compile(r"[ \t]*+(?:([^\r\n]+)(?:\r\n|\r|\n|\Z)|(?:[ \t\r\n]*[\r\n])?)")
"""A line with something on it, or a whole run of blank ones."""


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
}


class Word(NamedTuple):
    terminal: str
    start: int
    text: str

    @property
    def end(self) -> int:
        return self.start + len(self.text)


class Line(NamedTuple):
    kind: LineKind
    start: int
    text: str
    """Trimmed, and without its comment."""
    comment: Word | None = None
    words: tuple[Word, ...] = ()
    """A directive's name and values. It has none if it does not fit the grammar."""

    @property
    def end(self) -> int:
        return self.start + len(self.text)


@cache
def _row() -> re.Pattern[str]:
    return re.compile(GRAMMAR.pattern("ROW"))


def read_lines(source: Source, parser: StatementParser) -> Iterator[Line]:
    for match in _LINE.finditer(source.text, int(source.text.startswith("\ufeff"))):
        start, text = match.start(1), (match[1] or "").rstrip(BLANKS)
        if not text:
            yield Line(LineKind.BLANK, match.start(), "")
        elif text.startswith("//"):
            yield Line(LineKind.COMMENT, start, "", Word("COMMENT", start, text))
        elif kind := PREFIXES.get(text[:2]):
            yield _directive(kind, start, text, parser)
        else:
            row = _row().match(text)
            assert row is not None
            yield Line(LineKind.ROW, start, row[0], _comment(start, text, row.end()))


def _comment(start: int, text: str, after: int) -> Word | None:
    at = text.find("//", after)
    return Word("COMMENT", start + at, text[at:]) if at >= 0 else None


def _directive(kind: LineKind, start: int, text: str, parser: StatementParser) -> Line:
    # Without its comment, the parser knows a line again while the comment is typed.
    bare = text.partition("//")[0].rstrip(BLANKS)
    tree = parser.parse(GRAMMAR, kind.value, bare)
    found = () if isinstance(tree, Mismatch) else tokens(tree)
    words = tuple(Word(token.type, start + (token.start_pos or 0), str(token)) for token in found)
    return Line(kind, start, bare, _comment(start, text, len(bare)), words)
