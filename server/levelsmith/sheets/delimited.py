"""A CSV or TSV file as a sheet."""

import re
from abc import abstractmethod
from bisect import bisect_right
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from itertools import islice
from typing import Self

from levelsmith.limits import MAX_CELLS
from levelsmith.sheets.cutter import DECLARATION, SEPARATORS, Cutter, Field, cutter_for, value_of
from levelsmith.sheets.sheet import CellTable, Sheet, tabulate
from levelsmith.text.source import LINE_BREAK, ROW_END, Source, Span, count_row_ends
from levelsmith.tilemap.grid import Cell
from levelsmith.tilemap.textgrid import WordGrid

_SAMPLE = 16 * 1024
_FEW_ROWS = 1000
"""How many are read of the empty rows at the end, and of a sheet that is past the limit."""
_LINE = re.compile(rf"([^\r\n]*)({ROW_END.pattern})?")


@dataclass
class _RowReader:
    """Reads rows, and notes on the way where each starts."""

    text: str
    cutter: Cutter
    starts: list[int] = field(default_factory=list)
    open_quotes: list[int] = field(default_factory=list)

    def rows(self, offset: int) -> Iterator[list[str]]:
        text, padding = self.text, self.cutter.separator + " \t"
        last_value, spare_rows = len(text.rstrip(padding + '"\r\n')), _FEW_ROWS
        while spare_rows and (line := _LINE.match(text, offset)):
            self.starts.append(offset)
            spare_rows -= offset > last_value
            row = self.cutter.split(line[1].rstrip(padding))
            if row is None:
                row, offset = self._quoted_row(offset)
                line = _LINE.match(text, offset) or line
                row.append(line[1].strip(padding))  # Only a row past the limit leaves a rest.
            yield row
            if line[2] is None:
                return
            offset = line.end()

    def _quoted_row(self, offset: int) -> tuple[list[str], int]:
        row = []
        for cell in islice(self.cutter.cut(self.text, offset), MAX_CELLS):
            row.append(value_of(cell))
            if cell["open"]:
                self.open_quotes.append(cell.start("open"))
        return row, cell.end()


class TextSheet(Sheet):
    """A format subclasses it to say what the tab is called, and which values have a meaning."""

    @classmethod
    def of(cls, source: Source) -> Self:
        return cls(source.id, source.text, source.encoding, source.data)

    @abstractmethod
    def has_meaning(self, value: str) -> bool: ...

    @cached_property
    def separator(self) -> str:
        """The separator gives the most cells with a meaning. A count would be misled by commas in speech."""
        if declared := DECLARATION.match(self.text):
            return declared[1]
        sample = self.text[:_SAMPLE] if self.text[:_SAMPLE].strip() else self.text.lstrip()[:_SAMPLE]
        present = [separator for separator in SEPARATORS if separator in sample]
        if len(present) < 2:
            return present[0] if present else "\t" if ".tsv" in self.id.lower() else ","
        return max(present, key=lambda separator: (self._sense(sample, separator), sample.count(separator)))

    def _sense(self, sample: str, separator: str) -> int:
        rows = islice(_RowReader(sample, cutter_for(separator)).rows(0), 200)
        return sum(self.has_meaning(value) for row in rows for value in row if value)

    @cached_property
    def _cutter(self) -> Cutter:
        return cutter_for(self.separator)

    @cached_property
    def _preamble(self) -> tuple[int, int]:
        """Where the first row starts, and how many blank lines stand above it.

        A spreadsheet writes an empty row with its separators, so a bare line at the top is a slip.
        """
        declared = DECLARATION.match(self.text)
        start = declared.end() if declared else 0
        body, blanks = self.text[start:], " \t".replace(self.separator, "")
        lines = body[: len(body) - len(body.lstrip(blanks + "\r\n"))].rstrip(blanks)
        return start + len(lines), count_row_ends(lines)

    @cached_property
    def _read(self) -> tuple[CellTable, _RowReader]:
        reader = _RowReader(self.text, self._cutter)
        rows = reader.rows(self._preamble[0])
        if not self._is_too_tall():
            return tabulate(rows), reader
        return replace(tabulate(islice(rows, _FEW_ROWS)), overflows=True), reader

    def _is_too_tall(self) -> bool:
        """Counts lines, since reading a million rows only to refuse them takes seconds."""
        if len(self.text) < MAX_CELLS or '"' in self.text or count_row_ends(self.text) < _FEW_ROWS:
            return False
        body = self.text[self._preamble[0] :].rstrip(self.separator + " \t\r\n")
        first_row = tabulate(islice(_RowReader(body, self._cutter).rows(0), 1))
        return max(first_row.width, 1) * (count_row_ends(body) + 1) > MAX_CELLS and not body[-1].isspace()

    @property
    def table(self) -> CellTable:
        return self._read[0]

    @property
    def open_quotes(self) -> Sequence[int]:
        """Nothing closes the quotes at these offsets. Such a cell is read to the end of its line."""
        return self._read[1].open_quotes

    @property
    def row_count(self) -> int:
        """With the empty rows at the end, and what follows the last line end."""
        return len(self._read[1].starts)

    @cached_property
    def _fields(self) -> dict[int, Sequence[Field]]:
        return {}

    def fields(self, y: int) -> Sequence[Field]:
        """Returns every cell that a row spells out, empty ones too."""
        if y not in self._fields:
            cells = self._cutter.cut(self.text, self._read[1].starts[y])
            self._fields[y] = list(map(self._cutter.field, islice(cells, MAX_CELLS)))
        return self._fields[y]

    def as_grid(self) -> WordGrid:
        """Returns the rows of the table with all the cells that they spell out, empty ones too."""
        fields = list(map(self.fields, range(len(self.table.rows))))
        lines = [self.span(row[0].left, row[-1].right) for row in fields]
        rows = [[self.table.value(x, y) for x in range(len(row))] for y, row in enumerate(fields)]
        return WordGrid(self, lines, self._cutter.cell, self.separator, rows)

    def place(self, x: int, y: int) -> Span:
        fields = self.fields(y)
        if x < len(fields):
            return Span(self.id, fields[x].start, fields[x].end)
        return Span(self.id, fields[-1].right, fields[-1].right)

    @property
    def opening(self) -> Span:
        if self.table.overflows:  # Its first row may be millions of cells long.
            first = self._cutter.field(next(self._cutter.cut(self.text, self._preamble[0])))
            return self.span(first.start, first.end)
        return super().opening

    def locate(self, offset: int) -> Cell | None:
        y = bisect_right(self._read[1].starts, offset) - 1
        if y < 0 or self.table.overflows:
            return (0, 0) if y == 0 and offset <= self.opening.end else None
        fields = self.fields(y)
        x = bisect_right(fields, offset, key=lambda each: each.left) - 1
        return (x, y) if offset <= fields[x].right else None

    def address(self, x: int, y: int) -> str:
        return super().address(x, y + self._preamble[1])

    def written(self, value: str) -> str:
        """Spells a value as a cell of this file."""
        if self.separator in value or '"' in value or LINE_BREAK.search(value):
            return '"' + value.replace('"', '""') + '"'
        return value
