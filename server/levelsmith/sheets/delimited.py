"""Reads a CSV or TSV file. The `csv` module gives no offsets, and a finding must land on exactly its cell."""

import re
from abc import abstractmethod
from bisect import bisect_right
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace
from functools import cache, cached_property
from itertools import islice
from typing import NamedTuple, Self

from levelsmith.limits import MAX_CELLS
from levelsmith.sheets.sheet import MOST_EMPTY_ROWS, Sheet, Table, tabulate
from levelsmith.text.source import LINE_BREAK, ROW_END, Source, Span, count_row_ends
from levelsmith.tilemap.grid import Cell

SEPARATORS = {",": "comma", ";": "semicolon", "\t": "tab"}

_SAMPLE = 16 * 1024
_END = f"(?>{ROW_END.pattern})"
_DECLARATION = re.compile(rf'"?sep=([,;\t])"?[ \t]*{_END}', re.IGNORECASE)
_BLANK_LINES = re.compile(rf"(?:[ \t]*+{_END})*+")
_BLANK_LINES_OF_TSV = re.compile(rf"(?: *+{_END})*+")
_LINE = re.compile(rf"([^\r\n]*)({_END})?")


class Field(NamedTuple):
    """A field is one cell's text. The outer offsets take in the spaces round it, and both its quotes."""

    left: int
    start: int
    end: int
    right: int
    is_quoted: bool


@dataclass
class _Scan:
    """A scan reads rows, and notes on the way where each starts."""

    text: str
    separator: str
    starts: list[int] = field(default_factory=list)
    open_quotes: list[int] = field(default_factory=list)

    def rows(self, offset: int) -> Iterator[list[str]]:
        text, separator = self.text, self.separator
        padding = separator + " \t"
        while line := _LINE.match(text, offset):
            self.starts.append(offset)
            if '"' in line[1]:
                row, offset = self._quoted_row(offset)
                line = _LINE.match(text, offset) or line
            else:
                row = list(map(str.strip, line[1].rstrip(padding).split(separator, MAX_CELLS)))
            yield row
            if line[2] is None:
                return
            offset = line.end()

    def _quoted_row(self, offset: int) -> tuple[list[str], int]:
        row = []
        for match in _cut(self.text, offset, self.separator):
            quoted = match["quoted"]
            row.append((match["whole"] if quoted is None else quoted.replace('""', '"')).strip())
            if match["open"]:
                self.open_quotes.append(match.start("open"))
        return row, match.end()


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
        if declared := _DECLARATION.match(self.text):
            return declared[1]
        sample = self.text[:_SAMPLE] if self.text[:_SAMPLE].strip() else self.text.lstrip()[:_SAMPLE]
        present = [separator for separator in SEPARATORS if separator in sample]
        if len(present) < 2:
            return present[0] if present else "\t" if ".tsv" in self.id.lower() else ","
        return max(present, key=lambda separator: (self._sense(sample, separator), sample.count(separator)))

    def _sense(self, sample: str, separator: str) -> int:
        rows = islice(_Scan(sample, separator).rows(0), 200)
        return sum(self.has_meaning(value) for row in rows for value in row if value)

    @cached_property
    def _preamble(self) -> tuple[int, int]:
        """This is where the first row starts, and how many blank lines stand above it.

        A spreadsheet writes an empty row with its separators, so a bare line at the top is a slip.
        """
        declared = _DECLARATION.match(self.text)
        start = declared.end() if declared else 0
        blank = (_BLANK_LINES_OF_TSV if self.separator == "\t" else _BLANK_LINES).match(self.text, start)
        lines = blank[0] if blank else ""
        return start + len(lines), count_row_ends(lines)

    @cached_property
    def _read(self) -> tuple[Table, _Scan]:
        scan = _Scan(self.text, self.separator)
        rows = scan.rows(self._preamble[0])
        if not self._is_too_tall():
            return tabulate(rows), scan
        return replace(tabulate(islice(rows, MOST_EMPTY_ROWS)), overflows=True), scan

    def _is_too_tall(self) -> bool:
        """Counts lines, since reading a million rows only to refuse them takes seconds."""
        if len(self.text) < MAX_CELLS or '"' in self.text or count_row_ends(self.text) < MOST_EMPTY_ROWS:
            return False
        body, blank = self.text[self._preamble[0] :], rf"(?:[^\S\r\n]|{self.separator})*+"
        first_row = tabulate(islice(_Scan(body, self.separator).rows(0), 1))
        body = body.rstrip(self.separator + " \t\r\n")
        if first_row.width * (count_row_ends(body) + 1) <= MAX_CELLS or body[-1].isspace():
            return False
        gap = rf"[^\s{self.separator}]{blank}(?:{_END}{blank}){{{MOST_EMPTY_ROWS + 1}}}"
        return re.search(gap, body) is None

    @property
    def table(self) -> Table:
        return self._read[0]

    @property
    def open_quotes(self) -> Sequence[int]:
        """Nothing closes the quotes at these offsets. Such a cell is read to the end of its line."""
        return self._read[1].open_quotes

    @property
    def row_count(self) -> int:
        """This counts the empty rows at the end too, and what follows the last line end."""
        return len(self._read[1].starts)

    @cached_property
    def _fields(self) -> dict[int, Sequence[Field]]:
        return {}

    def fields(self, y: int) -> Sequence[Field]:
        """Returns every cell that a row spells out, empty ones too."""
        if y not in self._fields:
            self._fields[y] = [
                _field(match) for match in _cut(self.text, self._read[1].starts[y], self.separator)
            ]
        return self._fields[y]

    def place(self, x: int, y: int) -> Span:
        fields = self.fields(y)
        if x < len(fields):
            return Span(self.id, fields[x].start, fields[x].end)
        return Span(self.id, fields[-1].right, fields[-1].right)

    @property
    def opening(self) -> Span:
        if self.table.overflows:  # Its first row may be millions of cells long.
            first = next(_cut(self.text, self._preamble[0], self.separator))
            return self.span(*first.span("whole"))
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


@cache
def _cell_pattern(separator: str) -> re.Pattern[str]:
    spaces, rest = rf"[^\S\r\n{separator}]*+", rf"[^\r\n{separator}]*+"
    return re.compile(
        rf"""{spaces} (?P<whole>
            " (?P<quoted> (?:[^"]++|"")*+ ) " (?= {spaces} (?![^\r\n{separator}]) )
          | " (?:[^"\r\n]++|"")*+ " {rest}  # Speech that opens with a quotation: Google's TSV leaves it bare.
          | (?P<open> " ) [^\r\n]*+
          | {rest}
        ) {spaces}""",
        re.VERBOSE,
    )


def _cut(text: str, offset: int, separator: str) -> Iterator[re.Match[str]]:
    """Yields the cells of the row that starts at an offset."""
    pattern = _cell_pattern(separator)
    for _ in range(MAX_CELLS + 1):
        match = pattern.match(text, offset)
        assert match is not None
        yield match
        offset = match.end() + 1
        if text[offset - 1 : offset] != separator:
            return


def _field(match: re.Match[str]) -> Field:
    start = match.start("whole")
    return Field(
        match.start(), start, start + len(match["whole"].rstrip()), match.end(), match["quoted"] is not None
    )
