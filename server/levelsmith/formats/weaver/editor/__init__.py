"""Answers an editor's questions about a CSV or TSV tab."""

from collections.abc import Iterable, Iterator
from dataclasses import replace
from functools import partial
from itertools import starmap

from levelsmith.formats.weaver.editor import completion, hover, names
from levelsmith.formats.weaver.editor.cursor import Cursor, inside_quotes
from levelsmith.formats.weaver.editor.hover import summary
from levelsmith.formats.weaver.names import TabRole, character_id, level_id
from levelsmith.formats.weaver.tables import read_color
from levelsmith.formats.weaver.tiles import TILES, CellType, CellValue
from levelsmith.formats.weaver.world import Tab, World, names_of
from levelsmith.kit.editor import (
    Completion,
    Editor,
    Hint,
    Hover,
    Kind,
    Link,
    Name,
    Swatch,
    Symbol,
    Token,
    kind_of,
)
from levelsmith.sheets.delimited import TextSheet
from levelsmith.sheets.sheet import KeyedRow
from levelsmith.text.edits import Edit, apply_edits
from levelsmith.text.phrases import one_line
from levelsmith.text.source import LINE_BREAK, ROW_END, Span
from levelsmith.tilemap.grid import Cell

# Plants borrow a kind that this game has no other use for, so that they stand out from bare floor.
_KINDS = {**{cell_type: kind_of(tile) for cell_type, tile in TILES.items()}, CellType.PLANTS: Kind.PLATFORM}
_COLUMN_KINDS = {"id": Kind.NUMBER, "name": Kind.NAME, "text": Kind.STRING}
_LONGEST_HINT, _LONGEST_NAME = 20, 100


