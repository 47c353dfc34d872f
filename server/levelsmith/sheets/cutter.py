"""Cuts a row of CSV or TSV into cells. The `csv` module gives no offsets, which findings need."""

import re
from collections.abc import Iterator
from functools import cache
from typing import NamedTuple

from levelsmith.limits import MAX_CELLS
from levelsmith.text.source import LINE_END, ROW_END

SEPARATORS = {",": "comma", ";": "semicolon", "\t": "tab"}
DECLARATION = re.compile(rf'"?sep=([,;\t])"?[,;\t ]*(?:{ROW_END.pattern})', re.IGNORECASE)
"""Excel writes, and obeys, a first line that names the separator."""

_LONGEST_CELL = 32_767
"""Excel's limit. It bounds the doubled quotes in a cell, each of which costs the matcher memory."""


class Field(NamedTuple):
    """Where a cell's text stands. The outer offsets take in the spaces round it."""

    left: int
    start: int
    end: int
    right: int
    is_quoted: bool


class Cutter:
    def __init__(self, separator: str, *, apostrophes: bool = False) -> None:
        """With `apostrophes`, those quote a value too, as they do in source code."""
        self.separator = separator
        space = rf"[^\S\r\n{separator}]"
        end = rf"(?={space}*(?![^\r\n{separator}]))"
        in_line = rf'[^"\r\n]*(?:""[^"\r\n]*){{0,{_LONGEST_CELL}}}'
        forms = [
            rf'"(?P<quoted>[^"]*(?:""[^"]*){{0,{_LONGEST_CELL}}})"{end}',
            *([rf"'(?P<single>[^'\r\n]*)'{end}"] if apostrophes else []),
            rf'(?P<open>"{in_line}){LINE_END}',
            # Google's TSV leaves speech bare even if it opens with a quotation.
            rf'(?P<bare>(?:"{in_line}")?(?:[^\r\n{separator}]*[^\s{separator}])?)',
        ]
        self.cell = re.compile(rf"{space}*(?:{'|'.join(forms)}){space}*{separator}?")
        """Matches a cell and its separator. The one group that matches is the value."""
        self._apostrophes = apostrophes
        self._has_space = re.compile(space).search

    def values(self, line: str) -> list[str]:
        """Returns the values of one line, without spaces round them."""
        return self.split(line) or list(map(value_of, self.cut(line, 0)))

    def split(self, line: str) -> list[str] | None:
        """A quick form of `values`, for a line in which no value is quoted, or else all of them are."""
        if self._apostrophes and "'" in line:
            return None
        if '"' not in line:
            values = line.split(self.separator, MAX_CELLS)
            return list(map(str.strip, values)) if self._has_space(line) else values
        values = line[1:-1].split(f'"{self.separator}"', MAX_CELLS)
        is_all_quoted = line[0] == line[-1] == '"' and line.count('"') == 2 * len(values)
        return list(map(str.strip, values)) if is_all_quoted else None

    def cut(self, text: str, offset: int) -> Iterator[re.Match[str]]:
        """Yields the cells of the row that starts at an offset. A quoted one may hold line breaks."""
        for cell in self.cell.finditer(text, offset):
            yield cell
            if not self._has_next(cell):
                return

    def field(self, cell: re.Match[str]) -> Field:
        form = cell.lastgroup or 0
        start, end = cell.span(form)
        if form == "quoted":
            start, end = start - 1, end + 1
        elif form == "open":
            end = start + len(cell[form].rstrip())
        right = cell.end() - self._has_next(cell)
        return Field(cell.start(), start, end, right, form == "quoted")

    def _has_next(self, cell: re.Match[str]) -> bool:
        return cell[0].endswith(self.separator) and cell.lastgroup != "open"


cutter_for = cache(Cutter)


def value_of(cell: re.Match[str]) -> str:
    value = cell[cell.lastindex or 0].strip()
    return value.replace('""', '"') if cell.lastgroup == "quoted" else value
