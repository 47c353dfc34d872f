"""Describes the cell at the cursor."""

from dataclasses import dataclass

from levelsmith.formats.weaver.names import TabRole, character_number, level_number
from levelsmith.formats.weaver.tabs import Tab, TabSet
from levelsmith.formats.weaver.tiles import CellType, CellValue, read_word
from levelsmith.sheets.delimited import TextSheet
from levelsmith.text.source import Span


@dataclass(frozen=True)
class Cursor:
    world: TabSet
    tab: Tab
    sheet: TextSheet
    offset: int
    x: int
    y: int

    @property
    def value(self) -> str:
        return self.sheet.table.value(self.x, self.y)

    @property
    def word(self) -> CellValue:
        return read_word(self.value)

    @property
    def span(self) -> Span:
        return self.sheet.place(self.x, self.y)

    @property
    def is_on_value(self) -> bool:
        """False in the spaces round a value."""
        return bool(self.value) and self.span.touches(self.offset)

    @property
    def in_id_column(self) -> bool:
        if self.tab.role is TabRole.CHARACTERS:
            return (
                self.x == self.tab.character_table.columns.get("id")
                and self.y > self.tab.character_table.heading_row
            )
        return self.tab.role is TabRole.COLORS and self.x == self.tab.color_table.column

    @property
    def character(self) -> int | None:
        return self._number(CellType.CHARACTER, TabRole.CHARACTERS, character_number(self.value))

    @property
    def level(self) -> int | None:
        return self._number(CellType.EXIT, TabRole.COLORS, level_number(self.value))

    def _number(self, cell_type: CellType, table: TabRole, as_id: int | None) -> int | None:
        if self.tab.role is TabRole.LEVEL:
            return self.word.number if self.word.type is cell_type else None
        return as_id if self.tab.role is table and self.in_id_column else None


def inside_quotes(sheet: TextSheet, span: Span) -> Span:
    """Returns the span of a cell's value alone, if it is one that needs no escapes."""
    text = sheet.read(span)
    value = text.strip('"').strip()
    start = span.start + (text.find(value) if value else min(len(text), 1))
    return sheet.span(start, start + len(value))
