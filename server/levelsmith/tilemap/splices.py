"""Puts a row or a column into the text of a grid, or takes one out, in the manner of the rows round it."""

import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING, NamedTuple

from levelsmith.errors import UsageError
from levelsmith.text.edits import Edit, apply_edits, line_removal
from levelsmith.text.source import ROW_END, Span
from levelsmith.tilemap.grid import Cell

if TYPE_CHECKING:
    from levelsmith.tilemap.textgrid import TextGrid

_COMMENT = re.compile(r"[ \t]*(?:#|//|--|/\*|\(|<!--).*| *\Z")
_LIST_ITEM_ENDS = ('"', "'", "`", "]", "}")


@dataclass(frozen=True)
class Splice:
    is_column: bool
    at: int
    """The index of the row or column that goes, or that the new one gets."""
    cells: Sequence[str] | None = None
    """The spellings of a new one."""
    model: int = 0
    """The neighbor that a new one is spaced like, by its index before the splice."""

    @property
    def growth(self) -> int:
        return -1 if self.cells is None else 1

    def cell(self, line: int, along: int) -> Cell:
        """Returns a cell of a row or column that runs the same way as this one."""
        return (line, along) if self.is_column else (along, line)

    def resized(self, size: tuple[int, int]) -> tuple[int, int]:
        across, down = self.cell(self.growth, 0)
        return size[0] + across, size[1] + down

    def moved(self, cell: Cell) -> Cell | None:
        """Returns where a cell is afterwards, or None if it goes."""
        line, along = self.cell(*cell)
        if line == self.at and self.cells is None:
            return None
        return self.cell(line + self.growth, along) if line >= self.at else cell

    def applied(self, rows: list[list[str]], painted: Mapping[Cell, str]) -> list[Sequence[str]]:
        """Paints some cells into rows of one length, and returns the rows as they are afterwards."""
        for (x, y), spelling in painted.items():
            rows[y][x] = spelling
        at, new = self.at, self.cells
        if not self.is_column:
            return [*rows[:at], *rows[at + 1 :]] if new is None else [*rows[:at], new, *rows[at:]]
        if new is None:
            return [[*row[:at], *row[at + 1 :]] for row in rows]
        return [[*row[:at], cell, *row[at:]] for row, cell in zip(rows, new, strict=True)]


def splice_edits(text: "TextGrid", splice: Splice, fill: str) -> Iterator[Edit]:
    """Yields the edits of a grid that has a line for each row. What is not written holds `fill`."""
    if splice.is_column:
        columns = _Columns(text, splice.at)
        yield from (
            columns.removal() if splice.cells is None else columns.insertion(splice.cells, splice.model)
        )
    elif splice.cells is None:
        yield from _row_removal(text, splice.at) if splice.at < len(text.rows) else ()
    elif splice.model < len(text.rows):
        yield from _row_insertion(text, splice.at, _row_like(text, splice.model, splice.cells, fill))


def _with_quotes(text: "TextGrid", cell: Cell) -> Span:
    """Returns the text of a cell, with the quotation marks that CSV may have round it."""
    span, written = text.span_of(cell), text.source.text
    if text.separator.strip(" ") and span.start > text.starts[cell[1]]:
        mark = written[span.start - 1]
        if mark in "\"'" and written.startswith(mark, span.end):
            return text.source.span(span.start - 1, span.end + 1)
    return span


