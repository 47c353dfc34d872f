"""What each word is in its statement. It needs no tree, so it works while typing."""

from collections.abc import Iterable, Iterator

from levelsmith.generators.blockcode.dialect import Block, Dialect, unquoted
from levelsmith.generators.blockcode.keywords import BEFORE_NUMBER, CONDITIONS, VERBS, Keyword, keyword_of
from levelsmith.generators.blockcode.program import Program
from levelsmith.kit.editor import Kind, kind_of
from levelsmith.text.source import Span
from levelsmith.tilemap.look import Icon

Role = Keyword | Block | str
"""A number, or a word that means nothing, stays text."""

_ENDINGS = (Keyword.OR, Keyword.END_OF_LINE, Keyword.TIMES, *CONDITIONS)
_KINDS_BY_ICON = {Icon.DIAMOND: Kind.LADDER, Icon.RING: Kind.LADDER, Icon.SHINE: Kind.PLATFORM}
"""Teleports and ice have no trait, but should not look like plain floor."""


def roles(dialect: Dialect, words: Iterable[str]) -> Iterator[Role]:
    role: Role = ""
    verb, arguments = None, 0
    for word in words:
        keyword, block = keyword_of(word), dialect.block(word)
        is_number = role in BEFORE_NUMBER or (verb in (Keyword.SCATTER, Keyword.SMOOTH) and arguments == 2)
        if keyword and (block is None or verb is None or keyword in _ENDINGS):
            role, arguments = keyword, 0
            if keyword in VERBS:
                verb = keyword
            elif keyword in _ENDINGS:
                verb = None
        else:
            is_file = verb is Keyword.LEARN and unquoted(word) is not None
            role = word if block is None or is_number or is_file else block
            arguments += 1
        yield role


def command_words(program: Program) -> Iterator[tuple[Span, Role]]:
    for statement in program.statements:
        texts = (word.text for word in statement.words)
        yield from zip((word.span for word in statement.words), roles(program.dialect, texts), strict=True)


def map_cells(program: Program) -> Iterator[tuple[Span, Block]]:
    if base := program.base:
        for cell, block in enumerate(base.cells if base.text else base.cells[:1]):
            if block != program.dialect.unreadable and (span := base.span(cell)):
                yield span, block


def kind_of_block(dialect: Dialect, block: Block) -> Kind:
    tile = dialect.tiles[block]
    if block in dialect.selectors:
        return Kind.SELECTOR
    return kind_of(tile) if tile.traits else _KINDS_BY_ICON.get(tile.look.icon, Kind.OPEN)