class WeaverEditor(Editor):
    def __init__(self, world: World, tab: Tab, sheet: TextSheet) -> None:
        self._world = world
        self._tab = tab
        self._sheet = sheet

    def hover(self, offset: int) -> Hover | None:
        cursor = self._cursor(offset)
        return hover.hover(cursor) if cursor and cursor.is_on_value else None

    def completions(self, offset: int) -> Iterable[Completion]:
        cursor = self._cursor(offset)
        return completion.completions(cursor) if cursor else ()

    def name_at(self, offset: int) -> Name | None:
        cursor = self._cursor(offset)
        return names.name_at(cursor) if cursor and cursor.is_on_value else None

    def _cursor(self, offset: int) -> Cursor | None:
        cell = self._sheet.locate(offset)
        return cell and Cursor(self._world, self._tab, self._sheet, offset, *cell)

    def symbols(self) -> Iterator[Symbol]:
        tab, sheet = self._tab, self._sheet
        if tab.role is TabRole.CHARACTERS:
            for each in tab.character_table.characters:
                yield self._row_symbol(character_id(each.number), each, one_line(each.name, _LONGEST_NAME))
        elif tab.role is TabRole.COLORS:
            for scheme in tab.color_table.schemes:
                if scheme.level is not None:
                    yield self._row_symbol(level_id(scheme.level), scheme, " ".join(scheme.colors))
        else:
            cells = tab.model.each(CellType.START, CellType.CHARACTER, CellType.EXIT)
            children, whole = list(starmap(self._cell_symbol, cells)), sheet.span(0, len(sheet.text))
            name = tab.name.strip() or sheet.id
            yield Symbol(name, Kind.HEADING, whole, tab.entrance, summary(tab), children)

    def _row_symbol(self, name: str, entry: KeyedRow, detail: str) -> Symbol:
        sheet, y = self._sheet, entry.row
        row = sheet.place(0, y).to(sheet.place(len(sheet.table.rows[y]) - 1, y))
        return Symbol(name, Kind.NAME, row, entry.span, detail)

    def _cell_symbol(self, cell: Cell, word: CellValue) -> Symbol:
        name = "start" if word.type is CellType.START else word.spelling
        who = self._name_of(word.number) if word.type is CellType.CHARACTER else ""
        span, address = self._tab.model.span(cell), self._tab.model.address(cell)
        return Symbol(name, _KINDS[word.type], span, span, f"{address} {who}".rstrip())

    def _name_of(self, number: int) -> str:
        character = self._world.characters.get(number)
        return one_line(character.name, _LONGEST_NAME) if character else ""

    def folds(self) -> Iterable[Span]:
        cells = self._sheet.table.filled()
        return (self._sheet.place(*at) for at, value in cells if LINE_BREAK.search(value))

    def links(self) -> Iterator[Link]:
        tab, levels = self._tab, self._world.numbered
        mentions: list[tuple[Span, int | None]] = []
        if tab.role is TabRole.LEVEL:
            mentions = [(tab.model.span(cell), word.number) for cell, word in tab.model.each(CellType.EXIT)]
        elif tab.role is TabRole.COLORS:
            mentions = [(each.span, each.level) for each in tab.color_table.schemes]
        for span, number in mentions:
            if number is not None and number in levels:
                yield Link(inside_quotes(self._sheet, span), levels[number].sheet.id)

    def tokens(self) -> Iterator[Token]:
        for (x, y), value in self._sheet.table.filled():
            if kind := self._kind_at(x, y, value):
                yield Token.of(self._sheet.place(x, y), kind)

    def _kind_at(self, x: int, y: int, value: str) -> Kind | None:
        tab = self._tab
        if tab.role is TabRole.LEVEL:
            return _KINDS.get(tab.model.words[value].type)
        if tab.role is TabRole.CHARACTERS:
            table = tab.character_table
            kinds = (_COLUMN_KINDS[name] for name, column in table.columns.items() if column == x)
            kind = Kind.STRING if x in table.text_columns else next(kinds, None)
            if kind is None or y < table.heading_row:
                return Kind.COMMENT
            return Kind.HEADING if y == table.heading_row else kind
        if not tab.color_table.schemes or y < tab.color_table.schemes[0].row:
            return Kind.HEADING
        if x == tab.color_table.column:
            return Kind.NAME
        return Kind.NUMBER if read_color(value) else None

    def swatches(self) -> Iterator[Swatch]:
        if self._tab.role is not TabRole.COLORS:
            return
        for scheme in self._tab.color_table.schemes:
            for x, value in scheme.written():
                if color := read_color(value):
                    red, green, blue = bytes.fromhex(color[1:])
                    span = inside_quotes(self._sheet, self._sheet.place(x, scheme.row))
                    yield Swatch(span, (red, green, blue), partial(_spelt_like, value))

    def hints(self) -> Iterator[Hint]:
        """Says who a cell's character is and, in the NPC tab, where each character stands."""
        tab = self._tab
        if tab.role is TabRole.LEVEL:
            for cell, word in tab.model.each(CellType.CHARACTER):
                if name := self._name_of(word.number):
                    yield Hint(tab.model.span(cell).end, name[:_LONGEST_HINT])
        elif tab.role is TabRole.CHARACTERS:
            for each in tab.character_table.characters:
                if levels := self._world.holders[CellType.CHARACTER].get(each.number):
                    yield Hint(each.span.end, f"in {names_of(levels)}")

    def formatted(self) -> str | None:
        """Spells each tile the usual way, drops the blanks at the ends of rows, and ends the last row."""
        tab, sheet = self._tab, self._sheet
        if not tab.is_whole:
            return None
        if not sheet.table.rows:
            return sheet.text
        text = apply_edits(sheet.text, _tidying(tab, sheet))
        body = text.rstrip(" \t\r\n".replace(sheet.separator, ""))
        ending = ROW_END.search(text, len(body))
        text = body + (ending.group() if ending else sheet.newline)
        # The separator is told by the cells, so in a file that mixes several, tidying could tip the balance.
        after = Tab(replace(sheet, text=text))
        return text if _meaning(after) == _meaning(tab) else None


def _tidying(tab: Tab, sheet: TextSheet) -> Iterator[Edit]:
    for y, row in enumerate(sheet.table.rows):
        if tab.role is TabRole.LEVEL:
            for x, value in enumerate(row):
                word, span = tab.model.words[value], sheet.place(x, y)
                if word.is_tile and sheet.read(span) != word.spelling:
                    yield Edit(span, word.spelling)
        last = sheet.fields(y)[-1]
        yield Edit(sheet.span(last.end if last.end > last.start else last.left, last.right), "")


def _meaning(tab: Tab) -> object:
    rows = tab.sheet.table.rows
    return [[tab.model.words[value] for value in row] for row in rows] if tab.role is TabRole.LEVEL else rows


def _spelt_like(model: str, rgb: tuple[int, int, int]) -> str:
    digits = bytes(rgb).hex()
    return ("#" if model.startswith("#") else "") + (digits.upper() if model.isupper() else digits)
