"""Holds a file's text, and names places in it."""

import re
from array import array
from bisect import bisect_right
from dataclasses import dataclass, field
from functools import cached_property
from typing import NamedTuple

BLANKS = " \t"
IMAGE_ENDINGS = (".png", ".jpg", ".jpeg", ".gif", ".bmp", ".webp")
"""Such a file is a source with `data` and no text."""
_LONGEST_WORD = 100

# The protocol and editors break lines here alone; `str.splitlines` also breaks at form feed and U+2028.
LINE_BREAK = re.compile(r"\r\n|\r|\n")

ROW_END = re.compile(r"\r{0,2}\n|\r(?!\r?\n)")
"""A map's row may also end in CR CR LF, which is what Windows makes of a CR LF written in text mode."""

LINE_START, LINE_END = r"(?<![^\r\n])", r"(?![^\r\n])"
"""In a pattern, `^` and `$` know only LF."""


def count_row_ends(text: str) -> int:
    """Counts the matches of `ROW_END`, far quicker than a search would."""
    return text.count("\n") + text.count("\r") - text.count("\r\n") - text.count("\r\r\n")


class LineIndex:
    """The offsets at which lines start, found only as far as asked: refusing a huge file needs one line."""

    def __init__(self, text: str) -> None:
        self._text = text
        # Replaced whole, never changed, so that threads need no lock.
        self._known = array("l", [0]), 0

    def up_to_offset(self, offset: int) -> "array[int]":
        starts, scanned = self._known
        if scanned <= offset and scanned < len(self._text):
            end = max(2 * scanned, offset + 1, 2**16)
            end += self._text.startswith("\r\n", end - 1)
            starts = starts + array("l", map(re.Match.end, LINE_BREAK.finditer(self._text, scanned, end)))
            self._known = starts, end
        return starts

    def up_to_line(self, line: int) -> "array[int]":
        starts, scanned = self._known
        while len(starts) < line and scanned < len(self._text):
            self.up_to_offset(scanned)
            starts, scanned = self._known
        return starts


class Span(NamedTuple):
    """A range of characters in the source with that id. The end is exclusive."""

    source: str
    start: int
    end: int

    def to(self, last: "Span") -> "Span":
        return Span(self.source, self.start, last.end)

    def moved(self, source: str, distance: int) -> "Span":
        return Span(source, self.start + distance, self.end + distance)

    def holds(self, offset: int) -> bool:
        return self.start <= offset < self.end

    def touches(self, offset: int) -> bool:
        """Like `holds`, but also right after the span, where a cursor may stand."""
        return self.start <= offset <= self.end

    @property
    def before(self) -> "Span":
        return Span(self.source, self.start, self.start)

    @property
    def after(self) -> "Span":
        return Span(self.source, self.end, self.end)


class Word(NamedTuple):
    """A piece of a source's text, with its span."""

    text: str
    span: Span

    @property
    def start(self) -> int:
        return self.span.start

    @property
    def end(self) -> int:
        return self.span.end

    def part(self, start: int, end: int | None = None) -> "Word":
        text, first = self.text[start:end], self.span.start + start
        return Word(text, Span(self.span.source, first, first + len(text)))

    def stripped(self, blanks: str | None = BLANKS) -> "Word":
        end = len(self.text.rstrip(blanks))
        return self.part(end - len(self.text[:end].lstrip(blanks)), end)


@dataclass(frozen=True, order=True)
class Position:
    """A line and a column, both from 1, in characters."""

    line: int
    column: int


@dataclass(frozen=True)
class Encoding:
    """How a text was saved, so that it can be saved that way again."""

    codec: str = "utf_8"
    bom: bool = False
    is_guess: bool = False
    """Nothing declared an encoding, so the text was read as Windows-1252."""
    is_reversible: bool = True
    """False where the text encodes to other bytes: Shift-JIS has two codes for some characters."""

    @property
    def is_utf_16(self) -> bool:
        return self.codec.startswith("utf_16")


@dataclass(frozen=True)
class Source:
    """One file's content, with its line ends as they were saved.

    A sheet is a subclass that overrides `cell`; a workbook's tab also `file`, the positions and `excerpt`.
    """

    id: str
    """The file's name within its folder."""
    text: str = field(repr=False)
    encoding: Encoding = Encoding()
    data: bytes = field(default=b"", repr=False)
    """The content of a binary file, which has no text."""

    @property
    def file(self) -> str:
        """The name of the file that holds the source. A workbook's tab overrides it."""
        return self.id

    @property
    def stem(self) -> str:
        return re.sub(r"(?<=.)(\.[A-Za-z]+)+$", "", self.id)

    @property
    def newline(self) -> str:
        """The line end for inserted text."""
        first = ROW_END.search(self.text)
        return first.group() if first else "\n"

    @cached_property
    def _lines(self) -> LineIndex:
        return LineIndex(self.text)

    @property
    def line_count(self) -> int:
        return len(self._lines.up_to_offset(len(self.text)))

    def span(self, start: int, end: int) -> Span:
        return Span(self.id, start, end)

    def word(self, start: int, end: int) -> Word:
        return Word(self.text[start:end], self.span(start, end))

    def word_around(self, offset: int, letter: str) -> Span:
        start, is_letter = offset, re.compile(letter).match
        while start > max(offset - _LONGEST_WORD, 0) and is_letter(self.text, start - 1):
            start -= 1
        end = offset
        while end < offset + _LONGEST_WORD and is_letter(self.text, end):
            end += 1
        return self.span(start, end)

    def read(self, span: Span) -> str:
        return self.text[span.start : span.end]

    @property
    def start(self) -> int:
        """The offset after any byte order mark that an editor left in the text."""
        return int(self.text.startswith("\ufeff"))

    def line_at(self, offset: int) -> Word:
        number = self.position(offset).line
        start = self.line_start(number)
        return self.word(start, start + len(self.line(number)))

    def line_start(self, line: int) -> int:
        return self._lines.up_to_line(line)[line - 1]

    def line(self, line: int) -> str:
        """Returns the text of a line, counted from 1, without its line end."""
        starts = self._lines.up_to_line(line + 1)
        return self.text[starts[line - 1] : starts[line] if line < len(starts) else None].rstrip("\r\n")

    def position(self, offset: int) -> Position:
        starts = self._lines.up_to_offset(offset)
        line = bisect_right(starts, offset)
        return Position(line, offset - starts[line - 1] + 1)

    def end_position(self, span: Span) -> Position:
        """Returns where a span ends. A sheet overrides it, so that a row's last cell ends in its own row."""
        return self.position(span.end)

    def excerpt(self, span: Span) -> tuple[str, str, str]:
        """Returns the line that a span starts in: the text before the span, within it, and after it."""
        start = self.position(span.start)
        line, first = self.line(start.line), start.column - 1
        last = first + span.end - span.start
        return line[:first], line[first:last], line[last:]

    def cell(self, offset: int) -> str | None:
        """Returns the sheet cell at an offset, such as `lvl01!B3`. Plain text has none."""
        return None
