"""Reads a file as a tab, and the two tabs that are no levels: the characters and the colors."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property

from levelsmith.formats.weaver.names import FileName, character_number, level_number
from levelsmith.formats.weaver.tiles import read_word
from levelsmith.sheets.delimited import TextSheet
from levelsmith.sheets.sheet import KeyedRow, Sheet
from levelsmith.text.source import ROW_END

HEADINGS = ("id", "name", "text")

_TEXT_HEADING = re.compile(r"(text|dialog(ue)?)[ _#-]*[0-9]*|line[ _#-]*[0-9]+", re.IGNORECASE)
_HEX = re.compile(r"#?([0-9a-f]{6})|#([0-9a-f]{3})", re.IGNORECASE)


class TabFile(TextSheet):
    """A CSV or TSV file that holds one tab of a world."""

    @cached_property
    def name(self) -> str:
        return FileName.of(self.id).tab

    def has_meaning(self, value: str) -> bool:
        is_color = read_color(value) is not None
        return read_word(value).is_tile or value.lower() in HEADINGS or value.isdigit() or is_color


@dataclass(frozen=True)
class Character(KeyedRow):
    number: int
    name: str
    text: str


class CharacterTable:
    def __init__(self, sheet: Sheet) -> None:
        self.sheet = sheet
        self.rows = () if sheet.table.overflows else sheet.table.rows
        self.heading_row, self.columns = _headings(self.rows)

    @property
    def has_ids(self) -> bool:
        return "id" in self.columns or not self.rows

    @cached_property
    def text_columns(self) -> Sequence[int]:
        """The columns of dialogue: `text`, `text 2` and the like, and those without a heading after them."""
        columns: list[int] = []
        for x in range(self.sheet.table.width if self.rows else 0):
            heading = self.sheet.table.value(x, self.heading_row)
            if _TEXT_HEADING.fullmatch(heading) or (not heading and columns[-1:] == [x - 1]):
                columns.append(x)
        return columns

    def value(self, heading: str, y: int) -> str:
        return self.sheet.table.value(self.columns[heading], y) if heading in self.columns else ""

    def entries(self) -> Iterator[tuple[int, int | None]]:
        """Yields each row that is meant as a character, with its number if its id is one."""
        if "id" not in self.columns:
            return
        for y in range(self.heading_row + 1, len(self.rows)):
            written = self.value("id", y)
            if written.lower() != "id" and any(self.value(heading, y) for heading in HEADINGS):
                yield y, character_number(written)

    @cached_property
    def characters(self) -> Sequence[Character]:
        return [
            Character(
                self.sheet, self.columns["id"], y, number, _lines([self.value("name", y)]), self._text(y)
            )
            for y, number in self.entries()
            if number is not None
        ]

    def _text(self, y: int) -> str:
        return _lines(self.sheet.table.value(x, y) for x in self.text_columns)


def _lines(cells: Iterable[str]) -> str:
    return "\n".join(line.rstrip() for cell in cells if cell for line in ROW_END.split(cell))


def _headings(rows: Sequence[Sequence[str]]) -> tuple[int, Mapping[str, int]]:
    best: tuple[int, Mapping[str, int]] = 0, {}
    for y, row in enumerate(rows):
        names = ["text" if _TEXT_HEADING.fullmatch(value) else value.lower() for value in row]
        columns = {heading: names.index(heading) for heading in HEADINGS if heading in names}
        if len(columns) > len(best[1]):
            best = y, columns
        if len(columns) == len(HEADINGS):
            break
    return best


def read_color(text: str) -> str | None:
    """Returns `#rrggbb`. Three digits need their `#`, or words such as `bad` would be colors."""
    match = _HEX.fullmatch(text)
    return "#" + (match[1] or "".join(digit * 2 for digit in match[2])).lower() if match else None


@dataclass(frozen=True)
class Scheme(KeyedRow):
    level: int | None
    """None if the row's first cell is no level's number."""
    colors: Sequence[str]

    def written(self) -> Iterator[tuple[int, str]]:
        row = self.sheet.table.rows[self.row]
        return ((x, row[x]) for x in range(self.column + 1, len(row)) if row[x])


class ColorTable:
    def __init__(self, sheet: Sheet) -> None:
        self.sheet = sheet
        self.rows = () if sheet.table.overflows else sheet.table.rows

    @cached_property
    def _fills(self) -> dict[int, dict[int, str]]:
        by_row: dict[int, dict[int, str]] = defaultdict(dict)
        for (x, y), color in self.sheet.fills.items():
            by_row[y][x] = color
        return by_row

    @cached_property
    def column(self) -> int:
        """The column of the levels' numbers: the leftmost in which a row begins with one."""
        firsts = (next(((x, value) for x, value in enumerate(row) if value), (0, "")) for row in self.rows)
        return min((x for x, value in firsts if level_number(value) is not None), default=0)

    @cached_property
    def schemes(self) -> Sequence[Scheme]:
        """The rows of colors. Those above the first with a number or a color are titles and headings."""
        found: list[Scheme] = []
        for y, row in enumerate(self.rows):
            level = level_number(self.sheet.table.value(self.column, y))
            written = {x: color for x, value in enumerate(row) if (color := read_color(value))}
            is_past_headings = found or level is not None or any(row[x][0] == "#" for x in written)
            if is_past_headings and len(row) > self.column:
                cells = sorted({**self._fills.get(y, {}), **written}.items())
                colors = [color for x, color in cells if x > self.column]
                found.append(Scheme(self.sheet, self.column, y, level, colors))
        return found
