"""What each word of a statement is. It goes by the words and not by the tree, so it works while typing."""

from collections.abc import Iterator

from levelsmith.formats.pathery import keywords, tiles
from levelsmith.formats.pathery.keywords import Keyword
from levelsmith.formats.pathery.program import Program
from levelsmith.formats.pathery.tiles import Block
from levelsmith.text.source import Span

BEFORE_NUMBER = (Keyword.PERCENT, Keyword.WALL_COUNT, Keyword.TO)


def command_words(program: Program) -> Iterator[tuple[Span, Keyword | Block | str]]:
    """Each word as a keyword or a block. A number, or a word that means nothing, stays text."""
    for statement in program.statements:
        before = None
        for word in statement.words:
            keyword, block = keywords.BY_WORD.get(word.text.lower()), tiles.BY_WORD.get(word.text.lower())
            yield word.span, keyword or (word.text if block is None or before in BEFORE_NUMBER else block)
            before = keyword


def map_cells(program: Program) -> Iterator[tuple[Span, Block]]:
    """Those that have text."""
    if base := program.base:
        for cell, block in enumerate(base.cells):
            if block != tiles.UNREADABLE and (span := base.span(cell)):
                yield span, block