class _Columns:
    """The cells on both sides of the place where a column comes or goes."""

    def __init__(self, text: "TextGrid", at: int) -> None:
        self._text, self._at = text, at
        self._spans: dict[int, dict[int, Span]] = {x: {} for x in (at - 1, at, at + 1)}
        """The spans of three columns, each by its row."""
        for y, row in enumerate(text.rows):
            for x in range(max(at - 1, 0), min(at + 2, len(row))):
                self._spans[x][y] = _with_quotes(text, (x, y))
        gaps = (
            text.source.text[span.end : self._spans[x + 1][y].start]
            for x in (at - 1, at)
            for y, span in self._spans[x].items()
            if y in self._spans[x + 1]
        )
        self._gap = min(gaps, key=len, default=text.separator)
        self._is_lined_up = bool(text.separator) and text.is_padded

    def removal(self) -> Iterator[Edit]:
        before, source = self._spans[self._at - 1], self._text.source
        starts, following = self._starts(self._at), self._starts(self._at + 1)
        for y, span in self._spans[self._at].items():
            if y in following:
                yield Edit(source.span(starts[y], following[y]), "")
            else:
                yield Edit(before[y].after.to(span) if y in before else span, "")

    def insertion(self, cells: Sequence[str], model: int) -> Iterator[Edit]:
        """A row that ends before the column's model stays as short as it is."""
        source, gap, starts = self._text.source, self._gap, self._starts(self._at)
        models = self._spans[model]
        words = {y: self._written(cells[y], y, span) for y, span in models.items()}
        width = max(map(len, words.values()), default=0) if self._is_lined_up else 0
        ends = {y: span.end - self._text.starts[y] for y, span in models.items()}
        model_starts = {span.start - self._text.starts[y] for y, span in models.items()}
        is_flush_right = len(set(ends.values())) == 1 and len(model_starts) > 1
        last_end = max(ends.values(), default=0)
        for y, word in words.items():
            word = word.rjust(width) if is_flush_right else word
            if y in starts:
                yield Edit(source.span(starts[y], starts[y]), (word + gap).ljust(width + len(gap)))
            else:
                blanks = " " * (last_end - ends[y]) if self._is_lined_up else ""
                yield Edit(models[y].after, gap + blanks + word)

    def _written(self, spelling: str, y: int, model: Span) -> str:
        """Returns the text of a new cell, which is quoted if its model is."""
        quoted = self._text.source.read(model) if self._text.separator.strip(" ") else ""
        mark = quoted[0] if quoted[:1] in ("'", '"') else ""
        return mark + self._text.spell(spelling, y) + mark

    def _starts(self, x: int) -> dict[int, int]:
        """Returns where a column begins in each row. If it is flush right, that takes in some blanks."""
        spans, row_starts = self._spans[x], self._text.starts
        if not self._is_lined_up:
            return {y: span.start for y, span in spans.items()}
        leftmost = min((span.start - row_starts[y] for y, span in spans.items()), default=0)
        starts = {}
        for y, span in spans.items():
            before = self._spans.get(x - 1, {}).get(y)
            earliest = before.end + len(self._gap) if before else row_starts[y]
            starts[y] = min(max(row_starts[y] + leftmost, earliest), span.start)
        return starts


class _Line(NamedTuple):
    """A row's line. That of the first row may open a list, and that of the last may close it."""

    whole: Span
    lead: Span
    """The indentation, prefix or opening bracket."""
    cells: Span
    tail: Span
    """What closes the row, up to any comment."""


def _line(text: "TextGrid", y: int) -> _Line:
    """Returns the line of a row, or of the nearest one."""
    source, y = text.source, min(max(y, 0), len(text.rows) - 1)
    start, length = text.starts[y], len(text.rows[y])
    whole = source.line_at(start).span
    whole = source.span(min(max(whole.start, source.start), start), whole.end)
    if any(whole.touches(each) for each in (*text.starts[max(y - 1, 0) : y], *text.starts[y + 1 : y + 2])):
        raise UsageError("the rows of this level share a line; put each on a line of its own first")
    end = _with_quotes(text, (length - 1, y)).end if length else start
    comment = _COMMENT.search(source.text, end, whole.end)
    tail = source.span(end, comment.start() if comment else whole.end)
    return _Line(whole, source.span(whole.start, start), source.span(start, end), tail)


def _row_like(text: "TextGrid", y: int, cells: Sequence[str], fill: str) -> str:
    """Returns the text of a row's cells, with other spellings in them."""
    model = _line(text, y).cells
    edits = text.set_cells({(x, y): spelling for x, spelling in enumerate(cells)}, fill)
    own = (each for each in edits if model.touches(each.span.start))
    shifted = (Edit(each.span.moved(model.source, -model.start), each.text) for each in own)
    return apply_edits(text.source.read(model), shifted)


def _row_insertion(text: "TextGrid", y: int, row: str) -> Iterator[Edit]:
    source, last = text.source, len(text.rows) - 1
    line, inner = _line(text, y), _line(text, min(y - 1, last - 1))
    tail = source.read(inner.tail)
    if last == 0 and tail.endswith(_LIST_ITEM_ENDS):
        tail += ","
    found = ROW_END.match(source.text, inner.whole.end)
    newline = found[0] if found else source.newline
    if y == 0:
        yield Edit(line.lead.after, row + tail + newline + source.read(_line(text, 1).lead))
    elif y <= last:
        yield Edit(line.whole.before, source.read(line.lead) + row + tail + newline)
    else:
        yield Edit(line.tail, tail)
        yield Edit(line.whole.after, newline + source.read(line.lead) + row + source.read(line.tail))


def _row_removal(text: "TextGrid", y: int) -> Iterator[Edit]:
    """A comment on the row's own line goes with it."""
    source, line = text.source, _line(text, y)
    if 0 < y == len(text.rows) - 1:
        above = _line(text, y - 1)
        line_end = len(source.text[above.whole.end : line.whole.start].removesuffix("\n").rstrip("\r"))
        yield Edit(above.tail, source.read(line.tail))
        yield Edit(source.span(above.whole.end + line_end, line.whole.end), "")
        return
    yield Edit(line.whole.before.to(line_removal(source, line.whole).span), "")
    if y == 0 and len(text.rows) > 1:
        yield Edit(_line(text, 1).lead, source.read(line.lead))
