"""Cuts a file into comments, headings, remarks, blank lines and rows, and parses each with the grammar."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from enum import Enum, auto
from typing import NamedTuple

from levelsmith.formats.rooms.sets import RoomSet
from levelsmith.kit.stitched.options import StitchingOptions
from levelsmith.text.source import Source, Span
from levelsmith.text.statements import Grammar, Mismatch, StatementParser, extent, tokens

GRAMMAR = Grammar("rooms", ["rows", "slashes", "legend"])

_SETS = "|".join(RoomSet)
_LINE = re.compile(
    rf"""(?: (?P<gap> \s*[\r\n] | \s+\Z )
           | [ \t]* (?P<comment> /\* )
           | [^\S\r\n]* (?P<slashes> // [^\r\n]* )
           | [ \t]* (?P<bare> [/\\#\[*=-]{{0,3}} [ \t]? (?P<name> {_SETS} ) [\]:/]{{0,2}} ) [ \t]* (?![^\r\n])
           | (?P<row> [^\r\n]+ ) )""",
    re.IGNORECASE | re.VERBOSE,
)
_AFTER_THE_LEGEND = re.compile(
    rf"(?<=[\r\n])[ \t]*(//[ \t]*({_SETS})|[01]{{3}}\S*[ \t]*(?![^\r\n]))", re.IGNORECASE
)


class Damage(Enum):
    UNCLOSED = auto()
    UNOPENED = auto()


@dataclass(frozen=True, slots=True)
class Comment:
    span: Span
    damage: Damage | None = None


@dataclass(frozen=True, slots=True)
class Remark:
    """A `//` that is no heading, with the rest of its line."""

    span: Span


@dataclass(frozen=True, slots=True)
class Heading:
    span: Span
    name: str
    has_slashes: bool = True


@dataclass(frozen=True, slots=True)
class Gap:
    """Whole blank lines, with their line ends."""

    span: Span


class Row(NamedTuple):
    start: int
    text: str

    @property
    def end(self) -> int:
        return self.start + len(self.text)


@dataclass(frozen=True, slots=True)
class RowRun:
    """Lines of tiles with nothing between them."""

    rows: list[Row]


Piece = Comment | Remark | Heading | Gap | RowRun


class Parser:
    """The parser of one file. A document keeps it, so that the next version can reuse what was parsed."""

    def __init__(self, source: Source, options: StitchingOptions) -> None:
        self.statements = StatementParser()
        self._source = source
        self._text = source.text
        self._width = options.size[0]
        # The file's own line end comes first: CR CR LF is one only there, and elsewhere holds a blank line.
        self._end_of_line = re.compile(rf"[^\S\r\n]*({source.newline}(?!(?<=\r)\n)|\r\n|\r|\n|\Z)")
        self._last_close = source.text.rfind("*/")
        self._blanks = "".join(blank for blank in " \t" if blank not in options.tiles)
        # With these as tiles, a row can look like a blank line or a comment.
        disguised = not options.tiles.keys().isdisjoint(" \t/")
        tiles = re.escape("01" + "".join(options.tiles))
        whole_row = rf"[{tiles}]{{{self._width}}}(?=[ \t]*(?![^\r\n]))"
        self._whole_row = re.compile(whole_row) if disguised else None

    def pieces(self) -> Iterator[Piece]:
        """Yields the pieces in order. A row's remark follows all the rows that it stands among."""
        offset = self._source.start
        if unopened := self._unopened_comment(offset):
            yield unopened
            offset = self._next_line(unopened.span.end)
        rows: tuple[int, int] | None = None
        while line := self._line_at(offset):
            kind, end = line.lastgroup or "row", line.end()
            if kind == "row":
                rows = (rows[0] if rows else offset), end
            elif rows:
                yield from self._rows(*rows)
                rows = None
            match kind:
                case "gap":
                    yield Gap(self._source.span(offset, end))
                case "comment":
                    comment = self._comment(line.start(kind))
                    end = comment.span.end
                    yield comment
                case "slashes":
                    yield from self._slashes(line.start(kind), line[kind].rstrip())
                case "bare":
                    yield Heading(self._source.span(*line.span(kind)), line["name"], has_slashes=False)
            offset = end if kind == "gap" else self._next_line(end)
        if rows:
            yield from self._rows(*rows)

    def _line_at(self, offset: int) -> re.Match[str] | None:
        if self._whole_row is None:
            return _LINE.match(self._text, offset)
        if row := self._whole_row.match(self._text, offset):
            return row
        # One line at a time, or a blank line would take a row of spaces with it.
        blank = self._end_of_line.match(self._text, offset)
        return _LINE.match(self._text, offset, blank.end() if blank else len(self._text))

    def _next_line(self, offset: int) -> int:
        """Returns the start of the next line, or the offset itself if more follows, as after a comment."""
        end = self._end_of_line.match(self._text, offset)
        return end.end() if end else offset

    def _unopened_comment(self, start: int) -> Comment | None:
        close = self._text.find("*/")
        if close < 0 or "/*" in self._text[: close + 1]:
            return None
        if _AFTER_THE_LEGEND.search("\n" + self._text[:close]):
            return None
        return Comment(self._source.span(start, close + 2), Damage.UNOPENED)

    def _comment(self, start: int) -> Comment:
        if start + 2 <= self._last_close:
            return Comment(self._source.span(start, self._text.index("*/", start + 2) + 2))
        after = _AFTER_THE_LEGEND.search(self._text, start)
        body = self._text[start : after.start() if after else None].rstrip()
        return Comment(self._source.span(start, start + len(body)), Damage.UNCLOSED)

    def _slashes(self, start: int, text: str) -> Iterator[Piece]:
        tree = self.statements.parse(GRAMMAR, "slashes", text)
        if isinstance(tree, Mismatch) or tree.data == "remark":
            yield Remark(self._source.span(start, start + len(text)))
            return
        name, *notes = tokens(tree)
        yield Heading(self._source.span(start, start + extent(name)[1]), name.strip())
        yield from (self._note(start + extent(note)[0], note) for note in notes)

    def _rows(self, start: int, end: int) -> Iterator[Piece]:
        tree = self.statements.parse(GRAMMAR, "rows", self._text[start:end])
        assert not isinstance(tree, Mismatch), "any line that is not empty is a row"
        rows: list[Row] = []
        notes = []
        for token in tokens(tree):
            at = start + (token.start_pos or 0)
            if token.type == "ROW":
                rows.append(self._row(at, token))
            elif at >= rows[-1].end:
                notes.append(self._note(at, token))
        yield RowRun(rows)
        yield from notes

    def _row(self, start: int, line: str) -> Row:
        if self._whole_row and (whole := self._whole_row.match(self._text, start)):
            return Row(start, whole[0])
        text = line.lstrip(self._blanks)
        trimmed = text[: self._width] + text[self._width :].rstrip(" \t")
        return Row(start + len(line) - len(text), trimmed.rstrip(self._blanks))

    def _note(self, start: int, text: str) -> Remark:
        return Remark(self._source.span(start + text.index("/"), start + len(text.rstrip())))
