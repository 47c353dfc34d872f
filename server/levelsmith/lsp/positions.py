"""Conversion between offsets, which count characters, and positions in the client's code units."""

from bisect import bisect_right
from dataclasses import dataclass, field
from itertools import accumulate

from lsprotocol import types

from levelsmith.text.source import Source, Span

_CODECS = {"utf-8": ("utf-8", 1), "utf-16": ("utf-16-le", 2), "utf-32": ("utf-32-le", 4)}


@dataclass(frozen=True)
class Positions:
    source: Source
    encoding: str
    lead: str = ""
    """The byte order mark that the client's text has and the source lacks."""
    _columns: dict[int, list[int] | None] = field(default_factory=dict)

    def position(self, offset: int) -> types.Position:
        at = self.source.position(offset)
        return self._in_units(at.line, at.column - 1)

    def range(self, span: Span) -> types.Range:
        end = self.source.end_position(span)
        return types.Range(self.position(span.start), self._in_units(end.line, end.column - 1))

    def offset(self, position: types.Position) -> int:
        """A position past the end of its line, or of the text, means that end."""
        line = position.line + 1
        if line > self.source.line_count:
            return len(self.source.text)
        columns = self._columns_of(line)
        column = position.character if columns is None else bisect_right(columns, position.character) - 1
        return self.source.line_start(line) + max(min(column, len(self.source.line(line))), 0)

    def span(self, range: types.Range) -> Span:
        return self.source.span(self.offset(range.start), self.offset(range.end))

    def _in_units(self, line: int, column: int) -> types.Position:
        columns = self._columns_of(line) if self.source.file == self.source.id else None
        return types.Position(line - 1, column if columns is None else columns[min(column, len(columns) - 1)])

    def _columns_of(self, line: int) -> list[int] | None:
        """Returns where each character of a line starts, or None if each is one unit."""
        if line not in self._columns:
            text = self.source.line(line)
            lead = self.lead if line == 1 else ""
            if text.isascii() and not lead:
                self._columns[line] = None
            else:
                self._columns[line] = list(accumulate(map(self._units, text), initial=self._units(lead)))
        return self._columns[line]

    def _units(self, text: str) -> int:
        codec, size = _CODECS[self.encoding]
        return len(text.encode(codec, "surrogatepass")) // size
