"""Reads the tab of colours."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property

from levelsmith.formats.weaver.names import level_number
from levelsmith.formats.weaver.sheets.sheet import Entry, Sheet

_HEX = re.compile(r"#?([0-9a-f]{6})|#([0-9a-f]{3})", re.IGNORECASE)


def read_color(text: str) -> str | None:
    """Returns `#rrggbb`. Three digits need their `#`, or words such as `bad` would be colours."""
    match = _HEX.fullmatch(text)
    return "#" + (match[1] or "".join(digit * 2 for digit in match[2])).lower() if match else None


@dataclass(frozen=True)
class Scheme(Entry):
    level: int | None
    """The level is None if the row's first cell is no level's number."""
    colors: Sequence[str]

    def written(self) -> Iterator[tuple[int, str]]:
        """Yields the filled cells after the number, by column."""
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
        """The levels' numbers stand in the leftmost column in which a row begins with one."""
        firsts = (next(((x, value) for x, value in enumerate(row) if value), (0, "")) for row in self.rows)
        return min((x for x, value in firsts if level_number(value) is not None), default=0)

    @cached_property
    def schemes(self) -> Sequence[Scheme]:
        """Rows above the first that has a number or a colour are titles and headings."""
        found: list[Scheme] = []
        for y, row in enumerate(self.rows):
            level = level_number(self.sheet.table.value(self.column, y))
            written = {x: color for x, value in enumerate(row) if (color := read_color(value))}
            if len(row) > self.column and (
                found or level is not None or any(row[x][0] == "#" for x in written)
            ):
                cells = sorted({**self._fills.get(y, {}), **written}.items())
                colors = [color for x, color in cells if x > self.column]
                found.append(Scheme(self.sheet, self.column, y, level, colors))
        return found
