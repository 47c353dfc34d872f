"""Joins the editing features to the interface."""

from collections.abc import Iterable, Iterator, Sequence

from levelsmith.formats.editor import Completion, Editor, Hint, Hover, Link, Name, Swatch, Symbol, Token
from levelsmith.formats.weaver.editing import outline
from levelsmith.formats.weaver.editing.completion import completions
from levelsmith.formats.weaver.editing.hover import hover
from levelsmith.formats.weaver.editing.naming import name_at
from levelsmith.formats.weaver.editing.spot import Spot
from levelsmith.formats.weaver.editing.tidying import tidied
from levelsmith.formats.weaver.sheets.delimited import TextSheet
from levelsmith.formats.weaver.world import Tab, World
from levelsmith.text.source import LINE_BREAK, Span


class WeaverEditor(Editor):
    def __init__(self, world: World, tab: Tab, sheet: TextSheet) -> None:
        self._world = world
        self._tab = tab
        self._sheet = sheet

    def _spot(self, offset: int) -> Spot | None:
        at = self._sheet.locate(offset)
        return Spot(self._world, self._tab, self._sheet, offset, *at) if at else None

    def hover(self, offset: int) -> Hover | None:
        return hover(spot) if (spot := self._spot(offset)) else None

    def completions(self, offset: int) -> Sequence[Completion]:
        return completions(spot) if (spot := self._spot(offset)) else ()

    def name_at(self, offset: int) -> Name | None:
        return name_at(spot) if (spot := self._spot(offset)) else None

    def symbols(self) -> Sequence[Symbol]:
        return outline.symbols(self._world, self._tab, self._sheet)

    def folds(self) -> Iterator[Span]:
        """Text that spans lines."""
        return (
            self._sheet.place(*at) for at, value in self._sheet.table.filled() if LINE_BREAK.search(value)
        )

    def links(self) -> Iterable[Link]:
        return outline.links(self._world, self._tab, self._sheet)

    def tokens(self) -> Iterable[Token]:
        return outline.tokens(self._tab, self._sheet)

    def swatches(self) -> Iterable[Swatch]:
        return outline.swatches(self._tab, self._sheet)

    def hints(self) -> Iterable[Hint]:
        return outline.hints(self._world, self._tab)

    def formatted(self) -> str | None:
        return tidied(self._tab, self._sheet)
