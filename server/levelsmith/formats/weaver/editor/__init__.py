"""Answers an editor's questions about a CSV or TSV tab."""

from collections.abc import Iterable, Iterator, Sequence

from levelsmith.formats.editor import Completion, Editor, Hint, Hover, Link, Name, Swatch, Symbol, Token
from levelsmith.formats.weaver.editor import symbols
from levelsmith.formats.weaver.editor.completion import completions
from levelsmith.formats.weaver.editor.cursor import Cursor
from levelsmith.formats.weaver.editor.formatter import formatted
from levelsmith.formats.weaver.editor.hover import hover
from levelsmith.formats.weaver.editor.names import name_at
from levelsmith.formats.weaver.sheets.delimited import TextSheet
from levelsmith.formats.weaver.world import Tab, World
from levelsmith.text.source import LINE_BREAK, Span


class WeaverEditor(Editor):
    def __init__(self, world: World, tab: Tab, sheet: TextSheet) -> None:
        self._world = world
        self._tab = tab
        self._sheet = sheet

    def _cursor(self, offset: int) -> Cursor | None:
        at = self._sheet.locate(offset)
        return Cursor(self._world, self._tab, self._sheet, offset, *at) if at else None

    def hover(self, offset: int) -> Hover | None:
        return hover(cursor) if (cursor := self._cursor(offset)) else None

    def completions(self, offset: int) -> Sequence[Completion]:
        return completions(cursor) if (cursor := self._cursor(offset)) else ()

    def name_at(self, offset: int) -> Name | None:
        return name_at(cursor) if (cursor := self._cursor(offset)) else None

    def symbols(self) -> Sequence[Symbol]:
        return symbols.symbols(self._world, self._tab, self._sheet)

    def folds(self) -> Iterator[Span]:
        """Text that spans lines can be folded."""
        return (
            self._sheet.place(*at) for at, value in self._sheet.table.filled() if LINE_BREAK.search(value)
        )

    def links(self) -> Iterable[Link]:
        return symbols.links(self._world, self._tab, self._sheet)

    def tokens(self) -> Iterable[Token]:
        return symbols.tokens(self._tab, self._sheet)

    def swatches(self) -> Iterable[Swatch]:
        return symbols.swatches(self._tab, self._sheet)

    def hints(self) -> Iterable[Hint]:
        return symbols.hints(self._world, self._tab)

    def formatted(self) -> str | None:
        return formatted(self._tab, self._sheet)
