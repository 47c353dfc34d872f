"""Holds a tab's cells, whatever kind of file they came from."""

from abc import ABC, abstractmethod
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass

from levelsmith.limits import MAX_CELLS
from levelsmith.text.source import Source, Span
from levelsmith.tilemap.grid import Cell

MOST_ROWS = 1 << 20
"""No spreadsheet program has more."""


@dataclass(frozen=True)
class CellTable:
    rows: Sequence[Sequence[str]]
    """Values have no spaces round them. Neither a row nor the table ends in empty ones."""
    width: int
    overflows: bool = False
    """There are more cells than the limit allows, and these are only the first."""

    def value(self, x: int, y: int) -> str:
        return self.rows[y][x] if y < len(self.rows) and x < len(self.rows[y]) else ""

    def filled(self) -> Iterator[tuple[Cell, str]]:
        for y, row in enumerate(self.rows):
            yield from (((x, y), value) for x, value in enumerate(row) if value)


def tabulate(rows: Iterable[list[str]]) -> CellTable:
    """Takes rows until they end or pass the limit."""
    kept: list[Sequence[str]] = []
    width = empty = 0
    for row in rows:
        while row and not row[-1]:
            row.pop()
        if not row:
            empty += 1
            if empty > MOST_ROWS:
                return CellTable(kept, width, overflows=True)
            continue
        if empty:
            kept += [()] * empty
            empty = 0
        kept.append(tuple(row))
        if len(row) > width:
            width = len(row)
        if width * len(kept) > MAX_CELLS:
            return CellTable(kept, width, overflows=True)
    return CellTable(kept, width)


def column_letters(x: int) -> str:
    before, letter = divmod(x, 26)
    return (column_letters(before - 1) if before else "") + chr(ord("A") + letter)


class Sheet(Source, ABC):
    """Cells count from `(0, 0)` at A1."""

    @property
    @abstractmethod
    def name(self) -> str:
        """The tab's name."""

    @property
    @abstractmethod
    def table(self) -> CellTable: ...

    @property
    def fills(self) -> Mapping[Cell, str]:
        """Only a workbook's cells have background colors."""
        return {}

    @abstractmethod
    def place(self, x: int, y: int) -> Span:
        """Returns where a cell is written."""

    @abstractmethod
    def locate(self, offset: int) -> Cell | None: ...

    def address(self, x: int, y: int) -> str:
        return f"{column_letters(x)}{y + 1}"

    def cell(self, offset: int) -> str | None:
        at = self.locate(offset)
        return f"{self.name}!{self.address(*at)}" if at else None

    @property
    def opening(self) -> Span:
        """A finding about the whole tab goes on its first filled cell."""
        return self.place(*next((at for at, _ in self.table.filled()), (0, 0)))


@dataclass(frozen=True)
class KeyedRow:
    """A row of a table, known by the cell that holds its key."""

    sheet: Sheet
    column: int
    row: int

    @property
    def span(self) -> Span:
        return self.sheet.place(self.column, self.row)
